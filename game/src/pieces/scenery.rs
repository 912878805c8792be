//! The pieces that a level is built from: unit boxes, sized by their body's scale.

use std::f32::consts::PI;

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::{
        base::BaseBuilder,
        collider::Collider,
        dim2,
        graph::Graph,
        node::Node,
        rigidbody::RigidBodyType::{self, Dynamic, KinematicPositionBased, Static},
        transform::TransformBuilder,
    },
};

use super::{
    look::Look,
    parts::{
        add_family, Extent,
        Space::{self, Flat, Solid},
    },
};
use crate::level::{
    Checkpoint, Climbable, Goal, Hazard, Ladder, MovingPlatform, OneWay, Piece, Surface, Water,
};

const RAMP_DEGREES: f32 = 25.0;
/// With the engine's default of none, a pushed crate glides for ever and a stack slides apart.
const CRATE_FRICTION: f32 = 1.0;
/// How much of a gate's depth is drawn. Its sensor is deeper, to be hard to miss.
const GATE_DEPTH: f32 = 0.14;
const ICE_SLIP_TIME: f32 = 0.8;

struct Recipe {
    space: Space,
    look: Look,
    size: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    body_type: RigidBodyType,
    is_sensor: bool,
    drawn_depth: f32,
}

impl Recipe {
    fn new(space: Space, look: Look, [width, height, depth]: [f32; 3]) -> Self {
        Self {
            space,
            look,
            size: Vector3::new(width, height, if space == Flat { 1.0 } else { depth }),
            rotation: UnitQuaternion::identity(),
            body_type: Static,
            is_sensor: false,
            drawn_depth: 1.0,
        }
    }

    fn sensor(mut self, drawn_depth: f32) -> Self {
        self.is_sensor = true;
        self.drawn_depth = drawn_depth;
        self
    }

    fn build(self, base: BaseBuilder, graph: &mut Graph) -> Handle<Node> {
        let transform = TransformBuilder::new()
            .with_local_rotation(self.rotation)
            .with_local_scale(self.size);
        let base = base
            .with_local_transform(transform.build())
            .with_script(Piece::default());
        let children = [
            self.space.collider(Extent::UNIT, self.is_sensor),
            self.space
                .visual("Mesh", self.drawn(Extent::UNIT), self.look),
        ];
        add_family(graph, self.space.body(base, self.body_type), children)
    }

    fn drawn(&self, mut extent: Extent) -> Extent {
        match (self.space, self.look) {
            (Solid, _) => extent.size.z *= self.drawn_depth,
            // In 2D, depth only orders the drawing: hazards behind floors, floors behind ladders,
            // and all of them behind the player. Water is in front, to tint it.
            (Flat, Look::Hazard | Look::Checkpoint | Look::Goal) => extent.centre.z = 0.3,
            (Flat, Look::Water2D) => extent.centre.z = -0.1,
            (Flat, Look::Ladder) => extent.centre.z = 0.1,
            (Flat, _) => extent.centre.z = 0.2,
        }
        extent
    }
}

pub(super) fn block(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    Recipe::new(space, Look::Ground, [4.0, 1.0, 4.0]).build(base, graph)
}

pub(super) fn ramp(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let (size, axis) = match space {
        Flat => ([6.0, 0.5, 1.0], Vector3::z_axis()),
        Solid => ([3.0, 0.5, 6.0], Vector3::x_axis()),
    };
    let mut recipe = Recipe::new(space, Look::Ground, size);
    recipe.rotation = UnitQuaternion::from_axis_angle(&axis, -RAMP_DEGREES.to_radians());
    recipe.build(base, graph)
}

pub(super) fn climbable_wall(base: BaseBuilder, graph: &mut Graph) -> Handle<Node> {
    Recipe::new(Solid, Look::Climbable, [4.0, 5.0, 1.5])
        .build(base.with_script(Climbable::default()), graph)
}

