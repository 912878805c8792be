//! Pulling up onto a ledge, for any move that asks for it.

use super::{state::Mantle, tick::RawTick, Mode};
use crate::{
    math::{horizontal, Vec3},
    tolerance::ROUNDING_32,
};

/// The share of a mantle's time spent rising; the rest goes forward.
const RISING_SHARE: f64 = 0.65;

impl Mantle {
    fn offset_at(&self, progress: f64) -> Vec3 {
        let risen = (progress / RISING_SHARE).min(1.0);
        let forward = ((progress - RISING_SHARE) / (1.0 - RISING_SHARE)).max(0.0);
        (self.travel * forward).with_y(self.travel.y * risen * risen * (3.0 - 2.0 * risen))
    }
}

impl RawTick<'_> {
    pub(super) fn go_on_mantling(&mut self, mantle: Mantle, seconds: f64) {
        let progress = (mantle.progress + self.dt / seconds).min(1.0);
        let travel = mantle.offset_at(progress) - mantle.offset_at(mantle.progress);
        self.motor.move_and_slide(Vec3::Y * travel.y);
        self.motor.move_and_slide(horizontal(travel));
        self.motion.mode = Mode::Mantle(Mantle { progress, ..mantle });
        self.turn_toward(
            horizontal(mantle.travel).normalize_or_zero(),
            std::f64::consts::TAU,
        );
        if progress > 1.0 - ROUNDING_32 {
            self.step_onto_ledge();
        }
    }
}
