//! Jumps with no aim: each kind, each way. They find what geometry gives no hint of.

use super::{findings::Look, flights::AirTries, scout::Scout};
use crate::{
    math::Vec3,
    plan::simulator::{Fate, Run, Stance, Steer, Walk, WalkEnd},
    rules::Intent,
};

/// The headings of a close look.
const FINE_HEADINGS: u32 = 24;
/// What is held against a jump after the edge, in seconds.
pub(super) const COST_OF_A_LATE_JUMP: f64 = 5.0;

impl Scout<'_, '_> {
    /// Tries all that it knows from a body.
    pub(super) fn fan_out(&mut self, run: &Run, stance: Stance) {
        let is_close = self.look == Look::Close;
        let mut tries = AirTries::default();
        (tries.may_kick, tries.may_duck) = (true, is_close && self.repertoire.duck.is_some());
        // A feat goes without an aim only to get higher.
        tries.deepest = (self.look == Look::Feat).then_some(self.simulator.rules.hull.height);
        let mut marked = run.clone();
        self.simulator.mark_take_off(&mut marked);
        let changes = self.usual_changes();
        match stance {
            Stance::Standing => self.fan_from_ground(run, &mut tries),
            Stance::Bouncing | Stance::Adrift => {
                for stick in self.sticks(run, if is_close { 16 } else { 8 }) {
                    tries.add(marked.clone(), Steer::Hold(stick), changes);
                    tries.add_move(marked.clone(), Steer::Hold(stick).pressing("jump"), changes);
                }
            }
            _ => {
                let down = self
                    .simulator
                    .is_2d()
                    .then(|| self.facing_hold(run, [0.0, -1.0]));
                for stick in self.sticks(run, 8).into_iter().chain(down) {
                    tries.add(marked.clone(), Steer::Hold(stick).pressing("jump"), changes);
                }
            }
        }
        self.fly_all(&mut tries, |_| false);
    }

    fn fan_from_ground(&mut self, start: &Run, tries: &mut AirTries) {
        let (is_close, cell) = (self.look == Look::Close, self.simulator.scale.cell);
        let count = if is_close { FINE_HEADINGS } else { 8 };
        for (index, way) in (0..).zip(self.simulator.headings(count)) {
            let walk = Walk::to(self.simulator.spot_beside(start, way * (1.5 * cell)));
            let mut run = start.clone();
            match self.simulator.walk(&mut run, walk) {
                // A move such as a grappling hook may start anywhere.
                WalkEnd::Arrived if is_close && (index % 3 == 0 || self.simulator.is_2d()) => {
                    let stick = self.simulator.toward(way, 1.0, Intent::default());
                    let mut run = start.clone();
                    self.simulator.mark_take_off(&mut run);
                    self.add_actions(&run, stick, tries);
                    tries.add(run, Steer::Hold(stick).pressing("jump"), 1);
                    continue;
                }
                WalkEnd::Arrived => continue,
                end => {
                    // From further back it rises clear of a hurdle.
                    let (mut early, stick) = (
                        start.clone(),
                        self.simulator.toward(way, 1.0, Intent::default()),
                    );
                    self.simulator.mark_take_off(&mut early);
                    tries.add(early, Steer::Hold(stick).pressing("jump"), 0);
                    self.take_off(run, end, tries);
                }
            }
            for button in &self.repertoire.modifiers {
                let (mut run, buttons) =
                    (start.clone(), Intent::default().with_button(button, true));
                let end = self.simulator.walk(&mut run, Walk { buttons, ..walk });
                if run.feet().distance(start.feet()) > 0.25 * cell {
                    self.note_landing(run.clone());
                }
                match end {
                    WalkEnd::Brink(_) => self.take_off(run, end, tries),
                    // It may fit through a hole in the wall, and needs no change in the air for that.
                    WalkEnd::Blocked(_) if is_close => {
                        self.simulator.mark_take_off(&mut run);
                        let jump = Steer::Hold(run.last_intent()).pressing("jump");
                        tries.add(run, jump, 0);
                    }
                    _ => {}
                }
            }
        }
    }

    /// Each way of going on from where a walk has been stopped.
    fn take_off(&mut self, mut run: Run, end: WalkEnd, tries: &mut AirTries) {
        self.simulator.mark_take_off(&mut run);
        let stick = match end {
            WalkEnd::Brink(stick) => stick,
            _ => run.last_intent(),
        };
        let (steer, changes, mut next) = (Steer::Hold(stick), self.usual_changes(), run.clone());
        let is_edge =
            self.simulator.tick(&mut next, stick) == Fate::Alive && next.motion.mode.is_airborne();
        if matches!(end, WalkEnd::Brink(_)) {
            tries.add(run.clone(), steer, changes);
        }
        tries.add(run.clone(), steer.pressing("jump"), changes);
        if self.look == Look::Close {
            tries.add(
                run.clone(),
                steer.map(|intent| intent.with_press("jump")),
                changes,
            );
        }
        if is_edge {
            if let Some(late) = self.simulator.run_past_edge(&run, stick) {
                let penalty = COST_OF_A_LATE_JUMP;
                tries.add(Run { penalty, ..late }, steer.pressing("jump"), changes);
            }
        } else if self.look == Look::Close {
            if let Some(risen) = self.rise(&run, 0.8 * self.simulator.scale.jump_height) {
                tries.add(risen, Steer::Hold(stick.with_jump(true)), 1);
            }
        }
        self.add_actions(&run, stick, tries);
    }

    pub(super) fn add_actions(&self, run: &Run, stick: Intent, tries: &mut AirTries) {
        for steer in self.actions(Steer::Hold(stick)) {
            tries.add_move(run.clone(), steer, self.usual_changes());
        }
    }

    /// Jumps straight up, until the feet have risen by `height` or rise no more.
    pub(super) fn rise(&mut self, start: &Run, height: f64) -> Option<Run> {
        let (mut run, frame) = (start.clone(), self.simulator.frame_of(start));
        let mut rising = start.idle_intent().with_jump(true).with_press("jump");
        self.simulator.mark_take_off(&mut run);
        for _ in 0..self.simulator.ticks_in(10.0) {
            self.simulator.hold(&mut run, rising, 1).then_some(())?;
            rising = rising.without_presses();
            if frame.offset_to(run.feet()).y >= height || run.motion.momentum.y <= 0.0 {
                break;
            }
        }
        Some(run)
    }

    /// How readily a jump along `way` takes a body into another gravity: from 1 if half of one does,
    /// down to a half. None if none does.
    pub(super) fn pull_along(&self, run: &Run, way: Vec3) -> Option<f64> {
        let (frame, scale) = (self.simulator.frame_of(run), self.simulator.scale);
        let distance = self.repertoire.air_speed * scale.jump_time;
        let is_other = |[across, up]: [f64; 2]| {
            let point =
                frame.point_at(way * (across * distance) + Vec3::Y * (up * scale.jump_height));
            let tilt = frame.tilt_at(point);
            let field = self.simulator.field_at(point, tilt, run.clock.now);
            let up = field.and_then(|field| field.up_at(point));
            up.unwrap_or(self.simulator.rules.up).dot(tilt.up()) < 0.94
        };
        let arc = [
            ([0.15, 0.5], 1.0),
            ([0.25, 0.75], 0.8),
            ([0.5, 1.0], 0.6),
            ([1.0, 0.0], 0.5),
        ];
        arc.into_iter()
            .find(|(point, _)| is_other(*point))
            .map(|(_, pull)| pull)
    }
}
