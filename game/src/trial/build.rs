//! A trial's solids and character as real nodes.

use super::{
    fields, logic, prefab,
    visuals::{self, placed},
    Loader,
};
use crate::level::{
    Checkpoint, Climbable, Goal, GravityField, Hazard, KeepOut, Ladder, MovingPlatform, MustReach,
    OneWay, Piece, Surface, Teleporter, Water,
};
use crate::navigator::Navigator;
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        dim2,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        Scene,
    },
};
use surefoot_core::{
    math::{to_engine, Quat, Vec3},
    trial::{point, CharacterEntry, LevelPart, Role, SolidEntry, TrialFile},
};

/// On the body of each `[[npc]]`.
pub(super) const NPC_TAG: &str = "trial npc";
/// The engine's default of none would let a pushed crate slide for ever.
const FRICTION: f32 = 0.5;

/// `is_seen` adds meshes, a light and a camera, which change nothing about the movement.
pub(super) fn build(file: &TrialFile, is_seen: bool, loader: &Loader) -> Result<Scene, String> {
    let character = file
        .character
        .as_ref()
        .ok_or("it plays a scene file, so it has no solids to build a scene from")?;
    let mut scene = Scene::new();
    if file.up.is_some() {
        *scene.graph.physics.gravity = file.scene_gravity();
        *scene.graph.physics2d.gravity = file.scene_gravity().xy();
    }
    let mut builder = SceneBuilder {
        graph: &mut scene.graph,
        file,
        is_2d: file.is_2d(),
        is_seen,
        paints: Default::default(),
    };

    let [width, height] = file.character_size();
    let plain_body = if let Some(path) = &character.prefab {
        prefab::add(builder.graph, path, file, loader)
            .map_err(|fault| format!("`character.prefab`: {fault}"))?;
        None
    } else {
        let body = builder.character("Player", character, point(&character.feet))?;
        Some(body)
    };

    file.parts().iter().for_each(|part| builder.part(part));
    let mut bodies = Vec::from_iter(plain_body);
    for (number, npc) in (1..).zip(&file.npc) {
        let body = builder.character(&format!("NPC {number}"), character, point(&npc.feet))?;
        let node = &mut builder.graph[body];
        node.set_tag(NPC_TAG.into());
        fields::control_by_code(node);
        if !node.has_script::<Navigator>() {
            node.add_script(Navigator::default());
        }
        if let Some((navigator, place)) = node
            .try_get_script_mut::<Navigator>()
            .zip(npc.go_to.as_ref())
        {
            navigator.go_to(to_engine(point(place)));
        }
        bodies.push(body);
    }
    if is_seen {
        visuals::dress(&mut scene, &bodies, [width, height], file.is_2d());
    }
    Ok(scene)
}

struct SceneBuilder<'a> {
    graph: &'a mut Graph,
    file: &'a TrialFile,
    is_2d: bool,
    is_seen: bool,
    paints: visuals::Paints,
}

