//! Which body a ragdoll belongs to.

use super::Body;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, ragdoll::Ragdoll},
};

/// The body that a ragdoll names as its character's, or else the nearest above it or above its bones.
/// None for any other node.
pub(super) fn owner_of_ragdoll(graph: &Graph, handle: Handle<Node>) -> Option<Handle<Node>> {
    let ragdoll = graph.try_get_node(handle).ok()?.cast::<Ragdoll>()?;
    let named = ragdoll.character_rigid_body.to_base();
    [named, handle, ragdoll.root_limb.bone]
        .into_iter()
        .find_map(|start| graph.find_up(start, &mut |node| Body::of(node).is_some()))
        .map(|(body, _)| body)
}

/// Whether a body is a limb of some character's ragdoll. The character's own collider stands for those.
pub(super) fn is_limb(graph: &Graph, body: Handle<Node>) -> bool {
    let ragdoll = graph.find_up(body, &mut |node| node.cast::<Ragdoll>().is_some());
    ragdoll.is_some_and(|(ragdoll, _)| owner_of_ragdoll(graph, ragdoll).is_some())
}
