//! Which moves play in a tick.

use super::{set::Entry, Flow, MoveInfo, MoveKind, Moves, Tick};
use crate::{
    math::{Spring, Vec3},
    rules::{
        move_memory::ActiveMove,
        state::{LadderPhase, OnLadder, RegrabBlock},
        Event, Mode,
    },
};

/// A body whose hold is cancelled grabs nothing for this long, in seconds.
const REGRAB_DELAY: f64 = 0.25;

impl Moves {
    /// Ends what may not go on, and plays the modifiers.
    pub(in crate::rules) fn modify(&self, tick: &mut Tick) {
        if !tick.raw.motion.moves.is_blank() {
            self.end_barred(tick);
        }
        for entry in &self.0 {
            entry.rules.run_every_tick(tick);
        }
        if tick.has_blocked {
            self.end_barred(tick);
        }
        for Entry { info, rules } in self
            .0
            .iter()
            .filter(|entry| entry.info.kind == MoveKind::Modifies)
        {
            let was_on = tick.raw.motion.moves.is_on(info.id);
            let is_on = !tick.raw.motion.moves.is_barred(info.id)
                && (was_on || rules.ask_to_start(tick))
                && rules.run_update(tick) == Flow::Continue;
            if is_on != was_on {
                tick.raw
                    .motion
                    .moves
                    .change(info.id, |record| record.is_on = is_on);
                let name = info.name;
                let event = if is_on {
                    Event::MoveStarted { name }
                } else {
                    Event::MoveEnded { name }
                };
                tick.raw.outcome.events.push(event);
            }
        }
        if let Some((by, _)) = tick.raw.motion.moves.lowered {
            if !tick.raw.motion.moves.is_on(by) {
                tick.asking = by;
                tick.set_height(tick.standing.height);
            }
        }
    }

    fn end_barred(&self, tick: &mut Tick) {
        let memory = &mut tick.raw.motion.moves;
        // A script may have been removed.
        memory
            .records
            .retain(|record| record.is_forbidden || self.info(record.id).is_some());
        let Some(id) = tick.raw.motion.taken_by() else {
            return;
        };
        let is_barred = tick.raw.motion.moves.is_barred(id) || self.info(id).is_none();
        let was_holding = tick.is_holding();
        if is_barred && self.take_body_back(tick) && was_holding {
            tick.raw.motion.regrab_block = RegrabBlock::Delay(REGRAB_DELAY);
        }
    }

    /// False for a climber inside a floor, who must first come out of it.
    fn take_body_back(&self, tick: &mut Tick) -> bool {
        if tick.raw.motor.is_inside_floor() {
            return false;
        }
        self.end_active(tick, Flow::HandBack);
        true
    }

    /// Returns whether a move has made this tick's move.
    pub(in crate::rules) fn take_over(&self, tick: &mut Tick) -> bool {
        if self.finish_climb(tick) {
            return true;
        }
        if self.is_thrown_by_spring(tick) {
            self.end_active(tick, Flow::HandBack);
            return false;
        }
        for Entry { info, rules } in self.takers() {
            if tick.raw.motion.taken_by() != Some(info.id)
                && !self.try_start(info, tick, |tick| rules.ask_to_start(tick))
            {
                continue;
            }
            let was_holding = tick.is_holding();
            tick.has_kept_velocity = false;
            let flow = rules.run_update(tick);
            let is_pulling_up = matches!(tick.raw.motion.mode, Mode::Mantle(_));
            // Taking hold has stopped the run, which starts from rest once the body lets go.
            if !(was_holding || tick.is_holding() || is_pulling_up || tick.has_kept_velocity) {
                show_stick(tick);
            }
            if flow != Flow::Continue || is_pulling_up {
                self.end_active(tick, flow);
            }
            if flow != Flow::HandBack || is_pulling_up {
                return true;
            }
        }
        false
    }

    /// A spring ends a move as an impulse does. One that holds the body, as water does, keeps it.
    #[inline]
    fn is_thrown_by_spring(&self, tick: &Tick) -> bool {
        tick.raw.spring_underfoot().is_some()
            && self
                .active(tick.raw.motion)
                .is_some_and(|active| active.kind == MoveKind::TakesOver)
    }