impl SceneBuilder<'_> {
    fn character(
        &mut self,
        name: &str,
        entry: &CharacterEntry,
        feet: Vec3,
    ) -> Result<Handle<Node>, String> {
        let [width, height] = self.file.character_size();
        let (first, own) = (self.file.tilt_at_start(), self.file.tilt_at(feet));
        let turn = own.rotation() * first.rotation().inverse();
        let facing = self.file.character_rotation();
        let facing = if own == first { facing } else { turn * facing };
        let centre = feet + own.up() * (0.5 * height);
        let body = self.body(
            name,
            centre,
            facing,
            RigidBodyType::KinematicPositionBased,
            None,
        );
        let (radius, half_height) = (0.5 * width as f32, 0.5 * height as f32);
        if self.is_2d {
            self.collider_2d(
                body,
                dim2::collider::ColliderShape::cuboid(radius, half_height),
                false,
            );
        } else {
            self.collider(
                body,
                ColliderShape::capsule_y(half_height - radius, radius),
                false,
            );
        }
        fields::attach(entry, self.is_2d, Some(&mut self.graph[body]))?;
        if self.file.up.is_some() {
            fields::follow_gravity(&mut self.graph[body]);
        }
        Ok(body)
    }

    fn body(
        &mut self,
        name: &str,
        position: Vec3,
        rotation: Quat,
        kind: RigidBodyType,
        mass: Option<f64>,
    ) -> Handle<Node> {
        let base = placed(name, position, rotation);
        let mass = mass.unwrap_or(1.0) as f32;
        self.graph.add_node(if self.is_2d {
            dim2::rigidbody::RigidBodyBuilder::new(base)
                .with_body_type(kind)
                .with_mass(mass)
                .build_node()
        } else {
            RigidBodyBuilder::new(base)
                .with_body_type(kind)
                .with_mass(mass)
                .build_node()
        })
    }

    /// Next to no density, so that a solid's `mass` is all of its mass.
    fn collider(&mut self, body: Handle<Node>, shape: ColliderShape, is_sensor: bool) {
        let builder =
            ColliderBuilder::new(BaseBuilder::new().with_name("Collider")).with_shape(shape);
        let collider = builder
            .with_sensor(is_sensor)
            .with_friction(FRICTION)
            .with_density(Some(1e-6))
            .build(self.graph);
        self.graph.link_nodes(collider, body);
    }

    fn collider_2d(
        &mut self,
        body: Handle<Node>,
        shape: dim2::collider::ColliderShape,
        is_sensor: bool,
    ) {
        let builder =
            dim2::collider::ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
                .with_shape(shape);
        let collider = builder
            .with_sensor(is_sensor)
            .with_friction(FRICTION)
            .with_density(Some(1e-6))
            .build(self.graph);
        self.graph.link_nodes(collider, body);
    }

    fn part(&mut self, part: &LevelPart) {
        let color = match part.role {
            Role::Ladder => visuals::LADDER,
            Role::Water => visuals::WATER,
            Role::KeepOut | Role::Hazard => visuals::KEEP_OUT,
            _ => visuals::color_of(&part.solid),
        };
        let is_seen = self.is_seen;
        self.is_seen &= part.role != Role::Gravity;
        let node = self.painted(&part.name(), &part.solid, color);
        self.is_seen = is_seen;
        let target = (part.role == Role::Teleporter).then(|| {
            let place = point(&self.file.teleporter[part.number - 1].to);
            let base = placed(&format!("{} Target", part.name()), place, Quat::IDENTITY);
            self.graph.add_node(PivotBuilder::new(base).build_node())
        });
        let node = &mut self.graph[node];
        logic::attach_mechanisms(node, &part.solid);
        match part.role {
            Role::Switch => node.add_script(logic::switch(&self.file.switch[part.number - 1])),
            Role::Teleporter => {
                let mut script = Teleporter::default();
                *script.target = target.unwrap_or_default();
                node.add_script(script);
            }
            Role::Solid => {}
            Role::Ladder => node.add_script(Ladder::default()),
            Role::Water => node.add_script(Water::default()),
            Role::Goal => node.add_script(Goal::default()),
            Role::MustReach => node.add_script(MustReach::default()),
            Role::KeepOut => node.add_script(KeepOut::default()),
            Role::Gravity => node.add_script(GravityField::default()),
            Role::Hazard => node.add_script(Hazard::default()),
            Role::Checkpoint => node.add_script(Checkpoint::default()),
        }
    }

    fn painted(&mut self, name: &str, solid: &SolidEntry, color: Color) -> Handle<Node> {
        let kind = match solid.mass {
            Some(_) => RigidBodyType::Dynamic,
            None if solid.is_kinematic() || solid.pushable => RigidBodyType::KinematicPositionBased,
            None => RigidBodyType::Static,
        };
        let body = self.body(name, point(&solid.at), solid.rotation(), kind, solid.mass);
        self.shape(body, solid, color);

        let node = &mut self.graph[body];
        if solid.climbable {
            node.add_script(Climbable::default());
        }
        if solid.one_way {
            node.add_script(OneWay::default());
        }
        let surface = solid.surface();
        if surface != Default::default() {
            let mut script = Surface::default();
            *script.slip_time = surface.slip_time as f32;
            *script.conveyor = to_engine(surface.conveyor);
            *script.bounce = surface.bounce as f32;
            node.add_script(script);
        }
        if self.is_seen {
            node.add_script(Piece::default());
        }
        if solid.is_kinematic() {
            let mut script = MovingPlatform::with(&solid.platform(&solid.waypoints(), self.file));
            if let Some(route) = &solid.route {
                (*script.needs, *script.stays) = (route.needs.clone(), route.stays);
            }
            node.add_script(script);
        }
        body
    }

    fn shape(&mut self, body: Handle<Node>, solid: &SolidEntry, color: Color) {
        let triangles = solid.corners();
        // A mesh collider is made from a mesh node, seen or not.
        let mesh = (self.is_seen || triangles.is_some() && !self.is_2d).then(|| {
            visuals::mesh_of(
                self.graph,
                body,
                solid,
                (color, &mut self.paints),
                triangles.as_deref(),
            )
        });
        let half = solid.half_size();
        if self.is_2d {
            use dim2::collider::ColliderShape as Shape;
            let whole = half
                .map(|half| Shape::cuboid(half.x, half.y))
                .or(solid.ball.map(|radius| Shape::ball(radius as f32)));
            // The engine has no 2D mesh collider.
            let pieces = triangles
                .iter()
                .flatten()
                .map(|[a, b, c]| Shape::triangle(a.xy(), b.xy(), c.xy()));
            whole
                .into_iter()
                .chain(pieces)
                .for_each(|shape| self.collider_2d(body, shape, solid.sensor));
            return;
        }
        let shape = None
            .or(half.map(|half| ColliderShape::cuboid(half.x, half.y, half.z)))
            .or(solid.ball.map(|radius| ColliderShape::ball(radius as f32)))
            .or(solid
                .cylinder
                .as_ref()
                .map(|size| ColliderShape::cylinder(0.5 * size[1] as f32, size[0] as f32)))
            .unwrap_or_else(|| {
                ColliderShape::trimesh(mesh.into_iter().map(GeometrySource).collect())
            });
        self.collider(body, shape, solid.sensor);
    }
}
