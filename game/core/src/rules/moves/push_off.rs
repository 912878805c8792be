//! Jumping away from a wall or a ladder.

use crate::{
    math::{horizontal, Vec3},
    rules::Tick,
    tolerance::FASTEST_MOVE,
};

#[derive(Clone, Copy, Debug)]
pub struct PushOff {
    speed: f64,
    lift: f64,
    regrab_delay: f64,
}

impl PushOff {
    #[inline]
    pub fn new(speed: f64, lift: f64, regrab_delay: f64) -> Self {
        Self {
            speed,
            lift,
            regrab_delay,
        }
    }

    /// Jumps away from a surface with this normal.
    pub(super) fn jump(&self, tick: &mut Tick, normal: Vec3) {
        let away = horizontal(normal).normalize_or_zero();
        self.leave(tick, away * self.speed + tick.up() * self.lift);
    }

    pub(super) fn leave(&self, tick: &mut Tick, velocity: Vec3) {
        tick.jump_off(
            velocity.clamp_length_max(FASTEST_MOVE - 1.0),
            self.regrab_delay,
        );
    }
}
