//! Having colliders built again from a mesh, a terrain or a tile map that has been edited.

use super::{ColliderNode, NativeShape};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderShape},
        dim2,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
    },
};

/// The engine tells the mirror of nothing but new and removed nodes. So a request is a node with
/// this tag under the collider, which the mirror removes.
const REQUEST: &str = "surefoot: refresh this collider";

/// Builds colliders again after their mesh, terrain or tile map has been edited in play, for
/// characters and for the engine's own physics. Characters meet the new shape by the next tick.
///
/// It also takes in any change to a collider under a [`FixedScenery`](crate::FixedScenery).
///
/// `node` is the edited mesh, terrain or tile map, or else a collider or its body. The whole shape
/// is built again, so call this once for a batch of edits.
pub fn refresh_colliders(graph: &mut Graph, node: Handle<Node>) {
    let is_meant = |collider: ColliderNode| {
        [collider.base().handle(), collider.base().parent()].contains(&node)
            || is_made_from(&collider.shape(), node)
    };
    let colliders: Vec<_> = graph
        .pair_iter()
        .filter(|(_, node)| ColliderNode::of(node).is_some_and(is_meant))
        .map(|(handle, _)| handle)
        .collect();
    for handle in colliders {
        if let Some(collider) = graph[handle].cast_mut::<Collider>() {
            collider.shape_mut();
        } else if let Some(collider) = graph[handle].cast_mut::<dim2::collider::Collider>() {
            collider.shape_mut();
        }
        // Requests must not pile up in a scene that no character plays in.
        for child in graph[handle].children().to_vec() {
            take_request(graph, child);
        }
        let request = PivotBuilder::new(BaseBuilder::new().with_tag(REQUEST.into()));
        let request = graph.add_node(request.build_node());
        graph.link_nodes(request, handle);
    }
}

/// Removes a node if it is a request, and returns the collider that it was for.
pub(super) fn take_request(graph: &mut Graph, handle: Handle<Node>) -> Option<Handle<Node>> {
    let node = graph.try_get_node(handle).ok()?;
    let collider = (node.tag() == REQUEST).then(|| node.parent())?;
    graph.remove_node(handle);
    Some(collider)
}

fn is_made_from(shape: &NativeShape, source: Handle<Node>) -> bool {
    match shape {
        NativeShape::ThreeD(ColliderShape::Trimesh(shape)) => {
            shape.sources.iter().any(|known| known.0 == source)
        }
        NativeShape::ThreeD(ColliderShape::Polyhedron(shape)) => shape.geometry_source.0 == source,
        NativeShape::ThreeD(ColliderShape::Heightfield(shape)) => shape.geometry_source.0 == source,
        NativeShape::TwoD(dim2::collider::ColliderShape::TileMap(shape)) => {
            shape.tile_map.0 == source
        }
        _ => false,
    }
}
