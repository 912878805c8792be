//! Under steady input a body neither hangs, creeps, flickers nor shakes.

use super::{Judge, Moment, Script, Verdict};
use crate::oracle::Vector;
use surefoot_core::rules::MovementState;

impl Judge {
    pub(super) fn is_moved_by_ground(&self) -> bool {
        self.surfaces[0].is_ice || self.surfaces[0].belt_speed > 0.0
    }

    pub(super) fn has_settled(&self) -> Verdict {
        let (now, moments) = (self.now(), self.last_moments(0.3));
        let steps: Vec<_> = moments
            .windows(2)
            .map(|pair| pair[1].feet - pair[0].feet)
            .collect();
        let travel: f64 = steps.iter().map(Vector::norm).sum();

        let is_in_air = |then: &Moment| {
            matches!(
                then.state,
                MovementState::Falling | MovementState::Jumping | MovementState::Sliding
            )
        };
        let may_hover = self.script == Script::Controller2D && now.intent.jump_held;
        if travel < 1e-4 && !may_hover && moments.iter().all(is_in_air) {
            return Err("hangs in the air".into());
        }

        let is_at_ease = matches!(
            now.state,
            MovementState::Grounded
                | MovementState::Climbing
                | MovementState::Ladder
                | MovementState::Hanging
        ) && self
            .last_moments(0.85)
            .iter()
            .all(|then| then.state == now.state);
        let is_idle = now.intent.stick.norm() == 0.0 && self.script != Script::RunnerJump;
        if is_idle
            && is_at_ease
            && !(now.state == MovementState::Grounded && self.is_moved_by_ground())
            && travel > 0.002
        {
            return Err(format!("creeps by {travel:.3} m"));
        }

        let changes = self
            .last_moments(0.6)
            .windows(2)
            .filter(|pair| pair[0].state != pair[1].state)
            .count();
        let came = (now.feet - self.last_moments(0.6)[0].feet).norm();
        if changes >= 8 && came < self.oracle.radius {
            return Err(format!("flickers between states {changes} times"));
        }

        let is_reversal =
            |pair: &&[Vector]| pair[0].dot(&pair[1]) < -0.5 * pair[0].norm() * pair[1].norm();
        let reversals = steps.windows(2).filter(is_reversal).count();
        if reversals >= 4 && travel > 0.002 && travel > 3.0 * steps.iter().sum::<Vector>().norm() {
            return Err(format!("shakes through {travel:.3} m"));
        }
        Ok(())
    }
}
