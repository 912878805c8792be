//! Which body a ragdoll belongs to.

use super::Body;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, ragdoll::Ragdoll},
};

/// The body that a ragdoll names as its character's, or else the nearest above it. None for any other node.
pub(super) fn owner_of_ragdoll(graph: &Graph, ragdoll: Handle<Node>) -> Option<Handle<Node>> {
    let named = graph.try_get_node(ragdoll).ok()?.cast::<Ragdoll>()?;
    let named = named.character_rigid_body.to_base();
    if graph.is_valid_handle(named) {
        return Some(named);
    }
    let above = graph.find_up(ragdoll, &mut |node| Body::of(node).is_some());
    above.map(|(body, _)| body)
}

/// Whether a body is a limb of some character's ragdoll. The character's own collider stands for those.
pub(super) fn is_limb(graph: &Graph, body: Handle<Node>) -> bool {
    let ragdoll = graph.find_up(body, &mut |node| node.cast::<Ragdoll>().is_some());
    ragdoll.is_some_and(|(ragdoll, _)| owner_of_ragdoll(graph, ragdoll).is_some())
}
