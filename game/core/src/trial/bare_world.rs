//! A trial's solids as a [`World`], with no scene. Each number is rounded as a node would round it,
//! so that a trial plays the same either way.

use super::{point, SolidEntry, TrialFile};
use crate::{
    geometry::{Convex, Polygon, Shape},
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

pub(super) fn build(file: &TrialFile) -> Result<World, String> {
    if file.solid.iter().any(|solid| solid.mass.is_some()) {
        return Err("a solid with `mass` is moved by the engine".into());
    }
    if file.input.iter().any(|input| input.go_to.is_some()) {
        return Err("`go_to` is played by the engine".into());
    }
    let plain = |entry: &SolidEntry| Marks {
        sensor: entry.sensor,
        climbable: entry.climbable,
        one_way: entry.one_way,
        ..Marks::default()
    };
    let sensor = Marks {
        sensor: true,
        ..Marks::default()
    };
    let solids = file.solid.iter().map(|entry| (entry.clone(), plain(entry)));
    let ladders = file.ladder.iter().map(|entry| {
        (
            entry.as_solid(),
            Marks {
                ladder: true,
                ..sensor
            },
        )
    });
    let goal = file.goal.iter().map(|entry| {
        (
            entry.as_solid(),
            Marks {
                goal: true,
                ..sensor
            },
        )
    });
    let water = file.water.iter().map(|entry| {
        (
            entry.as_solid(),
            Marks {
                water: true,
                ..sensor
            },
        )
    });
    let others = file
        .must_reach
        .iter()
        .chain(&file.keep_out)
        .map(|entry| (entry.as_solid(), sensor));
    let fields = file.gravity.iter().map(|entry| {
        (
            entry.as_solid(),
            Marks {
                gravity: true,
                ..sensor
            },
        )
    });
    let entries: Vec<_> = solids
        .chain(ladders)
        .chain(water)
        .chain(goal)
        .chain(others)
        .chain(fields)
        .collect();

    let (mut world, is_2d) = (World::default(), file.is_2d());
    let mut collider = body_of(entries.len());
    for (index, (entry, marks)) in entries.iter().enumerate() {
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
                body: body_of(index),
                shape,
                pose,
                mobility: mobility.clone(),
                groups: Groups::ALL,
                marks: *marks,
                is_2d,
            });
            world.set_surface(collider, entry.surface());
            collider.index += 1;
        }
    }
    world.tidy();
    Ok(world)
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
