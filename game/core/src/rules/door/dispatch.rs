//! Which moves play in a tick.

use super::{set::Entry, Flow, MoveInfo, MoveKind, Moves, Tick};
use crate::{
    math::{Spring, Vec3},
    rules::{
        move_memory::ActiveMove,
        state::{Mantle, RegrabBlock},
        Event, Mode, MoveId,
    },
};

/// A climber whose move is cancelled grabs nothing for this long, in seconds.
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
        for Entry { info, rules } in self
            .0
            .iter()
            .filter(|entry| entry.info.kind == MoveKind::Modifies)
        {
            let was_on = tick.raw.motion.is_on(info.id);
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
            if !tick.raw.motion.is_on(by) {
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
        if is_barred && self.take_body_back(tick) && id.is_climber() {
            tick.raw.motion.regrab_block = RegrabBlock::Delay(REGRAB_DELAY);
        }
    }

    /// False for a climber inside a floor, who must first come out of it.
    fn take_body_back(&self, tick: &mut Tick) -> bool {
        if tick.raw.motor.is_inside_floor() {
            return false;
        }
        tick.raw.motor.close_floors();
        if tick.raw.motion.taken_by().is_some_and(MoveId::is_climber) {
            tick.raw.take_off();
        }
        self.end_active(tick, Flow::HandBack);
        true
    }

    /// Returns whether a move has made this tick's move.
    pub(in crate::rules) fn take_over(&self, tick: &mut Tick) -> bool {
        if let Mode::Mantle(
            mantle @ Mantle {
                seconds: Some(seconds),
                ..
            },
        ) = tick.raw.motion.mode
        {
            tick.raw.go_on_mantling(mantle, seconds.max(tick.raw.dt));
            return true;
        }
        for Entry { info, rules } in self.takers() {
            if tick.raw.motion.taken_by() != Some(info.id) {
                if !self.may_start(info, tick) || !rules.ask_to_start(tick) {
                    continue;
                }
                self.start(info, tick);
            }
            let flow = rules.run_update(tick);
            let is_pulling_up = matches!(tick.raw.motion.mode, Mode::Mantle(_));
            if !info.id.is_climber() {
                show_stick(tick);
                if flow != Flow::Continue || is_pulling_up {
                    self.end_active(tick, flow);
                }
            }
            if flow != Flow::HandBack || is_pulling_up {
                return true;
            }
        }
        false
    }

    /// Offers the moves a body that has run or fallen `from` a place in this tick.
    pub(in crate::rules) fn catch(&self, tick: &mut Tick, from: Vec3) {
        for Entry { info, rules } in self.takers() {
            if self.may_start(info, tick) && rules.ask_to_catch(tick, from) {
                return self.start(info, tick);
            }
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

    #[inline]
    fn may_start(&self, info: &MoveInfo, tick: &mut Tick) -> bool {
        !tick.raw.motion.moves.is_barred(info.id)
            && self.active(tick.raw.motion).is_none_or(|active| {
                active.priority < info.priority && !tick.raw.motor.is_inside_floor()
            })
    }

    fn start(&self, info: &MoveInfo, tick: &mut Tick) {
        if info.id.is_climber() {
            return self.end_active(tick, Flow::Done);
        }
        if tick.raw.motion.taken_by().is_some() {
            self.take_body_back(tick);
        }
        let motion = &mut *tick.raw.motion;
        motion.moves.active = Some(ActiveMove {
            id: info.id,
            state: info.state,
        });
        motion.last_move = Default::default();
        tick.raw
            .outcome
            .events
            .push(Event::MoveStarted { name: info.name });
    }

    fn end_active(&self, tick: &mut Tick, flow: Flow) {
        let Some(active) = tick.raw.motion.moves.active.take() else {
            return;
        };
        match (tick.raw.motion.mode, flow) {
            (Mode::Hold(_), Flow::HandBack) => tick.raw.take_off(),
            (Mode::Hold(_), _) => tick.raw.let_go(),
            _ => {}
        }
        tick.raw.motion.last_move = Default::default();
        let name = self.info(active.id).map(|info| info.name);
        tick.raw
            .outcome
            .events
            .extend(name.map(|name| Event::MoveEnded { name }));
    }
}

/// Keeps the run in step with the stick, for the clips and for when the body is handed back.
fn show_stick(tick: &mut Tick) {
    let raw = &mut tick.raw;
    let is_holding = matches!(raw.motion.mode, Mode::Hold(_) | Mode::Mantle(_));
    let run = if raw.motor.hull.is_2d {
        raw.wish.stick.x * raw.top_speed
    } else {
        raw.wish.strength
    };
    raw.motion.run = Spring::at(if is_holding { 0.0 } else { run });
    if !raw.motor.hull.is_2d && raw.wish.strength > 0.0 {
        raw.motion.heading = raw.wish.direction / raw.wish.strength;
    }
    // Ice gets none of a move's speed.
    raw.motion.slip = raw.motion.mode.is_grounded().then_some(Vec3::ZERO);
    // A swimmer who bobs by the button is not shaking.
    if raw.motion.jump.is_just_pressed() {
        raw.motion.last_move = Default::default();
    }
}
