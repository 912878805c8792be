//! What all movers are tuned by.

use crate::motor::Footing;

/// The fields that a [`Footing`] is worked out from, which is too slow for every tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FootingFields {
    /// In degrees.
    pub slope_limit: f64,
    step_height: f64,
    corner_nudge: f64,
}

impl FootingFields {
    #[inline]
    pub fn new(slope_limit: f64, step_height: f64, corner_nudge: f64) -> Self {
        Self {
            slope_limit,
            step_height,
            corner_nudge,
        }
    }

    #[inline]
    pub fn footing(&self) -> Footing {
        Footing::new(self.slope_limit, self.step_height, self.corner_nudge)
    }
}
