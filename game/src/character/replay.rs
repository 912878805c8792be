//! A character's part in a rollback: its state, and ticks that touch no node and send nothing.

use super::{Character, SavedState};
use crate::{runtime::SceneState, scene::Mirror};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use surefoot_core::rules::Intent;

/// A character between two ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moment {
    state: SavedState,
    /// With this put back, a camera cuts only for a teleport that is new, or is undone.
    teleports: u32,
    steered: Option<Intent>,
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
            teleports: self.teleports,
            steered: self.steered,
        }
    }

    pub(crate) fn go_back_to(
        &mut self,
        moment: &Moment,
        handle: Handle<Node>,
        mirror: &mut Mirror,
    ) {
        self.restore(moment.state.clone());
        (self.teleports, self.steered) = (moment.teleports, moment.steered);
        if let Some(binding) = &mut self.binding {
            binding.meet_others(handle, &self.motion, mirror, |_| None);
        }
    }

    /// Has the character on a node play a tick as its script would, by the intent that it has been
    /// given. Its node catches up at its next update.
    pub(crate) fn replay_tick(
        graph: &mut Graph,
        handle: Handle<Node>,
        shared: &mut SceneState,
    ) -> Option<()> {
        // It is lifted out of its node, as a running script is.
        let mut own = std::mem::take(Self::of_mut(&mut graph[handle])?);
        let (requests, is_bound) = (&mut own.requests, own.binding.is_some());
        own.teleports = own
            .teleports
            .wrapping_add(requests.teleport.is_some().into());
        own.intent = own.steered.take().unwrap_or(requests.intent);
        (requests.intent, requests.is_restored) = (requests.intent.without_presses(), false);
        // An origin shift moves nodes, so it waits for the engine's tick.
        let shift = (requests.level, std::mem::take(&mut requests.shift));
        own.step(graph, handle, shared);
        (own.requests.level, own.requests.shift) = shift;
        (own.requests.is_restored, own.is_paused) = (true, false);
        if let Some(binding) = &mut own.binding {
            binding.meet_others(handle, &own.motion, &mut shared.mirror, |_| None);
        }
        *Self::of_mut(&mut graph[handle])? = own;
        is_bound.then_some(())
    }
}