    /// Goes on with a pull up, or a step off a ladder. Returns whether there is one.
    #[inline]
    fn finish_climb(&self, tick: &mut Tick) -> bool {
        match tick.raw.motion.mode {
            Mode::Mantle(mantle) => {
                tick.raw
                    .go_on_mantling(mantle, mantle.seconds.max(tick.raw.dt));
            }
            Mode::Ladder(OnLadder {
                collider,
                phase: LadderPhase::SteppingOff { left, speed },
            }) => {
                tick.raw.go_on_stepping_off(collider, left, speed);
                if !matches!(tick.raw.motion.mode, Mode::Ladder(_)) {
                    self.announce_end(tick);
                }
            }
            _ => return false,
        }
        true
    }

    /// Offers the moves a body that has run or fallen far in this tick.
    #[inline]
    pub(in crate::rules) fn catch(&self, tick: &mut Tick) {
        let from = tick.came_from;
        if from.distance_squared(tick.feet()) > tick.radius() * tick.radius() {
            self.takers().any(|Entry { info, rules }| {
                self.try_start(info, tick, |tick| rules.ask_to_catch(tick, from))
            });
        }
    }

    /// A cancelled move may start again from the next tick.
    #[inline]
    pub(in crate::rules) fn end_tick(&self, tick: &mut Tick) {
        let memory = &mut tick.raw.motion.moves;
        while let Some(record) = memory.records.iter().find(|record| record.is_cancelled) {
            memory.change(record.id, |record| record.is_cancelled = false);
        }
    }

    fn takers(&self) -> impl Iterator<Item = &Entry> {
        self.0
            .iter()
            .filter(|entry| entry.info.kind != MoveKind::Modifies)
    }

    /// Gives a move the body if it may have it, and `asks` for it.
    #[inline]
    fn try_start(
        &self,
        info: &MoveInfo,
        tick: &mut Tick,
        asks: impl FnOnce(&mut Tick) -> bool,
    ) -> bool {
        let holder = self.active(tick.raw.motion);
        let may_start = !tick.raw.motion.moves.is_barred(info.id)
            && holder.is_none_or(|holder| {
                holder.priority < info.priority && !tick.raw.motor.is_inside_floor()
            });
        tick.has_grabbed = false;
        if !may_start || !asks(tick) {
            return false;
        }
        // In asking, it may have taken a hold of its own.
        if holder.is_some() && !tick.has_grabbed {
            release(tick, Flow::HandBack);
        }
        self.announce_end(tick);
        announce_start(info, tick);
        true
    }

    fn end_active(&self, tick: &mut Tick, flow: Flow) {
        release(tick, flow);
        self.announce_end(tick);
    }

    fn announce_end(&self, tick: &mut Tick) {
        let Some(active) = tick.raw.motion.moves.active.take() else {
            return;
        };
        tick.raw.motion.last_move = Default::default();
        let name = self.info(active.id).map(|info| info.name);
        tick.raw
            .outcome
            .events
            .extend(name.map(|name| Event::MoveEnded { name }));
    }
}

fn announce_start(info: &MoveInfo, tick: &mut Tick) {
    let motion = &mut *tick.raw.motion;
    motion.moves.active = Some(ActiveMove {
        id: info.id,
        state: info.state,
    });
    motion.last_move = Default::default();
    let name = info.name;
    tick.raw.outcome.events.push(Event::MoveStarted { name });
}

/// Lets go of whatever a move that has ended still holds.
fn release(tick: &mut Tick, flow: Flow) {
    if tick.is_holding() {
        tick.leave_floors();
        if flow == Flow::HandBack {
            tick.raw.take_off();
        } else {
            tick.raw.let_go();
        }
    }
}

/// Keeps the run in step with the stick, for the clips and for when the body is handed back.
fn show_stick(tick: &mut Tick) {
    let raw = &mut tick.raw;
    let run = if raw.motor.hull.is_2d {
        raw.wish.stick.x * raw.top_speed
    } else {
        raw.wish.strength
    };
    raw.motion.run = Spring::at(run);
    if !raw.motor.hull.is_2d && raw.wish.strength > 0.0 {
        raw.motion.heading = raw.wish.heading;
    }
    // Ice gets none of a move's speed.
    raw.motion.slip = raw.motion.mode.is_grounded().then_some(Vec3::ZERO);
    // A swimmer who bobs by the button is not shaking.
    if raw.motion.jump.is_just_pressed() {
        raw.motion.last_move = Default::default();
    }
}
