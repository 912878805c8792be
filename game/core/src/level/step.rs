//! One tick of a body in a level, top to bottom.

use super::{is_deadly, Body, Fate, LevelState, Triggers, Workspace};
use crate::rules::{Event, Intent, Mode, Surroundings};

/// What a level's colliders do, beside being in the way.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub triggers: Triggers,
}

impl Level {
    /// Plays one tick of a body: what it was asked, its own move, and the level's answer. The answer
    /// is a request for its next tick, so whoever hears of a death finds the body where it died.
    #[inline]
    pub fn step(
        &self,
        state: &mut LevelState,
        body: &mut Body,
        intent: &Intent,
        around: Surroundings,
        work: &mut Workspace,
    ) {
        let granted = body.requests.are_pending().then(|| {
            let requests = body.requests.take();
            requests.grant(body.motion, body.rules, around)
        });
        let (scratch, outcome) = (&mut work.scratch, &mut work.outcome);
        body.rules
            .tick(body.motion, intent, around, scratch, outcome);
        if let Some(events) = granted {
            outcome.events.splice(..0, events);
        }
        work.events.clear();
        if !body.motion.triggers.is_empty() || body.respawn.is_some() {
            self.answer(state, body, around, work);
        }
    }

    fn answer(
        &self,
        state: &mut LevelState,
        body: &mut Body,
        around: Surroundings,
        work: &mut Workspace,
    ) {
        if body.motion.mode == Mode::Dead {
            if let Some(place) = body.respawn.as_mut().and_then(|own| own.lie(around.dt)) {
                body.requests.fate = Some(Fate::Revived);
                body.requests.teleport_to(place);
            }
            return;
        }
        self.triggers.pull(state, body, around, work);
        let is_crushed = body.respawn.is_some() && work.outcome.events.contains(&Event::Crushed);
        let fall_limit = body.respawn.as_mut().map_or(f64::MIN, |respawn| {
            respawn.memory.time_dead = 0.0;
            respawn.lowest_height()
        });
        if is_crushed || is_deadly(body.rules, body.motion, around.world, fall_limit) {
            body.requests.fate = Some(Fate::Killed);
        }
    }
}
