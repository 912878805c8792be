//! A scene's first camera. A search reads every node, so all that ask in one tick share one.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

#[derive(Debug, Default)]
pub struct FirstCamera {
    /// With the number of nodes that there were to search.
    found: Option<(Handle<Node>, u32)>,
    pub searches: u64,
}

impl FirstCamera {
    pub fn under(graph: &Graph, root: Handle<Node>) -> Option<Handle<Node>> {
        let found = graph.find(root, &mut |node| node.cast::<Camera>().is_some());
        found.map(|(handle, _)| handle)
    }

    pub fn get(&mut self, graph: &Graph) -> Handle<Node> {
        let is_current = |&(camera, nodes): &(Handle<Node>, u32)| {
            nodes == graph.node_count() && (camera.is_none() || graph.is_valid_handle(camera))
        };
        if let Some((camera, _)) = self.found.filter(is_current) {
            return camera;
        }
        let camera = Self::under(graph, graph.get_root()).unwrap_or_default();
        self.found = Some((camera, graph.node_count()));
        self.searches += 1;
        camera
    }

    pub(super) fn forget(&mut self) {
        self.found = None;
    }
}
