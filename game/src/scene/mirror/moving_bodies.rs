//! Which bodies are to be drawn between ticks.

use super::{
    reading::{body_of, poses_of},
    Mirror,
};
use crate::scene::{
    handle_of, id_of,
    watched::{collider_at, WatchedCollider},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{math::Pose, world::Mobility};

/// A body that may be somewhere else in each tick.
#[derive(Clone, Copy, Debug)]
pub struct MovingBody {
    pub handle: Handle<Node>,
    /// For one that is moved by its transform: where characters met it at the two ends of the last
    /// tick, and where its node is now. The node may be a tick ahead.
    pub placings: Option<[Pose; 3]>,
}

impl Mirror {
    /// The bodies that are not fixed in place, characters included, in the order of their handles.
    /// So is the ground under each character, which may have been moved since it was looked at.
    pub fn moving_bodies(&self, graph: &Graph) -> Vec<MovingBody> {
        let mut ridden: Vec<_> = self.characters.ridden().map(handle_of).collect();
        ridden.sort_unstable();
        ridden.dedup();
        let watched = self
            .watch_list
            .iter()
            .filter(|entry| entry.is_moving || ridden.binary_search(&entry.collider).is_ok())
            .map(|entry| (entry.body, self.placings(graph, entry)));
        let characters = self
            .characters
            .colliders()
            .filter_map(|collider| Some(graph.try_get_node(handle_of(collider)).ok()?.parent()));
        let stepped = self.paths.keys().copied().chain(characters);
        let mut bodies: Vec<_> = watched
            .chain(stepped.map(|body| (body, None)))
            .map(|(handle, placings)| MovingBody { handle, placings })
            .collect();
        bodies.sort_by_key(|body| (body.handle, body.placings.is_none()));
        bodies.dedup_by_key(|body| body.handle);
        bodies
    }

    fn placings(&self, graph: &Graph, entry: &WatchedCollider) -> Option<[Pose; 3]> {
        let node = collider_at(graph, entry.collider)?;
        let solid = self.world.get(id_of(entry.collider))?;
        let before = match solid.mobility {
            Mobility::Fixed => solid.pose,
            Mobility::Driven { before } => before,
            _ => return None,
        };
        let is_stepped = body_of(graph, node)?.has_speed()
            || self.paths.contains_key(&entry.body)
            || graph[node.base().parent()]
                .children()
                .iter()
                .any(|child| self.characters.has(id_of(*child)));
        if is_stepped || !entry.follows_transform(node) {
            return None;
        }
        let (now, offset) = poses_of(graph, node, None);
        let to_body = offset.inverse();
        Some([before * to_body, solid.pose * to_body, now])
    }
}