pub(super) fn ladder(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let mut recipe = Recipe::new(space, Look::Ladder, [0.9, 4.0, 0.1]).sensor(1.0);
    if space == Solid {
        // Its climbing side faces the editor's camera and a new player, which both look along +Z.
        recipe.rotation = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), PI);
    }
    recipe.build(base.with_script(Ladder::default()), graph)
}

pub(super) fn one_way(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    Recipe::new(space, Look::OneWay, [3.0, 0.25, 3.0])
        .build(base.with_script(OneWay::default()), graph)
}

pub(super) fn moving(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let mut platform = MovingPlatform::default();
    platform.waypoints = vec![Vector3::new(0.0, 3.0, 0.0)].into();
    let mut recipe = Recipe::new(space, Look::Moving, [3.0, 0.4, 3.0]);
    recipe.body_type = KinematicPositionBased;
    recipe.build(base.with_script(platform), graph)
}

pub(super) fn loose_crate(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let mut recipe = Recipe::new(space, Look::Crate, [1.0; 3]);
    recipe.body_type = Dynamic;
    let body = recipe.build(base, graph);
    for child in graph[body].children().to_vec() {
        if let Some(collider) = graph[child].cast_mut::<Collider>() {
            collider.set_friction(CRATE_FRICTION);
        } else if let Some(collider) = graph[child].cast_mut::<dim2::collider::Collider>() {
            collider.set_friction(CRATE_FRICTION);
        }
    }
    body
}

pub(super) fn water(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let look = match space {
        Flat => Look::Water2D,
        Solid => Look::Water,
    };
    Recipe::new(space, look, [6.0, 3.0, 6.0])
        .sensor(1.0)
        .build(base.with_script(Water::default()), graph)
}

pub(super) fn ice(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let mut surface = Surface::default();
    surface.slip_time = ICE_SLIP_TIME.into();
    Recipe::new(space, Look::Ice, [6.0, 0.25, 6.0]).build(base.with_script(surface), graph)
}

pub(super) fn conveyor(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let (look, size) = match space {
        Flat => (Look::Conveyor2D, [6.0, 0.5, 1.0]),
        Solid => (Look::Conveyor, [2.0, 0.25, 6.0]),
    };
    let mut surface = Surface::default();
    surface.conveyor = look.belt().into();
    Recipe::new(space, look, size).build(base.with_script(surface), graph)
}

pub(super) fn spring(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let mut surface = Surface::default();
    // Each throws its space's default player about twice as high as it jumps.
    *surface.bounce = match space {
        Flat => 28.0,
        Solid => 11.0,
    };
    Recipe::new(space, Look::Spring, [1.6, 0.25, 1.6]).build(base.with_script(surface), graph)
}

pub(super) fn checkpoint(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    Recipe::new(space, Look::Checkpoint, [3.0, 4.0, 1.0])
        .sensor(GATE_DEPTH)
        .build(base.with_script(Checkpoint::default()), graph)
}

pub(super) fn hazard(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    Recipe::new(space, Look::Hazard, [2.0, 0.4, 2.0])
        .sensor(1.0)
        .build(base.with_script(Hazard::default()), graph)
}

pub(super) fn goal(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    Recipe::new(space, Look::Goal, [3.4, 4.0, 1.0])
        .sensor(GATE_DEPTH)
        .build(base.with_script(Goal::default()), graph)
}

/// A sensor with no mesh, which only the editor outlines.
pub(super) fn unseen(base: BaseBuilder, space: Space, graph: &mut Graph) -> Handle<Node> {
    let size = Vector3::new(2.0, 2.0, if space == Flat { 1.0 } else { 2.0 });
    let transform = TransformBuilder::new().with_local_scale(size).build();
    let base = base
        .with_local_transform(transform)
        .with_script(Piece::default());
    add_family(
        graph,
        space.body(base, Static),
        [space.collider(Extent::UNIT, true)],
    )
}
