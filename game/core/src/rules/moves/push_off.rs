//! What walls and ladders share: facing what is climbed, and jumping away from it.

use crate::{
    math::{horizontal, limited, Vec3},
    rules::{state::RegrabBlock, tick::RawTick},
};

#[derive(Clone, Copy, Debug)]
pub struct PushOff {
    speed: f64,
    lift: f64,
    regrab_delay: f64,
}

impl PushOff {
    #[inline]
    pub fn new(speed: f32, lift: f32, regrab_delay: f32) -> Self {
        Self {
            speed: limited(speed, 0.0, 1e3),
            lift: limited(lift, 0.0, 1e3),
            regrab_delay: limited(regrab_delay, 0.0, 10.0),
        }
    }

    /// Jumps away from a surface with this normal.
    pub(super) fn jump(&self, tick: &mut RawTick, normal: Vec3) {
        self.leave(
            tick,
            (horizontal(normal).normalize_or_zero() * self.speed).with_y(self.lift),
        );
    }

    pub(super) fn leave(&self, tick: &mut RawTick, velocity: Vec3) {
        tick.motion.momentum = velocity;
        tick.jump(velocity.y);
        tick.motion.regrab_block = RegrabBlock::Delay(self.regrab_delay);
    }
}

impl RawTick<'_> {
    pub(super) fn face_wall(&mut self, normal: Vec3) {
        self.turn_toward(-horizontal(normal).normalize_or_zero(), self.turn_rate);
    }
}
