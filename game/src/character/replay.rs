//! A character's part in a rollback: its state, and ticks that touch no node and send nothing.

use super::{Character, EventKind, SavedState};
use crate::{runtime::SceneState, scene::Mirror};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};
use surefoot_core::rules::{Mode, Surroundings};

/// A character between two ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moment {
    state: SavedState,
    /// With this put back, a camera cuts only for a teleport that is new, or is undone.
    cuts: u32,
}

impl Moment {
    /// Without what may differ between two machines that play alike.
    pub fn comparable(&self) -> SavedState {
        let mut state = self.state.clone();
        state
            .motion
            .triggers
            .sort_unstable_by_key(|sensor| sensor.index);
        state
    }
}

impl Character {
    pub(crate) fn moment(&self) -> Moment {
        Moment {
            state: self.save(),
            cuts: self.cuts,
        }
    }

    pub(crate) fn go_back_to(
        &mut self,
        moment: &Moment,
        handle: Handle<Node>,
        mirror: &mut Mirror,
    ) {
        self.restore(moment.state.clone());
        (self.cuts, self.steered) = (moment.cuts, None);
        if let Some(binding) = &mut self.binding {
            binding.meet_others(handle, &self.motion, mirror, |_| None);
        }
    }

    /// Plays a tick as its script would, by the intent that it has been given. Its node catches up
    /// at its next update.
    pub(crate) fn replay_tick(
        &mut self,
        handle: Handle<Node>,
        shared: &mut SceneState,
        mut tell: impl FnMut(EventKind),
    ) {
        let Self {
            binding: Some(binding),
            motion,
            ..
        } = self
        else {
            return;
        };
        let SceneState {
            mirror,
            scratch,
            outcome,
            dt,
            ..
        } = shared;
        let (requests, was_dead) = (self.requests.take(), motion.mode == Mode::Dead);
        requests.apply(motion, &binding.rules, &mirror.world, mirror.clock);
        if motion.mode == Mode::Dead && !was_dead {
            tell(EventKind::Died);
        }
        self.cuts = self.cuts.wrapping_add(requests.teleport.is_some().into());
        (self.intent, self.requests.intent) = (requests.intent, requests.intent.without_presses());
        (self.requests.is_restored, self.is_paused) = (true, false);

        if let Some(known) = mirror.characters.neighbourhood(binding.number) {
            scratch.nearby.neighbourhood.take_over(known);
        }
        let around = Surroundings {
            world: &mirror.world,
            clock: mirror.clock,
            dt: *dt,
        };
        binding
            .rules
            .tick(motion, &self.intent, around, scratch, outcome);
        if let Some(known) = mirror.characters.neighbourhood(binding.number) {
            known.take_over(&scratch.nearby.neighbourhood);
        }
        binding.meet_others(handle, motion, mirror, |_| None);
        outcome.events.iter().map(EventKind::of).for_each(tell);
    }
}
