//! A trial's solids as a [`World`], with no scene. Each number is rounded as a node would round it,
//! so that a trial plays the same either way.

use super::{point, LevelPart, Role, SolidEntry, TrialFile, Who};
use crate::{
    geometry::{Convex, Polygon, Shape},
    level::{Condition, Effect, Level, Mechanism, Switch, Trigger},
    math::{
        affine_from_engine, affine_of, flattened, from_engine, pose_of, rotation_to_engine,
        to_engine, Affine, Pose, Quat, Vec2, Vec3,
    },
    world::{Groups, Marks, Mobility, NodeId, Solid, World},
};
use nalgebra::{Isometry3, Vector3};
use std::sync::Arc;

/// The character's body. The solids' bodies follow it in order, and then their colliders.
pub(super) const CHARACTER: NodeId = NodeId::first(0);

/// The transform of a node that is put at a place.
pub(super) fn node_transform(position: Vec3, rotation: Quat) -> Affine {
    let pose = Isometry3::from_parts(to_engine(position).into(), rotation_to_engine(rotation));
    affine_from_engine(&pose.to_homogeneous())
}

/// The body of a trial's solid, counted from 0.
pub(super) fn body_of(solid: usize) -> NodeId {
    NodeId::first(1 + solid as u32)
}

pub(super) fn build(file: &TrialFile) -> Result<(World, Level), String> {
    if file.solid.iter().any(|solid| solid.mass.is_some()) {
        return Err("a solid with `mass` is moved by the engine".into());
    }
    if !file.npc.is_empty() || file.input.iter().any(|input| input.go_to.is_some()) {
        return Err("`go_to` and [[npc]] are played by the engine".into());
    }
    let (parts, is_2d) = (file.parts(), file.is_2d());
    let (mut world, mut level) = (World::default(), Level::default());
    let mut collider = body_of(parts.len());
    for (index, part) in parts.iter().enumerate() {
        let (entry, owner) = (&part.solid, body_of(index));
        let is_owner = level.mechanisms.set(owner, mechanisms_of(entry));
        let transform = node_transform(point(&entry.at), entry.rotation());
        let pose = pose_of(&transform);
        let pose = if is_2d { flattened(&pose) } else { pose };
        let shapes = if is_2d {
            shapes_2d(entry)
        } else {
            Vec::from_iter(shape(entry, &(affine_of(&pose.inverse()) * transform)))
        };
        let (pose, mobility) = if entry.is_kinematic() {
            let path = entry.platform(&entry.waypoints(), file).path(
                &transform,
                &Affine::IDENTITY,
                is_2d,
                0.0,
            );
            (Pose::IDENTITY, Mobility::OnPath(Arc::new(path)))
        } else {
            (pose, Mobility::Fixed)
        };
        for shape in shapes {
            world.put(Solid {
                collider,
                body: owner,
                shape,
                pose,
                mobility: mobility.clone(),
                groups: Groups::ALL,
                marks: marks_of(part),
                is_2d,
            });
            world.set_surface(collider, entry.surface());
            level.triggers.set(
                collider,
                effect_of(part, file).map(|effect| Trigger { owner, effect }),
            );
            level
                .mechanisms
                .set_owners(collider, is_owner.then_some(owner));
            collider.index += 1;
        }
    }
    world.tidy();
    let locks = file
        .character
        .iter()
        .flat_map(|character| character.unlocks());
    level.mechanisms.set(
        CHARACTER,
        locks
            .map(|(name, needs)| Mechanism::lock(&name, &needs))
            .collect(),
    );
    level.gravity = [from_engine(file.scene_gravity()); 2];
    Ok((world, level))
}

fn marks_of(LevelPart { role, solid, .. }: &LevelPart) -> Marks {
    Marks {
        sensor: solid.sensor,
        climbable: solid.climbable,
        one_way: solid.one_way,
        ladder: *role == Role::Ladder,
        hazard: *role == Role::Hazard,
        goal: *role == Role::Goal,
        water: *role == Role::Water,
        gravity: *role == Role::Gravity,
        block: false,
    }
}

fn effect_of(part: &LevelPart, file: &TrialFile) -> Option<Effect> {
    Some(match part.role {
        Role::Goal => Effect::Goal,
        Role::Checkpoint => Effect::Checkpoint,
        Role::Teleporter => Effect::Teleporter(from_engine(to_engine(point(
            &file.teleporter[part.number - 1].to,
        )))),
        Role::Switch => {
            let entry = &file.switch[part.number - 1];
            let switch = Switch {
                action: entry.action,
                seconds: rounded(entry.seconds),
                needs: Condition::of(&entry.needs),
                is_required: entry.required,
                is_for_anyone: entry.who == Who::Anyone,
                ..Switch::default()
            };
            Effect::Switch(Arc::new(switch.naming([
                &entry.flag,
                &entry.button,
                &entry.spends,
            ])))
        }
        _ => return None,
    })
}

fn mechanisms_of(entry: &SolidEntry) -> Vec<Mechanism> {
    let returns = entry.returns.unwrap_or(0.0) as f32;
    let speed = Mechanism::USUAL_BLOCK_SPEED.into();
    let all = [
        (!entry.needs.is_empty()).then(|| Mechanism::Gate(Condition::of(&entry.needs))),
        entry
            .crumble
            .map(|delay| Mechanism::crumbling(delay as f32, returns)),
        entry.pushable.then_some(Mechanism::Block { speed }),
        entry
            .route
            .as_ref()
            .and_then(|route| Mechanism::drive(&route.needs, route.stays)),
    ];
    all.into_iter().flatten().collect()
}

fn rounded(number: f64) -> f64 {
    f64::from(number as f32)
}

/// `to_collider` takes a mesh's corners into its collider's space.
fn shape(entry: &SolidEntry, to_collider: &Affine) -> Option<Shape> {
    Some(Shape::Convex(
        match (entry.half_size(), entry.ball, &entry.cylinder) {
            (Some(half), ..) => Convex::cuboid(from_engine(half)),
            (_, Some(radius), _) => Convex::Rod {
                ends: [Vec3::ZERO; 2],
                radius: rounded(radius),
            },
            (.., Some(size)) => Convex::cylinder(0.5 * rounded(size[1]), rounded(size[0])),
            _ => {
                let place = |corner| to_collider.transform_point3(from_engine(corner)).as_vec3();
                let triangles = entry.corners()?.into_iter();
                return Shape::triangles(triangles.map(|corners| corners.map(place)).collect());
            }
        },
    ))
}

/// The engine has no 2D mesh collider, so each triangle is a collider.
fn shapes_2d(entry: &SolidEntry) -> Vec<Shape> {
    let widen = |vector: Vector3<f32>| from_engine(vector).truncate();
    let rectangle = entry
        .half_size()
        .map(|half| Polygon::rectangle(widen(half)));
    let ball = entry
        .ball
        .map(|radius| Polygon::rod([Vec2::ZERO; 2], rounded(radius)));
    let triangles = entry
        .corners()
        .into_iter()
        .flatten()
        .map(|corners| Polygon::new(&corners.map(widen)));
    let polygons = rectangle.into_iter().chain(ball).chain(triangles);
    polygons
        .map(|polygon| Shape::Convex(Convex::Polygon(polygon)))
        .collect()
}
