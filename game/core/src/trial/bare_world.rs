//! A trial's solids as a [`World`], with no scene. Each number is rounded as a node would round it,
//! so that a trial plays the same either way.

use super::{point, LevelPart, Role, SolidEntry, TrialFile};
use crate::{
    geometry::{Convex, Polygon, Shape},
    level::{Effect, Level, Trigger},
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
    if file.input.iter().any(|input| input.go_to.is_some()) {
        return Err("`go_to` is played by the engine".into());
    }
    let (parts, is_2d) = (file.parts(), file.is_2d());
    let (mut world, mut level) = (World::default(), Level::default());
    let mut collider = body_of(parts.len());
    for (index, part) in parts.iter().enumerate() {
        let (entry, owner) = (&part.solid, body_of(index));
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
                effect_of(part).map(|effect| Trigger { owner, effect }),
            );
            collider.index += 1;
        }
    }
    world.tidy();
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
    }
}

fn effect_of(part: &LevelPart) -> Option<Effect> {
    match part.role {
        Role::Goal => Some(Effect::Goal),
        Role::Checkpoint => Some(Effect::Checkpoint),
        _ => None,
    }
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
