//! Pulling up onto a ledge, for any move that asks for it.

use super::{state::Mantle, tick::RawTick, Mode};
use crate::{
    math::{horizontal, Vec3},
    motor::Motor,
    tolerance::{NEAR, ROUNDING_32},
};

/// The share of a mantle's time spent rising; the rest goes forward.
const RISING_SHARE: f64 = 0.65;
/// The share of its time, out of that, spent backing out from under the ledge.
const BACKING_SHARE: f64 = 0.15;
/// How far a body may back out, as shares of its radius.
const BACKINGS: [f64; 5] = [0.1, 0.25, 0.5, 0.75, 1.1];

impl Mantle {
    /// The lean with which the way up to a `ledge` is clear, if there is one.
    pub(super) fn lean_to(motor: &mut Motor, ledge: Vec3) -> Option<f64> {
        let (feet, radius) = (motor.feet, motor.hull.radius);
        let (way, across) = horizontal(ledge - feet).normalize_and_length();
        let up_slope = Some(across - 2.0 * radius).filter(|lean| *lean > NEAR);
        let backings = BACKINGS.map(|share| -share * radius);
        let mut leans = up_slope.into_iter().chain([0.0]).chain(backings);
        leans.find(|lean| {
            let foot = feet + way * lean.min(0.0);
            let top = (feet + way * *lean).with_y(ledge.y);
            motor.is_path_clear(feet, foot)
                && motor.is_path_clear(foot, top)
                && (*lean >= 0.0 || motor.is_path_clear(top, feet.with_y(ledge.y)))
        })
    }

    fn offset_at(&self, progress: f64) -> Vec3 {
        let share = |from: f64, to: f64| ((progress - from) / (to - from)).clamp(0.0, 1.0);
        let backs_out = self.lean < 0.0;
        let rising = share(if backs_out { BACKING_SHARE } else { 0.0 }, RISING_SHARE);
        let risen = rising * rising * (3.0 - 2.0 * rising);
        let leaned = if backs_out {
            share(0.0, BACKING_SHARE)
        } else {
            risen
        };
        let forward = share(RISING_SHARE, 1.0);
        let lean = horizontal(self.travel).normalize_or_zero() * self.lean;
        (self.travel * forward + lean * (leaned - forward)).with_y(self.travel.y * risen)
    }
}

impl RawTick<'_> {
    pub(super) fn go_on_mantling(&mut self, mantle: Mantle, seconds: f64) {
        let progress = (mantle.progress + self.dt / seconds).min(1.0);
        let travel = mantle.offset_at(progress) - mantle.offset_at(mantle.progress);
        let mut legs = [Vec3::Y * travel.y, horizontal(travel)];
        if legs[1].dot(mantle.travel) < 0.0 {
            legs.reverse();
        }
        for leg in legs {
            self.motor.move_and_slide(leg);
        }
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
