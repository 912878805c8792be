//! Reads a level's mechanisms from its nodes, and has the nodes show what the core has made of them.

use super::Mirror;
use crate::scene::{handle_of, id_of, move_kinematic, world_transform, HasLogic};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;
use surefoot_core::{
    level::{LevelState, Mechanism},
    math::{from_engine, pose_of, Vec3},
};

/// A block's node that is this far from where it was put, in metres, has been moved by the game.
const MOVED: f64 = 0.02;

impl Mirror {
    /// A platform tells of its own, as its script may be the one that is running.
    pub fn set_drive(&mut self, body: Handle<Node>, drive: Option<Mechanism>) {
        self.drives.remove(&body);
        self.drives.extend(drive.map(|drive| (body, drive)));
        self.outdate(body);
    }

    pub(super) fn read_mechanisms(&mut self, graph: &Graph, handle: Handle<Node>) {
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        let own = node.scripts().filter_map(HasLogic::in_script);
        let mut all: Vec<_> = own.flat_map(|logic| logic.mechanisms()).collect();
        all.extend(self.drives.get(&handle).cloned());
        if self.level.mechanisms.set(id_of(handle), all) {
            self.outdate_all(graph, handle);
        }
    }

    pub(super) fn read_owners(&mut self, graph: &Graph, collider: Handle<Node>) {
        let mechanisms = &self.level.mechanisms;
        let above = lineage(graph, collider).take_while(|_| !mechanisms.is_empty());
        let owners = above.map(|node| id_of(node.handle()));
        let owners: Vec<_> = owners
            .filter(|node| !mechanisms.on(*node).is_empty())
            .collect();
        self.level.mechanisms.set_owners(id_of(collider), owners);
    }

    /// Whether only the level keeps a collider disabled. The world then has it, as one that is away.
    pub(super) fn is_only_away(&self, graph: &Graph, collider: Handle<Node>) -> bool {
        let is_away = |node: &Node| self.disabled.contains(&node.handle());
        !self.disabled.is_empty()
            && lineage(graph, collider).any(is_away)
            && lineage(graph, collider).all(|node| node.is_enabled() || is_away(node))
    }

    /// For a scene that was saved in this state.
    pub fn resume(&mut self, graph: &Graph, state: &LevelState) {
        let absent = state.absent.iter().map(|owner| handle_of(*owner));
        let is_disabled = |node: &Handle<Node>| {
            graph
                .try_get_node(*node)
                .is_ok_and(|node| !node.is_enabled())
        };
        self.disabled = absent.filter(is_disabled).collect();
    }

    /// Disables the nodes of what is away, enables those that are back, and times the platforms' paths.
    pub fn show_level(&mut self, graph: &mut Graph, state: &LevelState) {
        let mut switch = |handle, is_enabled| {
            let node = graph.try_get_node_mut(handle).ok();
            let node = node.filter(|node| node.is_enabled() != is_enabled)?;
            node.set_enabled(is_enabled);
            graph.update_hierarchical_data_for_descendants(handle);
            Some(handle)
        };
        self.disabled.retain(|node| {
            let is_away = state.absent.contains(&id_of(*node));
            switch(*node, !is_away);
            is_away
        });
        let absent = state.absent.iter();
        self.disabled
            .extend(absent.filter_map(|owner| switch(handle_of(*owner), false)));
        for (owner, timing) in &state.timings {
            if let Some(path) = self.paths.get_mut(&handle_of(*owner)) {
                Arc::make_mut(path).timing = Some(*timing);
            }
        }
    }

    /// A block that the game has moved starts afresh where it is now.
    pub fn notice_moved_blocks(&mut self, graph: &Graph, state: &mut LevelState) {
        let is_moved = |body: &Handle<Node>, places: &mut [Vec3; 2]| {
            let is_near =
                |place: &Vec3| world_transform(graph, *body).translation.distance(*place) < MOVED;
            !graph.is_valid_handle(*body) || !places.iter().any(is_near)
        };
        for (body, _) in self.placed_blocks.extract_if(is_moved).collect::<Vec<_>>() {
            state.blocks.retain(|(own, _)| *own != id_of(body));
            if graph.is_valid_handle(body) {
                self.reread(graph, body);
            }
        }
    }

    /// Sends each block's node to where the core has it.
    pub fn place_blocks(&mut self, graph: &mut Graph) {
        for (owner, _, solid) in self.level.mechanisms.blocks(&self.world) {
            let (body, collider) = (handle_of(owner), handle_of(solid.collider));
            if !graph.is_valid_handle(body) || !graph.is_valid_handle(collider) {
                continue;
            }
            let mut pose = pose_of(&world_transform(graph, body));
            let offset =
                pose.rotation * from_engine(**graph[collider].local_transform().position());
            let from = pose.translation;
            pose.translation = solid.pose.translation - offset;
            pose.translation.z = if solid.is_2d {
                from.z
            } else {
                pose.translation.z
            };
            self.placed_blocks.insert(body, [from, pose.translation]);
            if from.distance(pose.translation) > 1e-4 {
                move_kinematic(&mut graph[body], &pose);
            }
        }
    }
}

/// A node, and each one above it.
fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    let first = graph.try_get_node(node).ok();
    std::iter::successors(first, |node| graph.try_get_node(node.parent()).ok())
}
