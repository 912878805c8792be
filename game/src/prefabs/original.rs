//! The node in a prefab that an instance's node is a copy of.

use fyrox::{
    core::pool::Handle, graph::SceneGraph, resource::model::ModelResource, scene::node::Node,
};

pub(super) struct Original(ModelResource, Handle<Node>);

impl Original {
    pub fn of(node: &Node) -> Option<Self> {
        Some(Self(node.resource()?, node.original_handle_in_resource()))
    }

    /// None where the prefab has not loaded, or has lost the node.
    pub fn read<T>(&self, read: impl FnOnce(&Node) -> T) -> Option<T> {
        let mut state = self.0.state();
        let graph = &state.data()?.get_scene().graph;
        graph.try_get_node(self.1).ok().map(read)
    }
}
