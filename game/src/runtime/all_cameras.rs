//! Every camera of a scene, the game's own too. A search reads every node, so it is kept for a while.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

/// The scene is searched this often, in seconds, even if its number of nodes stays the same.
const SEARCH_INTERVAL: f64 = 0.5;

#[derive(Debug, Default)]
pub struct AllCameras {
    cameras: Vec<Handle<Node>>,
    /// The number of nodes and the time at the last search.
    searched: Option<(u32, f64)>,
}

impl AllCameras {
    /// Those that draw.
    pub fn active<'a>(
        &'a mut self,
        graph: &'a Graph,
        now: f64,
    ) -> impl Iterator<Item = &'a Camera> {
        let is_current = |(nodes, time): (u32, f64)| {
            nodes == graph.node_count() && (0.0..SEARCH_INTERVAL).contains(&(now - time))
        };
        if !self.searched.is_some_and(is_current) {
            let cameras = graph.pair_iter().filter(|(_, node)| node.is_camera());
            self.cameras = cameras.map(|(handle, _)| handle).collect();
            self.searched = Some((graph.node_count(), now));
        }
        let cameras = self.cameras.iter();
        cameras
            .filter_map(|camera| graph.try_get_of_type::<Camera>(*camera).ok())
            .filter(|camera| camera.is_enabled() && camera.is_globally_enabled())
    }
}
