//! What is tried along a wall, a ladder, a spring, or a move that holds the body.

use super::scout::Scout;
use crate::{
    math::yaw_of,
    plan::simulator::{Fate, Run, Stance, Steer},
    rules::Intent,
};

/// A hold is taken to be crossed at least this fast, in metres a second.
const SLOWEST_HOLD: f64 = 0.25;

impl Scout<'_, '_> {
    /// The stick as a body has it that faces its hold.
    pub(super) fn facing_hold(&self, run: &Run, [right, up]: [f32; 2]) -> Intent {
        let yaw = yaw_of(-run.motion.facing).to_degrees().round() as f32;
        Intent::moving(right, up).with_camera_yaw(yaw * f32::from(!self.simulator.is_2d()))
    }

    /// The stick pushed each of `count` ways, and not at all.
    pub(super) fn sticks(&self, run: &Run, count: u32) -> Vec<Intent> {
        let headings = self.simulator.headings(count);
        let all_round = headings.map(|way| self.simulator.toward(way, 1.0, Intent::default()));
        all_round.chain([self.facing_hold(run, [0.0; 2])]).collect()
    }

    /// Goes each way along a hold, with each of its buttons.
    pub(super) fn climb_about(&mut self, run: &Run, stance: Stance) {
        let own: &[_] = match stance {
            Stance::OnWall => &[[0.0, 1.0], [1.0, 0.0], [-1.0, 0.0], [0.0, -1.0]],
            Stance::InMove(_) if !self.simulator.is_2d() => &[],
            _ => &[[0.0, 1.0], [0.0, -1.0]],
        };
        let mut is_stopped = false;
        for stick in own {
            is_stopped |= !self.go_along(run, stance, self.facing_hold(run, *stick));
        }
        if stance == Stance::OnWall && is_stopped {
            for stick in [[1.0, 1.0], [-1.0, 1.0]] {
                self.go_along(run, stance, self.facing_hold(run, stick));
            }
        }
        let Stance::InMove(id) = stance else {
            return;
        };
        let info = self.simulator.rules.moves.info(id);
        let buttons = info.map_or(&[][..], |info| info.buttons);
        for stick in self.sticks(run, 4) {
            let is_free = self.go_along(run, stance, stick);
            // Where the stick alone gets on, a button is tried with no stick.
            for button in buttons
                .iter()
                .filter(|_| !is_free || stick.stick == Intent::default().stick)
            {
                self.go_along(
                    run,
                    stance,
                    stick.with_button(button.name, true).with_press(button.name),
                );
            }
        }
    }

    /// Comes down a place further each way, or beside the spring.
    pub(super) fn bounce_about(&mut self, run: &Run) {
        let (mut run, spacing) = (
            run.clone(),
            self.simulator.scale.cell * Stance::Bouncing.coarseness(),
        );
        self.simulator.mark_take_off(&mut run);
        for way in self.simulator.headings(4) {
            let aim = self.simulator.spot_beside(&run, way * spacing);
            self.fly_once(run.clone(), Steer::Home(aim, Intent::default()));
        }
    }

    /// Holds an intent until the body is in the next cell, is stopped, or leaves its hold. True for the first.
    fn go_along(&mut self, start: &Run, stance: Stance, mut intent: Intent) -> bool {
        let (mut run, cell) = (
            start.clone(),
            self.simulator.scale.cell * stance.coarseness(),
        );
        // A swimmer who has come into a corner must first lose the speed that took it there.
        let is_shut_in = matches!(stance, Stance::InMove(_)) && self.found.arrivals.is_empty();
        let (first, patience) = (
            self.origin.spot.at_start,
            self.simulator.ticks_in(if is_shut_in { 0.5 } else { 0.15 }),
        );
        let (mut checked, mut has_crossed) = (first, false);
        for tick in 1..=self.simulator.ticks_in(cell / SLOWEST_HOLD) {
            let fate = self.simulator.tick(&mut run, intent);
            intent = intent.without_presses();
            if fate != Fate::Alive {
                self.note_loss(&run, fate == Fate::Dead);
                return false;
            }
            match self.simulator.stance_of(&run.motion) {
                None => {
                    self.fly_once(run, Steer::Hold(intent));
                    return false;
                }
                Some(now) if now != stance => break,
                Some(_) => {}
            }
            let at = self.simulator.spot_of(&run).at_start;
            let is_stopped = tick % patience == 0
                && std::mem::replace(&mut checked, at).distance(at) < 0.02 * cell;
            let offset = run.motion.tilt.to_own(at - first);
            has_crossed = offset.abs().max_element() > cell;
            if is_stopped || has_crossed {
                break;
            }
        }
        self.note_landing(run);
        has_crossed
    }
}
