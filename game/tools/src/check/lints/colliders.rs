//! Colliders that do nothing, or are not what is drawn.

use fyrox::{
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::Mesh,
        node::{Node, NodeTrait},
    },
};
use surefoot::{
    internal::{world_transform, Body, ColliderNode},
    Character, Piece,
};
use surefoot_core::{
    geometry::{Bounds, Convex, Shape},
    math::{affine_of, from_engine, Vec3},
    world::Solid,
};

/// A collider and its mesh may differ by this much, in metres, at any side.
const SIZE_TOLERANCE: f64 = 0.03;
const CUBE_TRIANGLES: usize = 12;

/// `solid` is what the motor makes of the collider.
pub(super) fn fault(
    graph: &Graph,
    collider: ColliderNode,
    solid: Option<&Solid>,
) -> Option<String> {
    let (name, is_2d) = (collider.base().name(), collider.is_2d());
    let is_its_body = |node: &&Node| Body::of(node).is_some_and(|body| body.is_2d == is_2d);
    let parent = graph.try_get_node(collider.base().parent()).ok();
    let Some(body) = parent.filter(is_its_body) else {
        let kind = if is_2d { "2D" } else { "3D" };
        return Some(format!(
            "The collider \"{name}\" has no body, so it does nothing. \
             Make it a direct child of a {kind} rigid body."
        ));
    };
    let subject = format!("The collider \"{name}\" of \"{}\"", body.name());
    let Some(solid) = solid else {
        return Some(format!(
            "{subject} has no usable shape. Give it finite sizes, or a source with something in it."
        ));
    };
    let remedy = mismatch(graph, collider, body, solid)?;
    Some(format!("{subject} does not match what is drawn. {remedy}."))
}

/// The remedy, where a primitive shape is not the size that it looks.
fn mismatch(
    graph: &Graph,
    collider: ColliderNode,
    body: &Node,
    solid: &Solid,
) -> Option<&'static str> {
    let Shape::Convex(shape) = &solid.shape else {
        return None;
    };
    let is_scaled = |scale: [f64; 3]| {
        let mut used = scale.iter().take(if solid.is_2d { 2 } else { 3 });
        used.any(|scale| (scale.abs() - 1.0).abs() > 0.01)
    };
    let axes = world_transform(graph, body.handle()).matrix3;
    let body_scale = [axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3::length);
    if is_scaled(body_scale) && !body.has_script::<Piece>() {
        return Some(
            "Fyrox does not scale this shape with its body. \
             Add the Piece script to the body, or set its scale to 1",
        );
    }
    if is_scaled(from_engine(**collider.base().local_transform().scale()).to_array()) {
        return Some(
            "Fyrox does not scale this shape with its node. \
             Set the collider's scale to 1, and change the shape's size",
        );
    }
    if !matches!(shape, Convex::Box { .. }) || solid.marks.sensor || Character::of(body).is_some() {
        return None;
    }
    let (drawn, own) = (drawn_box(graph, body, solid)?, shape.bounds());
    let is_alike = drawn.min.abs_diff_eq(own.min, SIZE_TOLERANCE)
        && drawn.max.abs_diff_eq(own.max, SIZE_TOLERANCE);
    (!is_alike).then_some(
        "Give the collider and the cube the same size and place, \
         or resize the body of a Piece instead",
    )
}

/// In the collider's space, the plain cube that is all that a body with one collider draws.
fn drawn_box(graph: &Graph, body: &Node, solid: &Solid) -> Option<Bounds> {
    let nodes = || graph.traverse_iter(body.handle()).map(|(_, node)| node);
    only(nodes().filter_map(ColliderNode::of))?;
    let mesh = only(nodes().filter_map(|node| node.cast::<Mesh>()))?;
    let data = only(mesh.surfaces().iter())?.data_ref();
    if data.data_ref().as_loaded_ref()?.geometry_buffer.len() != CUBE_TRIANGLES {
        return None;
    }
    let transform =
        affine_of(&solid.pose_at(0.0).inverse()) * world_transform(graph, mesh.handle());
    let corners = NodeTrait::local_bounding_box(mesh).corners();
    let place = |corner| transform.transform_point3(from_engine(corner));
    Some(Bounds::of(corners.map(place)))
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
