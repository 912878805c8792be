//! One tick of a body in a level, top to bottom.

use super::{is_deadly, Fate, LevelEvent, LevelState, Requests, Respawn, Trigger};
use crate::{
    motor::Scratch,
    rules::{Event, Intent, Mode, Motion, Outcome, Rules, Surroundings},
    world::NodeId,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// What a level's colliders do, beside being in the way.
#[derive(Clone, Debug, Default)]
pub struct Level {
    triggers: FxHashMap<NodeId, SmallVec<[Trigger; 1]>>,
}

/// A character, as a level has it.
pub struct Body<'a> {
    pub rules: &'a Rules,
    pub motion: &'a mut Motion,
    pub requests: &'a mut Requests,
    /// Without one it stays dead, and neither a fall nor a crush kills it.
    pub respawn: Option<Respawn<'a>>,
    /// Only a player reaches goals and collects.
    pub is_player: bool,
}

/// Room to work in, and what came of the last step.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    pub scratch: Scratch,
    pub outcome: Outcome,
    pub events: Vec<LevelEvent>,
}

impl Level {
    /// Replaces what a sensor does.
    pub fn set_triggers(&mut self, collider: NodeId, triggers: impl IntoIterator<Item = Trigger>) {
        let triggers = SmallVec::from_iter(triggers);
        if triggers.is_empty() {
            self.triggers.remove(&collider);
        } else {
            self.triggers.insert(collider, triggers);
        }
    }

    pub fn triggers_of(&self, collider: NodeId) -> &[Trigger] {
        self.triggers.get(&collider).map_or(&[], |all| all)
    }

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
        self.pull_triggers(state, body, around, work);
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
