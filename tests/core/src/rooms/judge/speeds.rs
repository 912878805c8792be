//! How far a body may have moved in a tick.

use super::{Judge, Moment, Script, Verdict};
use surefoot_core::rules::MovementState;

impl Judge {
    /// The speed of the fastest surface that may have touched the body in this tick.
    pub(super) fn fastest_near(&self, before: &Moment, depths: &[f64]) -> f64 {
        let now = self.now();
        let moved = (now.feet - before.feet).norm();
        let poses = before.poses.iter().zip(&now.poses);
        let solids = self.solids().iter().zip(poses).zip(depths);
        let near = solids.filter_map(|((solid, (from, to)), depth)| {
            let turn = (to.rotation.coords - from.rotation.coords).norm().min(2.0) * 2.0;
            let swing = if turn > 0.0 {
                turn * solid.reach()
            } else {
                0.0
            };
            let travel = (to.translation.vector - from.translation.vector).norm() + swing;
            (*depth > -0.1 - travel - moved).then_some(travel / self.dt)
        });
        let is_on_ladder = [before.state, now.state].contains(&MovementState::Ladder);
        near.fold(if is_on_ladder { self.ladder_speed } else { 0.0 }, f64::max)
    }

    /// The speed that a move, a belt or a spring may add in this tick: sideways, and upright.
    fn added_speeds(&self, before: &Moment) -> [f64; 2] {
        let by_move = |state| match state {
            MovementState::Dashing => self.allowed.dash_speed,
            MovementState::Swimming => self.allowed.swim_speed,
            MovementState::Hanging => self.allowed.hang_speed,
            MovementState::Vaulting => self.allowed.vault_speed,
            MovementState::WallRunning => self.allowed.wall_run_speed,
            _ => 0.0,
        };
        let by_move = f64::max(by_move(before.state), by_move(self.now().state));
        let [now, then] = self.surfaces;
        let bounce = now.bounce.max(then.bounce);
        // A steep overhang turns up to half of a bounce sideways.
        [
            by_move + now.belt_speed.max(then.belt_speed) + 0.5 * bounce,
            by_move + bounce,
        ]
    }

    /// The most that the body's height may have changed by, as it moved this far `sideways`.
    fn most_upright(&self, before: &Moment, sideways: f64, near_speed: f64) -> f64 {
        let now = self.now();
        let was_or_is = |states: &[MovementState]| {
            states.contains(&before.state) || states.contains(&now.state)
        };
        let own = if was_or_is(&[MovementState::Mantling]) {
            16.0
        } else if was_or_is(&[MovementState::Climbing, MovementState::Ladder]) {
            4.0
        } else {
            0.0
        };
        let own = own + self.added_speeds(before)[1];
        let is_flying = !matches!(before.state, MovementState::Grounded);
        let may_jump = self.script == Script::Controller2D
            || self
                .last_moments(0.25)
                .iter()
                .any(|then| then.intent.jump_held || then.intent.jump_pressed);
        let speed = if is_flying {
            before.velocity.y.abs()
        } else {
            0.0
        };
        let speed = speed.max(if may_jump { self.jump_speed } else { 0.0 });
        // A steep surface turns up to half of a sideways speed up or down.
        let turned = if now.state == MovementState::Grounded && !is_flying {
            0.0
        } else {
            0.5 * self.own_speed
        };
        let by_speed = (speed + turned + self.gravity * self.dt + own + 9.0 * near_speed) * self.dt;
        // Ground lifts it by its slope, and by a step for each 10 cm, the shortest tread.
        let steps = if was_or_is(&[
            MovementState::Grounded,
            MovementState::Sliding,
            MovementState::GroundSliding,
            MovementState::Dashing,
            MovementState::Swimming,
        ]) {
            (sideways / 0.1).floor() + 1.0
        } else {
            0.0
        };
        by_speed + sideways * self.grade + steps * self.step_height + 0.03
    }

    pub(super) fn keeps_to_its_speed(&self, before: &Moment, near_speed: f64) -> Verdict {
        let now = self.now();
        // A closing wedge ejects a body faster than it closes, and a mantle has a speed of its own.
        let is_mantling = [before.state, now.state].contains(&MovementState::Mantling);
        let pace = if is_mantling { 16.0 } else { self.own_speed };
        // The stick may have been holding a slide back.
        let pace = pace
            * if now.intent == before.intent {
                1.0
            } else {
                2.0
            };
        // A steep overhang turns up to half of a jump's first tick sideways.
        let is_take_off = now.state == MovementState::Jumping && now.velocity.y > before.velocity.y;
        let pace = pace
            + if is_take_off {
                0.5 * now.velocity.y
            } else {
                0.0
            };
        let speed = before.velocity.norm() + pace + self.added_speeds(before)[0] + 9.0 * near_speed;
        let corner_nudge = if self.oracle.is_2d { 0.22 } else { 0.0 };
        let most_sideways = speed * self.dt + corner_nudge + 0.02;
        let moved = now.feet - before.feet;
        let most_upright = self.most_upright(before, moved.xz().norm(), near_speed);
        if moved.xz().norm() > most_sideways || moved.y.abs() > most_upright {
            return Err(format!("moved by {:.3?}", moved.as_slice()));
        }
        Ok(())
    }
}
