use super::follower::{Follower, Subject, Turning};
use crate::{
    character::PlacesItself,
    fields::warn_of_values_out_of_range,
    runtime::{SavedValue, SceneState},
    scene::{handle_of, id_of, world_transform},
};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        camera::{Camera, Projection},
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};
use surefoot_core::{
    geometry::Bounds,
    math::{limited, pose_of, Pose, Spring, Vec2, Vec3},
    rules::Mover,
    tilt::Tilt,
};

/// Follows a 2D or a 2.5D character from the side, with a dead zone and a look ahead. Along a runner's track
/// it follows the home point, so a runner that is held back slips off the screen.
///
/// Put it on a camera, which may be a child of the character. It keeps its own depth and turn.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f021")]
#[visit(optional)]
#[non_exhaustive]
pub struct FollowCamera {
    /// The character to follow. Empty takes the player that it is under, or else the first.
    pub target: InheritableVariable<Handle<Node>>,
    /// The width and height, in metres, of the box that the character moves in without moving the
    /// view. The default is 2 by 3.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub dead_zone: InheritableVariable<Vector2<f32>>,
    /// How far the view leads a character that pushes the dead zone along, in metres. It is less on
    /// a screen too narrow to show the character as well. The default is 2.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub look_ahead: InheritableVariable<f32>,
    /// About how long that lead takes to change sides, in seconds. The default is 0.6.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub look_ahead_time: InheritableVariable<f32>,
    /// How far above the character's middle the view is centred, in metres. The default is 1.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub height: InheritableVariable<f32>,
    /// About how long it takes to follow a rise or a drop, in seconds. The default is 0.15.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub height_smoothing: InheritableVariable<f32>,
    /// The view rolls so that its character's up is the screen's. It is on by default.
    pub turns_with_up: InheritableVariable<bool>,
    /// It shows nothing outside this node's box: that of its collider, or else one whose size is its
    /// scale. Empty leaves it free.
    pub bounds: InheritableVariable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    follower: Follower,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    places_itself: PlacesItself,
    #[visit(skip)]
    #[reflect(hidden)]
    start: Option<Pose>,
    #[reflect(hidden)]
    view: SavedValue<Framing>,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self {
            target: Default::default(),
            dead_zone: Vector2::new(2.0, 3.0).into(),
            look_ahead: 2.0.into(),
            look_ahead_time: 0.6.into(),
            height: 1.0.into(),
            height_smoothing: 0.15.into(),
            turns_with_up: true.into(),
            bounds: Default::default(),
            follower: Follower::default(),
            places_itself: PlacesItself,
            start: None,
            view: SavedValue::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Framing {
    /// The middle of the dead zone.
    focus: [f64; 2],
    /// The way along X that the dead zone last moved.
    way: f64,
    lead: Spring,
    height: Spring,
}

impl FollowCamera {
    /// Shakes the view by up to so many metres, dying away over so many seconds. It changes no input.
    pub fn shake(&mut self, metres: f32, seconds: f32) {
        self.follower.shake.start(metres, seconds);
    }

    fn starting_pose(&mut self, ctx: &ScriptContext, subject: &Subject) -> Pose {
        *self.start.get_or_insert_with(|| {
            let pose = pose_of(&world_transform(&ctx.scene.graph, ctx.handle));
            if subject.rules.mover.plane_normal().is_some() {
                return subject.tilt.pose_to_own(pose);
            }
            // It may have been placed with its character, on a wall.
            let roll = if subject.tilt.is_none() {
                Tilt::NONE
            } else {
                Tilt::toward((pose.rotation * Vec3::Y).with_z(0.0).normalize_or(Vec3::Y))
            };
            roll.pose_to_own(pose)
        })
    }

    /// The middle of a picture of this half width, with no bounds.
    fn follow(&mut self, subject: &Subject, half_width: f64, dt: f64) -> Vec2 {
        let is_runner = matches!(subject.rules.mover, Mover::Runner(_));
        let mut centre = subject.rules.hull.centre(subject.feet).truncate();
        let mut slack = Vec2::new(
            limited(self.dead_zone.x, 0.0, 1e3),
            limited(self.dead_zone.y, 0.0, 1e3),
        ) * 0.5;
        if is_runner {
            // It does not follow a runner down a pit.
            (centre.x, centre.y, slack.x) = (
                subject.home.x,
                centre.y.max(subject.home.start_height - slack.y),
                0.0,
            );
        }
        let mut look_ahead = limited(*self.look_ahead, 0.0, 1e3);
        // A narrow screen keeps the character its own height from the edge.
        if half_width > 0.0 {
            let room = (half_width - subject.rules.hull.height).max(0.0);
            slack.x = slack.x.min(room);
            look_ahead = look_ahead.min(room - slack.x);
        }
        let way = if is_runner {
            subject.facing.x.signum()
        } else {
            0.0
        };
        let fresh = Framing {
            focus: centre.into(),
            way,
            lead: Spring::at(way * look_ahead),
            height: Spring::at(centre.y),
        };
        let view = self.view.value.get_or_insert(fresh);
        if subject.is_cut {
            *view = fresh;
        }
        let shift = if subject.is_cut {
            Vec3::ZERO
        } else {
            subject.shift
        };
        let last_focus = Vec2::from(view.focus) + shift.truncate();
        view.height.value += shift.y;

        let focus = last_focus.clamp(centre - slack, centre + slack);
        if focus.x != last_focus.x {
            view.way = (focus.x - last_focus.x).signum();
        }
        view.focus = focus.into();
        view.lead.follow(
            view.way * look_ahead,
            limited(*self.look_ahead_time, 0.0, 10.0),
            dt,
        );
        view.height
            .follow(focus.y, limited(*self.height_smoothing, 0.0, 10.0), dt);
        Vec2::new(
            focus.x + view.lead.value,
            view.height.value + limited(*self.height, -1e3, 1e3),
        )
    }
}

/// Of a node's collider, or of its scale, in the camera's frame.
fn box_of(ctx: &mut ScriptContext, handle: Handle<Node>, tilt: Tilt) -> Option<Bounds> {
    let graph = &ctx.scene.graph;
    let own = graph
        .try_get_node(handle)
        .ok()?
        .children()
        .iter()
        .chain([&handle]);
    let world = &SceneState::existing(&mut ctx.plugins, ctx.scene_handle)?.mirror;
    let solid = own.filter_map(|node| world.world.get(id_of(*node))).next();
    let (local, pose) = match solid {
        Some(solid) => (solid.shape.bounds(), solid.pose_at(world.clock.now)),
        None => {
            let transform = world_transform(graph, handle);
            let size = transform
                .matrix3
                .to_cols_array_2d()
                .map(|axis| Vec3::from(axis).length());
            (
                Bounds::around(Vec3::ZERO, 0.5 * Vec3::from(size)),
                pose_of(&transform),
            )
        }
    };
    Some(local.placed(&tilt.pose_to_own(pose)))
        .filter(|bounds| (bounds.min + bounds.max).is_finite())
}

/// Half the width and height of what a camera shows at a depth.
fn half_view(node: &Node, depth: f64) -> Vec2 {
    let Some(camera) = node.cast::<Camera>() else {
        return Vec2::ZERO;
    };
    let half_height = match camera.projection() {
        Projection::Orthographic(view) => view.vertical_size.into(),
        Projection::Perspective(view) => depth * f64::from(0.5 * view.fov).tan(),
    };
    let matrix = camera.projection_matrix();
    let half = Vec2::new(f64::from(matrix.m22 / matrix.m11), 1.0) * half_height;
    Some(half.abs())
        .filter(|half| half.is_finite())
        .unwrap_or_default()
}

impl ScriptTrait for FollowCamera {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        self.follower.start(ctx, self.view.value.is_some());
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let turning = Turning::SideOn {
            rolls: *self.turns_with_up,
        };
        let Some(subject) = self.follower.subject(ctx, *self.target, turning) else {
            return Ok(());
        };
        let start = self.starting_pose(ctx, &subject);
        let half = half_view(
            &ctx.scene.graph[ctx.handle],
            start.translation.z - subject.feet.z,
        );
        let mut place = self.follow(&subject, half.x, ctx.dt.into());
        let room = subject
            .zone
            .confines
            .then(|| handle_of(subject.zone.sensor));
        if let Some(bounds) = box_of(ctx, room.unwrap_or(*self.bounds), subject.tilt) {
            // A box that is smaller than the picture is in its middle.
            let slack = (bounds.half().truncate() - half).max(Vec2::ZERO);
            let middle = bounds.centre().truncate();
            place = place.clamp(middle - slack, middle + slack);
        }
        let own = Pose::from_parts(place.extend(start.translation.z), start.rotation);
        let (mut pose, is_cut) = self.follower.in_zone(ctx, &subject, own);
        pose.translation += self
            .follower
            .shake
            .advance(ctx.dt.into())
            .unwrap_or_default()
            .with_z(0.0);
        self.follower.show(ctx, pose, is_cut);
        Ok(())
    }
}
