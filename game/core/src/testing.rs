//! Seeded random values for the property tests.

use crate::math::{Pose, Quat, Vec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Runs `case` once for each seed, and names the seed if it panics.
    pub fn each(count: u64, mut case: impl FnMut(&mut Self)) {
        for seed in 0..count {
            let mut dice = Self(ChaCha8Rng::seed_from_u64(seed));
            let outcome =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| case(&mut dice)));
            assert!(outcome.is_ok(), "with seed {seed}");
        }
    }

    pub fn number(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn point(&mut self, reach: f64) -> Vec3 {
        Vec3::from_array([0; 3].map(|_| self.number(-reach, reach)))
    }

    pub fn direction(&mut self) -> Vec3 {
        self.point(1.0).normalize_or(Vec3::Y)
    }

    /// Often upright, as in a real level.
    pub fn pose(&mut self, reach: f64) -> Pose {
        let turn = self.point(3.0) * [Vec3::ONE, Vec3::Y, Vec3::ZERO][self.below(3)];
        Pose::from_parts(self.point(reach), Quat::from_scaled_axis(turn))
    }
}
