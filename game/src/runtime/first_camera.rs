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
    /// Whether a node is a camera that the engine draws through.
    pub fn is_on(graph: &Graph, camera: Handle<Node>) -> bool {
        graph.try_get_node(camera).is_ok_and(is_camera_on)
    }

    pub fn under(graph: &Graph, root: Handle<Node>) -> Option<Handle<Node>> {
        let found = graph.find(root, &mut is_camera_on);
        found.map(|(handle, _)| handle)
    }

    pub fn get(&mut self, graph: &Graph) -> Handle<Node> {
        let is_current = |&(camera, nodes): &(Handle<Node>, u32)| {
            nodes == graph.node_count() && (camera.is_none() || Self::is_on(graph, camera))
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

fn is_camera_on(node: &Node) -> bool {
    node.is_globally_enabled() && node.cast::<Camera>().is_some_and(Camera::is_enabled)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder};

    #[test]
    fn a_camera_that_is_turned_off_is_passed_over() {
        let (mut graph, mut first) = (Graph::new(), FirstCamera::default());
        let cameras = [(); 2].map(|()| CameraBuilder::new(BaseBuilder::new()).build_node());
        let [one, other] = cameras.map(|camera| graph.add_node(camera));
        assert_eq!(first.get(&graph), one);
        graph[one].set_enabled(false);
        graph.update_hierarchical_data();
        assert_eq!(first.get(&graph), other);
        graph[other].as_camera_mut().set_enabled(false);
        assert_eq!(first.get(&graph), Handle::<Node>::NONE);
    }
}
