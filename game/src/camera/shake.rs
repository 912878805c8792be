//! A jolt of the view that dies away.

use surefoot_core::math::{limited, Vec3};

/// Radians a second on each axis: about ten cycles, and never in step.
const RATES: Vec3 = Vec3::new(67.0, 53.0, 41.0);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shake {
    strength: f64,
    seconds: f64,
    left: f64,
}

impl Shake {
    /// A weaker one does not cut a stronger one short.
    pub fn start(&mut self, strength: f32, seconds: f32) {
        let (strength, seconds) = (limited(strength, 0.0, 45.0), limited(seconds, 0.0, 60.0));
        if strength >= self.size() {
            *self = Self {
                strength,
                seconds,
                left: seconds,
            };
        }
    }

    fn size(&self) -> f64 {
        self.strength * (self.left / self.seconds.max(f64::EPSILON)).powi(2)
    }

    /// This tick's offset on each axis, in the unit of its strength. None once it is over.
    pub fn advance(&mut self, dt: f64) -> Option<Vec3> {
        self.left = (self.left - dt).max(0.0);
        (self.left > 0.0).then(|| (RATES * (self.seconds - self.left)).map(f64::sin) * self.size())
    }
}
