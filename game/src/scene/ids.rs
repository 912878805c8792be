//! The core names a collider or a body by a plain id, which here is its node's handle.

use fyrox::{core::pool::Handle, scene::node::Node};
use surefoot_core::world::NodeId;

#[inline]
pub fn id_of(handle: Handle<Node>) -> NodeId {
    NodeId {
        index: handle.index(),
        generation: handle.generation(),
    }
}

/// The node that a move knows by this id.
#[inline]
pub fn handle_of(id: NodeId) -> Handle<Node> {
    Handle::new(id.index, id.generation)
}
