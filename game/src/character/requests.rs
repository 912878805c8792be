//! Grants what has been asked of a character ahead of its step, so that its nodes, and the colliders
//! round a place that it is put at, can keep up.

use super::{events::EventSender, Character, EventKind};
use crate::{
    parallax::Parallax,
    runtime::SceneState,
    scene::{
        handle_of, move_kinematic, parent_transform, set_world_pose, shift_children,
        world_transform,
    },
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::math::{Pose, Vec3};

impl Character {
    #[cold]
    pub(super) fn grant_requests(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        shared: &mut SceneState,
        sender: EventSender,
    ) {
        let Self {
            binding: Some(binding),
            motion,
            ..
        } = self
        else {
            return;
        };
        let requests = self.requests.take();
        if requests.shift != Vec3::ZERO {
            shared.maps.forget();
            self.shifted += requests.shift;
            shift_children(graph, handle_of(requests.level), requests.shift);
            Parallax::shift_all(graph, requests.shift.x);
            shared.mirror.reread_poses(graph);
        }
        for event in requests.grant(motion, &binding.rules, shared.surroundings()) {
            sender.send(graph, EventKind::of(&event));
        }
        if requests.teleport.is_some() {
            self.teleports = self.teleports.wrapping_add(1);
        }
        let is_placed = requests.teleport.is_some() || requests.is_restored;
        if is_placed {
            let pace = motion
                .velocity
                .abs()
                .max(motion.momentum.abs())
                .max_element()
                * shared.dt;
            shared
                .mirror
                .arrive(graph, binding.number, binding.body.hull, motion.feet, pace);
        }
        if is_placed || requests.shift != Vec3::ZERO {
            // By its transform, so that the engine gives it no speed and nothing is drawn in between.
            let depth = world_transform(graph, handle).translation.z;
            let position = binding.body.origin(motion);
            let position = if binding.body.hull.is_2d {
                position.with_z(depth)
            } else {
                position
            };
            let parent = parent_transform(graph, handle);
            set_world_pose(
                &mut graph[handle],
                &parent,
                &Pose::from_parts(position, binding.turn),
            );
            move_kinematic(
                &mut graph[handle],
                &Pose::from_parts(position, binding.turn),
            );
            binding.seen_at = **graph[handle].local_transform().position();
        }
    }
}
