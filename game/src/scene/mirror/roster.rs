//! Takes in the nodes that come to a graph and go from it.

use super::Mirror;
use crate::scene::{
    id_of,
    ragdolls::owner_of_ragdoll,
    refresh::take_request,
    watched::{collider_at, WatchedCollider},
    Body,
};
use fyrox::{
    core::pool::{Handle, PoolError},
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{
        graph::{event::GraphEvent, Graph},
        node::Node,
    },
};
use std::sync::mpsc;

impl Mirror {
    pub(super) fn take_in_nodes(&mut self, graph: &mut Graph) {
        if self.graph_events.is_none() {
            let (sender, receiver) = mpsc::channel();
            graph.event_broadcaster.subscribe(sender);
            self.graph_events = Some(receiver);
            self.watch_all(graph);
        }
        let mut removed = FxHashSet::default();
        while let Some(Ok(event)) = self.graph_events.as_ref().map(mpsc::Receiver::try_recv) {
            match event {
                GraphEvent::Added(handle) => match take_request(graph, handle) {
                    Some(collider) => self.read_shape_again(collider),
                    None => self.watch(graph, handle),
                },
                GraphEvent::Removed(handle) => {
                    self.forget(handle);
                    removed.insert(handle);
                }
            }
        }
        if !removed.is_empty() {
            self.absent.retain(|node| !removed.contains(node));
            self.watch_list
                .retain(|entry| !removed.contains(&entry.collider));
        }
        for node in std::mem::take(&mut self.absent) {
            self.watch(graph, node);
        }
    }

    pub(super) fn watch_all(&mut self, graph: &Graph) {
        self.watch_list.clear();
        for index in 0..graph.capacity() {
            self.watch(graph, graph.handle_from_index(index));
        }
    }

    fn watch(&mut self, graph: &Graph, node: Handle<Node>) {
        if graph
            .try_get_node(node)
            .is_ok_and(|node| node.has_scripts_assigned())
        {
            self.read_mechanisms(graph, node);
        }
        if collider_at(graph, node).is_some() {
            self.watch_list.push(WatchedCollider::new(node));
            self.poller.forget();
        } else if let Err(PoolError::Empty(_)) = graph.try_get_node(node) {
            self.absent.push(node);
        } else if let Some(owner) = owner_of_ragdoll(graph, node) {
            self.unclaimed_ragdolls.insert(owner, node);
        }
    }

    fn read_shape_again(&mut self, collider: Handle<Node>) {
        self.watch_again(collider);
        let is_meant = |entry: &&mut WatchedCollider| entry.collider == collider;
        let entries = self.watch_list.iter_mut().filter(is_meant);
        entries.for_each(WatchedCollider::forget_shape);
        self.poller.forget();
    }

    fn forget(&mut self, node: Handle<Node>) {
        self.paths.remove(&node);
        self.fixed.remove(&node);
        self.character_bodies.remove(&node);
        self.unclaimed_ragdolls.remove(&node);
        // At once: a new node may take its place in the pool within this tick.
        self.world.remove(id_of(node));
        self.level.triggers.set(id_of(node), []);
        self.level.mechanisms.set(id_of(node), Vec::new());
        self.level.mechanisms.set_owners(id_of(node), []);
        self.drives.remove(&node);
        self.characters.let_lapse(id_of(node));
        self.poller.note_removal(node);
    }

    /// From now on a character does not meet the bodies under its own, such as a sword or a hit box.
    pub fn note_character_body(&mut self, graph: &Graph, body: Handle<Node>) {
        if self.character_bodies.insert(body) {
            for (part, node) in graph.traverse_iter(body).skip(1) {
                if Body::of(node).is_some() {
                    self.reread(graph, part);
                }
            }
        }
    }
}
