//! Platforms that flags start and stop, and moves that flags unlock.

use super::{
    body::Body,
    mechanisms::{Mechanism, Mechanisms},
    state::{entry, LevelState},
};
use crate::world::{Clock, Mobility, Timing, World};

impl Mechanisms {
    /// Returns whether any has started, stopped or turned.
    pub(super) fn drive_platforms(
        &self,
        state: &mut LevelState,
        world: &World,
        clock: Clock,
    ) -> bool {
        // The clock of a game that has been loaded starts again.
        let lost = clock.before - state.timed_at;
        let mut has_changed = lost != 0.0 && !state.timings.is_empty();
        state
            .timings
            .iter_mut()
            .for_each(|(_, timing)| timing.since += lost);
        for (owner, mechanism) in self.iter() {
            let Mechanism::Drive { needs, stays } = mechanism else {
                continue;
            };
            let mut solids = self
                .colliders_of(owner)
                .filter_map(|id| world.get(id).or(world.absent(id)));
            let Some(path) = solids.find_map(|solid| match &solid.mobility {
                Mobility::OnPath(path) if solid.body == owner => Some(path),
                _ => None,
            }) else {
                continue;
            };
            let rate = match (needs.holds(&state.flags), stays) {
                (true, _) => 1.0,
                (false, true) => -1.0,
                (false, false) => 0.0,
            };
            let limits = stays.then(|| path.outward_times());
            let known = entry(&mut state.timings, owner).copied();
            if known.is_none_or(|known| (known.rate, known.limits) != (rate, limits)) {
                let first = limits.map_or(0.0, |[start, _]| start);
                let timing = Timing {
                    since: clock.before,
                    seconds: known.map_or(first, |known| known.seconds_at(clock.before)),
                    rate,
                    limits,
                };
                state.timings.retain(|(own, _)| *own != owner);
                state.timings.push((owner, timing));
                has_changed = true;
            }
        }
        let is_drive = |one: &Mechanism| matches!(one, Mechanism::Drive { .. });
        state
            .timings
            .retain(|(owner, _)| self.on(*owner).iter().any(is_drive));
        state.timed_at = if state.timings.is_empty() {
            0.0
        } else {
            clock.now
        };
        has_changed
    }

    pub(super) fn show_timings(&self, state: &LevelState, world: &mut World) {
        for (owner, timing) in &state.timings {
            for collider in self.colliders_of(*owner) {
                world.set_timing(*owner, collider, *timing);
            }
        }
    }

    /// Forbids each move whose condition fails. One that the game has forbidden for its own reasons
    /// stays so until the condition next comes to hold. Returns whether the state has changed.
    pub fn lock_moves(&self, state: &mut LevelState, body: &mut Body) -> bool {
        let id = body.rules.filter.own_body;
        let locked = self.on(id).iter().filter_map(|mechanism| match mechanism {
            Mechanism::Lock(name, needs) if !needs.holds(&state.flags) => Some(*name),
            _ => None,
        });
        let locked: smallvec::SmallVec<[_; 8]> = locked.collect();
        let mut has_changed = false;
        state.locked.retain(|(own, name)| {
            let is_unlocked = *own == id && !locked.contains(name);
            if is_unlocked {
                body.motion.moves.forbid(*name, false);
                has_changed = true;
            }
            !is_unlocked
        });
        for name in locked {
            body.motion.moves.forbid(name, true);
            if !state.locked.contains(&(id, name)) {
                state.locked.push((id, name));
                has_changed = true;
            }
        }
        has_changed
    }
}
