//! Hands a character to the core's step. Ticks that are played and those that are replayed both come here.

use super::{level_events::ShowsProgress, Character};
use crate::{
    runtime::{Flags, SceneState},
    scene::handle_of,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::level::{Body, LevelEvent, Respawn};

impl Character {
    /// Plays a tick by its intent, and leaves what came of that in the scene's workspace.
    #[inline]
    pub(super) fn step(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        shared: &mut SceneState,
    ) {
        let shifts = self.shifts_so_far();
        let Some(binding) = &self.binding else {
            return;
        };
        let mut respawn = self.find_respawn.and_then(|find| find(&mut graph[handle]));
        if let Some(Respawn { memory, .. }) = &mut respawn {
            memory.shifts.move_along(&mut memory.place, shifts);
            memory.rise = self.shifted.dot(binding.rules.up);
        }
        let mut body = Body {
            rules: &binding.rules,
            motion: &mut self.motion,
            requests: &mut self.requests,
            respawn,
            is_player: self.is_player,
        };
        let (mirror, work) = (&mut shared.mirror, &mut shared.work);
        if let Some(known) = mirror.characters.neighbourhood(binding.number) {
            work.scratch.nearby.neighbourhood.take_over(known);
        }
        let (state, around) = (&mut shared.level_state, mirror.surroundings(shared.dt));
        mirror
            .level
            .step(state, &mut body, &self.intent, around, work);
        if let Some(known) = mirror.characters.neighbourhood(binding.number) {
            known.take_over(&work.scratch.nearby.neighbourhood);
        }
        if work.has_changed_state || !work.events.is_empty() {
            Flags::publish(graph, state);
        }
        for event in &work.events {
            if let LevelEvent::GoalReached(owner) | LevelEvent::Collected(owner) = *event {
                ShowsProgress::in_play(graph, mirror, handle_of(owner), Some(handle));
            }
        }
    }
}
