//! One surface near the body.

use crate::{
    math::Vec3,
    tolerance::{SEAM, TOUCH},
    world::PartId,
};

/// A surface near the body.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub part: PartId,
    /// The part's place in the motor's list, during a probe.
    pub(super) index: u32,
    /// On a seam, the place among the probe's contacts of the surface that goes on from it.
    pub(super) surface: u16,
    pub(super) crossed_at: f64,
    /// The distance left before the body rests on it; negative where it is too close.
    pub clearance: f64,
    pub normal: Vec3,
    pub point: Vec3,
    pub on_face: bool,
    pub is_climbable: bool,
}

impl Contact {
    pub fn is_touching(&self) -> bool {
        self.clearance < TOUCH
    }

    /// Whether the two could be on one convex surface, however that is cut up.
    pub(super) fn goes_on_from(&self, other: &Self) -> bool {
        let offset = other.point - self.point;
        self.normal.dot(offset) < SEAM && other.normal.dot(offset) > -SEAM
    }
}
