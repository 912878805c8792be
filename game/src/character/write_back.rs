//! Writes what came of a character's step to its nodes, and sends its events.

use super::{
    binding::child_tilt_on, drawn_turn::DrawnTurn, events::EventSender, Character, Contact,
    EventKind, LevelEvent,
};
use crate::{
    runtime::SceneState,
    scene::{
        handle_of, move_kinematic, parent_transform, push_dynamic, send_dynamic, Fetch, Footprint,
    },
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    level::{self, Workspace},
    math::{pose_of, rotation_to_engine, turn_between, yaw_of, Pose, Quat, Vec3},
    rules::{Motion, Mover},
    tilt::Tilt,
};

/// What a step may change of a body, as it was.
pub(super) struct Before {
    feet: Vec3,
    facing: Vec3,
    phase: f64,
    tilt: Tilt,
}

impl Before {
    #[inline]
    pub fn of(motion: &Motion) -> Self {
        Self {
            feet: motion.feet,
            facing: motion.facing,
            phase: motion.phase,
            tilt: motion.tilt,
        }
    }
}

impl Character {
    #[inline]
    pub(super) fn show_step(
        &mut self,
        graph: &mut Graph,
        shared: &mut SceneState,
        (before, script): (&Before, Footprint),
        sender: EventSender,
    ) {
        let handle = sender.character;
        let Some(number) = self.take_outcome(graph, handle, shared, script) else {
            return;
        };
        self.place_body(graph, handle, before, shared.dt);
        shared.mirror.prefetch_after(number, Fetch::Surroundings);
        let Workspace {
            outcome, events, ..
        } = &shared.work;
        for &(body, impulse) in &outcome.pushes {
            if let Ok(node) = graph.try_get_node_mut(handle_of(body)) {
                push_dynamic(node, impulse);
            }
        }
        if let Some(load) = outcome.load {
            if let Ok(node) = graph.try_get_node_mut(handle_of(load.body)) {
                send_dynamic(node, load.velocity);
            }
        }
        for event in &outcome.events {
            sender.send(graph, EventKind::of(event));
        }
        for event in events {
            LevelEvent::send(event, handle, sender.messages);
            if let level::LevelEvent::ExitReached(exit) = event {
                shared.exit = Some([handle_of(*exit), handle]);
            }
        }
        if let Some(fault) = outcome.fault {
            self.log_move_fault(&graph[handle], fault);
        }
        shared.mirror.prefetch_after(number, Fetch::Moves);
        self.pose_model(graph, (before, shared.dt), sender);
    }

    /// Notes what it touches, and puts its collider where others meet it. Returns its number among them.
    #[inline]
    fn take_outcome(
        &mut self,
        graph: &Graph,
        handle: Handle<Node>,
        shared: &mut SceneState,
        script: Footprint,
    ) -> Option<usize> {
        let (binding, motion) = (self.binding.as_mut()?, &self.motion);
        let (mirror, work) = (&mut shared.mirror, &mut shared.work);
        mirror.prefetch_after(binding.number, Fetch::Collider);
        self.collisions = work.outcome.collisions;
        self.contacts.clear();
        for touch in &work.outcome.touches {
            self.contacts.push(Contact::of(touch));
        }
        let rules = &binding.rules;
        if let (Mover::Direct(_), Some(layout)) = (&rules.mover, rules.mover.rays()) {
            let mut motor = rules.motor_of(&mirror.world, mirror.clock, &mut work.scratch, motion);
            layout.cast_all(&mut motor, &mut self.rays);
        }
        binding.meet_others(handle, motion, mirror, |collider| {
            let [body, collider] = [handle, collider].map(|node| Footprint::of(&*graph[node]));
            Some([script, body, collider])
        });
        if let Some(lines) = binding.move_scripts.new_lines.take() {
            mirror.characters.set_lines_of_moves(binding.number, *lines);
        }
        Some(binding.number)
    }

    #[inline]
    fn place_body(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        before: &Before,
        dt: f64,
    ) -> Option<()> {
        let (binding, motion) = (self.binding.as_mut()?, &self.motion);
        // A parent that moves takes the node along, even while the character stands still.
        let mut must_place = motion.feet != before.feet || binding.has_parent(graph);
        let is_upright =
            before.tilt.is_none() && motion.tilt.is_none() && binding.body.tilt.is_none();
        if !is_upright || self.drawn_turn.is_some() {
            let tilts = [before.tilt, motion.tilt];
            let to_centre = binding.rules.hull_of(motion).centre(binding.body.to_feet);
            self.drawn_turn = DrawnTurn::after(self.drawn_turn, tilts, to_centre, dt);
            if binding.body.tilt != motion.tilt {
                binding
                    .body
                    .turn_to(graph, handle, binding.turn, motion.tilt);
                if self.collider_fit.is_some() {
                    binding.fitted = None;
                }
                (self.child_tilt, must_place) = (child_tilt_on(binding.turn, motion.tilt), true);
            }
        }
        if must_place && self.limp_model.is_none() {
            let pose = Pose::from_parts(binding.body.origin(motion), binding.turn);
            move_kinematic(graph.try_get_node_mut(handle).ok()?, &pose);
        }
        Some(())
    }

    #[inline]
    fn pose_model(
        &mut self,
        graph: &mut Graph,
        (before, dt): (&Before, f64),
        sender: EventSender,
    ) -> Option<()> {
        let (binding, motion) = (self.binding.as_mut()?, &mut self.motion);
        if let Some((model, rest)) = binding.model {
            self.last_turn = turn_between(before.facing, motion.facing);
            let yaw = yaw_of(motion.facing);
            let turned = Quat::from_rotation_y(yaw) * rest;
            if motion.tilt.is_none() {
                self.model_yaw = yaw - binding.turn.to_scaled_axis().y;
                turn_model(graph, model, turned);
            } else {
                self.model_yaw = yaw;
                turn_model(graph, model, motion.tilt.rotation() * turned);
            }
        }
        let is_animated = binding.animator.is_some();
        let has_stepped =
            is_animated && (motion.phase * 2.0).floor() != (before.phase * 2.0).floor();
        if is_animated || self.gesture.is_some() {
            self.animate(graph, dt);
        }
        if has_stepped {
            sender.send(graph, EventKind::Footstep);
        }
        Some(())
    }

    #[cold]
    fn log_move_fault(&mut self, node: &Node, (name, fault): (&'static str, &str)) {
        if !self.faulty_moves.contains(&name) {
            self.faulty_moves.push(name);
            Log::err(format!(
                "The move \"{name}\" on \"{}\" {fault}, so it was ended. Check its fields and its arithmetic.",
                node.name()
            ));
        }
    }
}

fn turn_model(graph: &mut Graph, model: Handle<Node>, world_rotation: Quat) {
    let parent = pose_of(&parent_transform(graph, model)).rotation;
    let rotation = rotation_to_engine(parent.inverse() * world_rotation);
    if let Some(node) = graph
        .try_get_node_mut(model)
        .ok()
        .filter(|node| **node.local_transform().rotation() != rotation)
    {
        node.local_transform_mut().set_rotation(rotation);
    }
}
