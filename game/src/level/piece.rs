use crate::{
    math::{from_engine, pose_of, rotation_from_engine, to_engine, Mat3, Pose, Vec3},
    physics::{world_transform, Body, ColliderNode, NativeShape},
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
        let Some(scale) = graph
            .try_get_node(body)
            .ok()
            .and_then(Body::of)
            .and_then(|_| world_scale(graph, body))
        else {
            return;
        };
        // A scale between the body and its visuals keeps them exactly as drawn, even if they are turned.
        let visuals: Handle<Node> = PivotBuilder::new(BaseBuilder::new().with_name("Visuals"))
            .build(graph)
            .transmute();
        graph[visuals]
            .local_transform_mut()
            .set_scale(to_engine(scale));
        for child in graph[body].children().to_vec() {
            let Some((offset, shape)) =
                ColliderNode::of(&graph[child]).map(|collider| resized(collider, scale))
            else {
                graph.link_nodes(child, visuals);
                continue;
            };
            let node: &mut Node = &mut graph[child];
            node.local_transform_mut()
                .set_position(to_engine(offset.translation));
            match shape {
                NativeShape::Solid(shape) => drop(
                    node.cast_mut::<Collider>()
                        .map(|collider| collider.set_shape(shape)),
                ),
                NativeShape::Flat(shape) => drop(
                    node.cast_mut::<dim2::collider::Collider>()
                        .map(|collider| collider.set_shape(shape)),
                ),
            }
        }
        graph.link_nodes(visuals, body);
        let turn = pose_of(&world_transform(graph, body)).rotation;
        let parent = crate::physics::parent_transform(graph, body);
        let own_turn = pose_of(&parent).rotation.inverse() * turn;
        let inherited = (parent.matrix3 * Mat3::from_quat(own_turn))
            .to_cols_array_2d()
            .map(|axis| Vec3::from(axis).length());
        let own_scale =
            Vec3::from(inherited).map(|length| if length > 1e-6 { length.recip() } else { 1.0 });
        graph[body]
            .local_transform_mut()
            .set_scale(to_engine(own_scale))
            .set_rotation(crate::math::rotation_to_engine(own_turn));
    }
}

/// A body's scale along its own axes, where that is not 1.
fn world_scale(graph: &Graph, body: Handle<Node>) -> Option<Vec3> {
    let transform = world_transform(graph, body);
    let stretch = Mat3::from_quat(pose_of(&transform).rotation).transpose() * transform.matrix3;
    let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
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
        .ok()
        .filter(|node| node.has_script::<Piece>())?;
    Some(resized(collider, world_scale(graph, body)?))
}

fn resized(collider: ColliderNode, body_scale: Vec3) -> (Pose, NativeShape) {
    let rotation = rotation_from_engine(collider.base().local_transform().rotation());
    let offset = Pose::from_parts(
        from_engine(**collider.base().local_transform().position()) * body_scale,
        rotation,
    );
    let axes = Mat3::from_quat(rotation);
    let stretch = axes.transpose() * Mat3::from_diagonal(body_scale) * axes;
    let point = |point: &mut Vector3<f32>| *point = to_engine(stretch * from_engine(*point));
    let flat_point =
        |point: &mut Vector2<f32>| *point = to_engine(stretch * from_engine(point.push(0.0))).xy();
    // Nothing is made thinner than a millimetre, which the engine cannot take.
    let size = Vector3::from(
        [stretch.x_axis, stretch.y_axis, stretch.z_axis].map(|axis| axis.length().max(1e-3) as f32),
    );
    let mut shape = collider.shape();
    match &mut shape {
        NativeShape::Solid(shape) => match shape {
            ColliderShape::Cuboid(cuboid) => cuboid.half_extents.component_mul_assign(&size),
            ColliderShape::Ball(ball) => ball.radius *= size.max(),
            ColliderShape::Cylinder(shape) => {
                (shape.radius, shape.half_height) = (
                    shape.radius * size.x.max(size.z),
                    shape.half_height * size.y,
                )
            }
            ColliderShape::Cone(shape) => {
                (shape.radius, shape.half_height) = (
                    shape.radius * size.x.max(size.z),
                    shape.half_height * size.y,
                )
            }
            ColliderShape::Capsule(capsule) => {
                capsule.radius *= size.x.max(size.z);
                [&mut capsule.begin, &mut capsule.end]
                    .into_iter()
                    .for_each(point);
            }
            ColliderShape::Segment(segment) => [&mut segment.begin, &mut segment.end]
                .into_iter()
                .for_each(point),
            ColliderShape::Triangle(shape) => [&mut shape.a, &mut shape.b, &mut shape.c]
                .into_iter()
                .for_each(point),
            // These are built from what is drawn.
            ColliderShape::Trimesh(_)
            | ColliderShape::Heightfield(_)
            | ColliderShape::Polyhedron(_) => {}
        },
        NativeShape::Flat(shape) => match shape {
            dim2::collider::ColliderShape::Cuboid(cuboid) => {
                cuboid.half_extents.component_mul_assign(&size.xy())
            }
            dim2::collider::ColliderShape::Ball(ball) => ball.radius *= size.xy().max(),
            dim2::collider::ColliderShape::Capsule(capsule) => {
                capsule.radius *= size.x;
                [&mut capsule.begin, &mut capsule.end]
                    .into_iter()
                    .for_each(flat_point);
            }
            dim2::collider::ColliderShape::Segment(segment) => {
                [&mut segment.begin, &mut segment.end]
                    .into_iter()
                    .for_each(flat_point)
            }
            dim2::collider::ColliderShape::Triangle(shape) => {
                [&mut shape.a, &mut shape.b, &mut shape.c]
                    .into_iter()
                    .for_each(flat_point)
            }
            _ => {}
        },
    }
    (offset, shape)
}
