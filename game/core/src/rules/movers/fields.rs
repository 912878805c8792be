//! What all movers are tuned by.

use crate::{math::limited, motor::Footing};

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
    pub fn new(slope_limit: f32, step_height: f32, corner_nudge: f32) -> Self {
        Self {
            slope_limit: limited(slope_limit, 0.0, 89.0),
            step_height: limited(step_height, 0.0, 10.0),
            corner_nudge: limited(corner_nudge, 0.0, 2.0),
        }
    }

    #[inline]
    pub fn footing(&self) -> Footing {
        Footing::new(self.slope_limit, self.step_height, self.corner_nudge)
    }
}
