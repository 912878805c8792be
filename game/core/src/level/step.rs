//! One tick of a body in a level, top to bottom.

use super::{
    is_deadly, Body, Effect, Fate, LevelState, Mechanisms, Switch, Triggers, Workspace, AS_DECLARED,
};
use crate::{
    math::Vec3,
    rules::{Event, Intent, Mode, Surroundings},
    world::{Clock, NodeId, World},
};

/// What a level's colliders do, beside being in the way.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub triggers: Triggers,
    pub mechanisms: Mechanisms,
    /// What blocks fall by, in 3D and in 2D, in metres a second squared.
    pub gravity: [Vec3; 2],
}

impl Level {
    /// Brings the level to the end of a new tick, before any body has moved in it. Returns whether
    /// anything has come or gone, or a platform has started or stopped.
    #[inline]
    pub fn begin_tick(
        &mut self,
        state: &mut LevelState,
        world: &mut World,
        clock: Clock,
        work: &mut Workspace,
    ) -> bool {
        let (mechanisms, dt) = (&mut self.mechanisms, clock.now - clock.before);
        state.run_timers(dt);
        let is_outdated = std::mem::take(&mut mechanisms.has_changed);
        if mechanisms.is_empty() && !is_outdated {
            return false;
        }
        mechanisms.age_crumbling(state, dt);
        let has_changed = mechanisms.come_and_go(state, world)
            | mechanisms.drive_platforms(state, world, clock)
            | is_outdated;
        if has_changed {
            mechanisms.show_presence(state, world);
            mechanisms.show_timings(state, world);
        }
        let nearby = &mut work.scratch.nearby;
        mechanisms.move_blocks(&self.triggers, state, world, (clock, self.gravity), nearby);
        has_changed
    }

    /// Whether where a body can go may depend on what it has done.
    pub fn has_logic(&self) -> bool {
        let mut effects = self.triggers.iter().map(|(_, trigger)| &trigger.effect);
        !self.mechanisms.is_empty()
            || effects.any(|effect| {
                matches!(
                    effect,
                    Effect::Switch(_) | Effect::Teleporter(_) | Effect::Exit
                )
            })
    }

    /// Each with its owner, in no order.
    pub fn switches(&self) -> impl Iterator<Item = (NodeId, &Switch)> {
        self.triggers
            .iter()
            .filter_map(|(_, trigger)| match &trigger.effect {
                Effect::Switch(switch) => Some((trigger.owner, &**switch)),
                _ => None,
            })
    }

    /// Whether a switch only stands for what a game's own script says that it does.
    pub fn has_declared_effects(&self) -> bool {
        let mut clauses = self.switches().flat_map(|(_, switch)| &switch.needs.0);
        clauses.any(|clause| clause.flag == AS_DECLARED)
    }

    /// Makes a world as a state has it.
    pub fn show(&self, state: &LevelState, world: &mut World) {
        self.mechanisms.show_presence(state, world);
        self.mechanisms.show_timings(state, world);
        self.mechanisms.show_blocks(state, world);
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
        let has_mechanisms = !self.mechanisms.is_empty();
        work.has_changed_state =
            (has_mechanisms || !state.locked.is_empty()) && self.mechanisms.lock_moves(state, body);
        let (scratch, outcome) = (&mut work.scratch, &mut work.outcome);
        body.rules
            .tick(body.motion, intent, around, scratch, outcome);
        if let Some(events) = granted {
            outcome.events.splice(..0, events);
        }
        work.events.clear();
        if has_mechanisms {
            work.has_changed_state |= self.mechanisms.feel(state, body, around)
                | (self.mechanisms).push_blocks(state, body, (intent, outcome), around.world);
        }
        if !body.motion.triggers.is_empty() || body.respawn.is_some() {
            self.answer(state, (body, intent), around, work);
        }
        body.requests.errand = NodeId::NONE;
        body.requests.is_sent &= body.requests.teleport.is_some();
    }

    fn answer(
        &self,
        state: &mut LevelState,
        (body, intent): (&mut Body, &Intent),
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
        self.triggers.pull(state, (body, intent), around, work);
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
