//! Moves a body's scale to where the engine honours it.

use crate::{
    math::{
        affine_of, from_engine, pose_of, rotation_to_engine, to_engine, Affine, Mat3, Pose, Vec3,
    },
    physics::{parent_transform, world_transform, Body, ColliderNode, NativeShape},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderShape},
        dim2,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
    },
    script::{ScriptContext, ScriptTrait},
};

/// No collider is scaled by less than this. The engine cannot take one of no size, nor several that
/// are all but in one place.
const LEAST_SCALE: f64 = 1e-3;

/// Makes a body that was resized with the scale gizmo collide as it looks.
///
/// Fyrox scales no primitive collider, and misreads a scaled body's rotation. So when play starts
/// this moves the body's scale into its colliders and its other children.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f018")]
#[visit(optional)]
#[non_exhaustive]
pub struct Piece {}

impl ScriptTrait for Piece {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Self::apply_scale(&mut ctx.scene.graph, ctx.handle);
        Ok(())
    }
}

impl Piece {
    /// Leaves the body at a scale of 1 in the world, looking and colliding as it was drawn.
    pub(crate) fn apply_scale(graph: &mut Graph, body: Handle<Node>) {
        let is_body = graph.try_get_node(body).ok().and_then(Body::of).is_some();
        let Some(scale) = world_scale(graph, body).filter(|_| is_body) else {
            return;
        };
        // A scale between the body and its visuals keeps them as drawn, even if they are turned.
        let visuals = PivotBuilder::new(BaseBuilder::new().with_name("Visuals"));
        let visuals = graph.add_node(visuals.build_node());
        graph[visuals]
            .local_transform_mut()
            .set_scale(to_engine(scale));
        for child in graph[body].children().to_vec() {
            match ColliderNode::of(&graph[child]).map(|collider| resized(collider, scale)) {
                Some((offset, shape)) => set_collider(&mut graph[child], &offset, shape),
                None => graph.link_nodes(child, visuals),
            }
        }
        graph.link_nodes(visuals, body);

        // The body's own scale undoes its parents', a mirroring included.
        let unscaled = affine_of(&pose_of(&world_transform(graph, body)));
        let local = Some(parent_transform(graph, body).inverse() * unscaled);
        let transform = graph[body].local_transform_mut();
        match local.filter(|local| local.is_finite()) {
            Some(local) => transform
                .set_rotation(rotation_to_engine(pose_of(&local).rotation))
                .set_scale(to_engine(scale_of(&local))),
            None => transform.set_scale(Vector3::repeat(1.0)),
        };
    }
}

fn set_collider(node: &mut Node, offset: &Pose, shape: NativeShape) {
    node.local_transform_mut()
        .set_position(to_engine(offset.translation));
    match shape {
        NativeShape::ThreeD(shape) => {
            if let Some(collider) = node.cast_mut::<Collider>() {
                collider.set_shape(shape);
            }
        }
        NativeShape::TwoD(shape) => {
            if let Some(collider) = node.cast_mut::<dim2::collider::Collider>() {
                collider.set_shape(shape);
            }
        }
    }
}

/// A transform's scale along its own axes. A mirroring makes the X of it negative.
fn scale_of(transform: &Affine) -> Vec3 {
    let stretch = Mat3::from_quat(pose_of(transform).rotation).transpose() * transform.matrix3;
    Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z)
}

/// A body's scale in the world, where that is not 1.
fn world_scale(graph: &Graph, body: Handle<Node>) -> Option<Vec3> {
    let scale = scale_of(&world_transform(graph, body));
    (scale.is_finite() && !scale.abs_diff_eq(Vec3::ONE, 1e-5)).then_some(scale)
}

/// The offset and shape that a collider will have once its body, if that is a piece, has started.
pub(crate) fn resized_collider(
    graph: &Graph,
    body: Handle<Node>,
    collider: ColliderNode,
) -> Option<(Pose, NativeShape)> {
    graph.try_get_node(body).ok()?.try_get_script::<Piece>()?;
    Some(resized(collider, world_scale(graph, body)?))
}

fn resized(collider: ColliderNode, body_scale: Vec3) -> (Pose, NativeShape) {
    let body_scale = body_scale.map(|scale| scale.abs().max(LEAST_SCALE).copysign(scale));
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
