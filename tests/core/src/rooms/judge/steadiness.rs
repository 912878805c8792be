//! Under steady input a body neither sticks, creeps nor shakes.

use super::{Judge, Moment, Script, Verdict};
use crate::oracle::{vector_of, Vector};
use nalgebra::UnitQuaternion;
use surefoot_core::rules::MovementState;

/// A body keeps 5 mm from what it touches, give or take, so a way with less is not open to it.
const LEAST_GAP: f64 = 0.0048;

impl Judge {
    /// A standing body must go where half a metre is clear: straight on or, over level ground, along
    /// what is in its way.
    pub(super) fn takes_a_way_out(&self) -> Verdict {
        let now = self.now();
        let stick = now.intent.stick.cast::<f64>();
        let way = if self.oracle.is_2d {
            Vector::x() * stick.x
        } else {
            let yaw = f64::from(now.intent.camera_yaw).to_radians();
            UnitQuaternion::new(Vector::y() * yaw) * vector_of([stick.x, 0.0, -stick.y])
        };
        let has_stayed = |then: &Moment| {
            then.state == MovementState::Grounded && (then.feet - now.feet).norm() < 0.005
        };
        let is_clear_at = |degrees: i32, index: u32| {
            let turn = UnitQuaternion::new(Vector::y() * f64::from(degrees).to_radians());
            let feet = now.feet + turn * way.normalize() * 0.02 * f64::from(index);
            let mut solids = self.solids().iter().zip(&now.poses);
            let is_level =
                |(solid, pose)| self.oracle.depth(solid, pose, feet - Vector::y() * 0.02) > 0.01;
            (degrees == 0 || solids.clone().any(is_level))
                && solids.all(|(solid, pose)| self.oracle.depth(solid, pose, feet) < -LEAST_GAP)
        };
        // A belt may undo its walk, and ice be slow to let it start.
        let is_sent =
            self.script != Script::RunnerJump && !self.is_moved_by_ground() && way.norm() > 0.3;
        let is_clear = |degrees| (1..=25).all(|index| is_clear_at(degrees, index));
        let widest = if self.oracle.is_2d { 0 } else { 60 };
        if is_sent
            && self.last_moments(0.3).iter().all(has_stayed)
            && (-widest..=widest).step_by(5).any(is_clear)
        {
            return Err("stuck with a way out".into());
        }
        Ok(())
    }

    fn is_moved_by_ground(&self) -> bool {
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
