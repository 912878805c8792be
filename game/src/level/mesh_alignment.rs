//! Has the engine build a mesh collider where it is drawn, under a parent with a scale.
//!
//! The engine bakes a mesh relative to its body's pose as that would be with no scales, and then puts
//! the result at the body's real pose. So pivots go between the body and its parent that move
//! nothing, yet make up the difference when their scales and offsets are left out.

use crate::scene::world_transform;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        transform::TransformBuilder,
    },
};
use surefoot_core::math::{
    affine_from_engine, pose_of, rotation_to_engine, to_engine, Pose, Quat, Vec3,
};

/// A smaller difference, in metres or radians, is rounding.
const SAME: f64 = 1e-4;

fn mesh_colliders(graph: &Graph, body: Handle<Node>) -> Vec<Handle<Node>> {
    let is_from_mesh = |child: &Handle<Node>| {
        let shape = graph[*child].cast::<Collider>().map(Collider::shape);
        matches!(
            shape,
            Some(ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_))
        )
    };
    Vec::from_iter(graph[body].children().iter().copied().filter(is_from_mesh))
}

/// The engine may have built them already, while the scene was loaded.
pub(super) fn rebuild_mesh_colliders(graph: &mut Graph, body: Handle<Node>) {
    for collider in mesh_colliders(graph, body) {
        graph[collider].cast_mut().map(Collider::shape_mut);
    }
}

pub(super) fn align_mesh_colliders(graph: &mut Graph, body: Handle<Node>) {
    let mut parent = graph[body].parent();
    if mesh_colliders(graph, body).is_empty() || parent.is_none() {
        return;
    }
    let [above, own] = [
        graph.isometric_global_transform(parent),
        graph.isometric_local_transform(body),
    ]
    .map(|matrix| pose_of(&affine_from_engine(&matrix)));
    let lack = above.inverse() * pose_of(&world_transform(graph, body)) * own.inverse();
    let size = lack.translation.length() + lack.rotation.xyz().length();
    if !size.is_finite() || size < SAME {
        return;
    }
    for transform in still_pivots(lack) {
        let base = BaseBuilder::new().with_name("Mesh Alignment");
        let pivot = PivotBuilder::new(base.with_local_transform(transform.build()));
        let pivot = graph.add_node(pivot.build_node());
        graph.link_nodes(pivot, parent);
        parent = pivot;
    }
    graph.link_nodes(body, parent);
    rebuild_mesh_colliders(graph, body);
}

/// Transforms whose product is nothing, but is `pose` without their scales and offsets. Half of the
/// turn undoes the other half as long as it is seen in a mirror.
fn still_pivots(pose: Pose) -> [TransformBuilder; 3] {
    let (axis, angle) = pose.rotation.to_axis_angle();
    let to_axis = Quat::from_rotation_arc(Vec3::X, axis);
    let half = Quat::from_rotation_x(0.5 * angle);
    let mirror = Vector3::new(1.0, -1.0, 1.0);
    let turned = |turn| TransformBuilder::new().with_local_rotation(rotation_to_engine(turn));
    [
        turned(to_axis)
            .with_local_position(to_engine(pose.translation))
            .with_rotation_offset(to_engine(-pose.translation))
            .with_local_scale(mirror),
        turned(half).with_local_scale(mirror),
        turned(half * to_axis.inverse()),
    ]
}
