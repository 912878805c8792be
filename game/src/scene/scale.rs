//! What a body's scale does to its colliders, where a script asks for that. The engine ignores it.

use super::{world_transform, ColliderNode, NativeShape};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{collider::ColliderShape, dim2, graph::Graph, node::Node},
};
use surefoot_core::math::{from_engine, pose_of, to_engine, Affine, Mat3, Pose, Vec3};

/// No collider is scaled by less than this. The engine cannot take one of no size, nor several that
/// are all but in one place.
const LEAST_SCALE: f64 = 1e-3;

/// The component of a script whose body's colliders are as large as the body is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScalesColliders;

/// The component of a script whose body's mesh colliders are solid throughout.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ClosedMeshes;

/// A transform's scale along its own axes. A mirroring makes the X of it negative.
pub fn scale_of(transform: &Affine) -> Vec3 {
    let stretch = Mat3::from_quat(pose_of(transform).rotation).transpose() * transform.matrix3;
    Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z)
}

/// A body's scale in the world, where that is not 1.
pub(crate) fn world_scale(graph: &Graph, body: Handle<Node>) -> Option<Vec3> {
    let scale = scale_of(&world_transform(graph, body));
    (scale.is_finite() && !scale.abs_diff_eq(Vec3::ONE, 1e-5)).then_some(scale)
}

/// The offset and shape that a collider will have once its body, if that is a piece, has started.
pub(crate) fn resized_collider(
    graph: &Graph,
    body: Handle<Node>,
    collider: ColliderNode,
) -> Option<(Pose, NativeShape)> {
    graph
        .try_get_node(body)
        .ok()?
        .try_get_script_component::<ScalesColliders>()?;
    Some(resized(collider, world_scale(graph, body)?))
}

pub(crate) fn usable_scale(scale: Vec3) -> Vec3 {
    scale.map(|scale| scale.abs().max(LEAST_SCALE).copysign(scale))
}

pub(crate) fn resized(collider: ColliderNode, body_scale: Vec3) -> (Pose, NativeShape) {
    let body_scale = usable_scale(body_scale);
    let mut offset = collider.offset();
    offset.translation *= body_scale;
    let axes = Mat3::from_quat(offset.rotation);
    let stretch = Stretch(axes.transpose() * Mat3::from_diagonal(body_scale) * axes);
    let mut shape = collider.shape();
    match &mut shape {
        NativeShape::ThreeD(shape) => stretch.apply(shape),
        NativeShape::TwoD(shape) => stretch.apply_2d(shape),
    }
    (offset, shape)
}

/// A body's scale, in the space of one of its colliders. Round shapes stay round.
struct Stretch(Mat3);

impl Stretch {
    fn size(&self) -> Vector3<f32> {
        Vector3::from_fn(|axis, _| self.0.col(axis).length() as f32)
    }

    fn apply(&self, shape: &mut ColliderShape) {
        let size = self.size();
        let width = size.x.max(size.z);
        let place = |points: &mut [&mut Vector3<f32>]| {
            for point in points {
                **point = to_engine(self.0 * from_engine(**point));
            }
        };
        match shape {
            ColliderShape::Cuboid(cuboid) => cuboid.half_extents.component_mul_assign(&size),
            ColliderShape::Ball(ball) => ball.radius *= size.max(),
            ColliderShape::Cylinder(cylinder) => {
                cylinder.radius *= width;
                cylinder.half_height *= size.y;
            }
            ColliderShape::Cone(cone) => {
                cone.radius *= width;
                cone.half_height *= size.y;
            }
            ColliderShape::Capsule(capsule) => {
                capsule.radius *= width;
                place(&mut [&mut capsule.begin, &mut capsule.end]);
            }
            ColliderShape::Segment(segment) => place(&mut [&mut segment.begin, &mut segment.end]),
            ColliderShape::Triangle(face) => place(&mut [&mut face.a, &mut face.b, &mut face.c]),
            // These are built from what is drawn.
            ColliderShape::Trimesh(_)
            | ColliderShape::Heightfield(_)
            | ColliderShape::Polyhedron(_) => {}
        }
    }

    fn apply_2d(&self, shape: &mut dim2::collider::ColliderShape) {
        use dim2::collider::ColliderShape::*;
        let size = self.size().xy();
        let place = |points: &mut [&mut Vector2<f32>]| {
            for point in points {
                **point = to_engine(self.0 * from_engine(point.push(0.0))).xy();
            }
        };
        match shape {
            Cuboid(cuboid) => cuboid.half_extents.component_mul_assign(&size),
            Ball(ball) => ball.radius *= size.max(),
            Capsule(capsule) => {
                capsule.radius *= size.x;
                place(&mut [&mut capsule.begin, &mut capsule.end]);
            }
            Segment(segment) => place(&mut [&mut segment.begin, &mut segment.end]),
            Triangle(face) => place(&mut [&mut face.a, &mut face.b, &mut face.c]),
            Trimesh(_) | Heightfield(_) | TileMap(_) => {}
        }
    }
}
