//! Tells one graph from another that has taken its place under the same scene handle.

use fyrox::{
    graph::SceneGraph,
    scene::graph::{event::GraphEvent, Graph},
};
use std::sync::mpsc::{channel, Receiver, TryRecvError};

#[derive(Debug)]
pub(crate) struct GraphId {
    /// Where its root is in memory. No other graph's is there while this one lives.
    root: usize,
    /// Its other end goes with the graph.
    events: Receiver<GraphEvent>,
}

fn root_address(graph: &Graph) -> usize {
    let root = graph.try_get_node(graph.get_root());
    root.map_or(0, |root| std::ptr::from_ref(&**root).addr())
}

impl GraphId {
    pub fn of(graph: &mut Graph) -> Self {
        let (sender, events) = channel();
        graph.event_broadcaster.subscribe(sender);
        Self {
            root: root_address(graph),
            events,
        }
    }

    pub fn is_alive(&self) -> bool {
        loop {
            if let Err(end) = self.events.try_recv() {
                return end == TryRecvError::Empty;
            }
        }
    }

    pub fn is(&self, graph: &Graph) -> bool {
        self.root == root_address(graph) && self.is_alive()
    }
}
