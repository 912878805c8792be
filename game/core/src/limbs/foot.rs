//! One foot in one frame, once it lies as the ground does.

use super::{holds::sole_frame, Limb, RIM};
use crate::math::{horizontal, Vec3};

/// A place on a sole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Touch {
    /// A share of the way from the heel to the ball.
    Along(f64),
    Rim(usize),
}

impl Default for Touch {
    fn default() -> Self {
        BALL
    }
}

pub(super) const HEEL: Touch = Touch::Along(0.0);
pub(super) const BALL: Touch = Touch::Along(1.0);

/// What a foot may bear on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Underside {
    ends: [Vec3; 2],
    pub rim: [Vec3; RIM],
    /// The level direction that it points in.
    pub ahead: Vec3,
}

impl Underside {
    pub fn of(leg: &Limb) -> Self {
        Self {
            ends: [leg.touches[0], leg.touches[1]],
            rim: leg.rim,
            // Its side stays level however far it rolls.
            ahead: horizontal(sole_frame(leg).x_axis.cross(Vec3::Y)).normalize_or_zero(),
        }
    }

    pub fn at(&self, touch: Touch) -> Vec3 {
        match touch {
            Touch::Along(share) => self.ends[0].lerp(self.ends[1], share),
            Touch::Rim(index) => self.rim[index],
        }
    }

    #[must_use]
    pub fn moved(&self, offset: Vec3) -> Self {
        Self {
            ends: self.ends.map(|point| point + offset),
            rim: self.rim.map(|point| point + offset),
            ahead: self.ahead,
        }
    }
}

impl Limb {
    /// The height of its sole's lowest point.
    pub(super) fn lowest(&self) -> f64 {
        let points = self.touches[..2].iter().chain(&self.rim);
        points.map(|point| point.y).fold(f64::MAX, f64::min)
    }
}

pub(super) struct Foot {
    pub ankle: Vec3,
    pub underside: Underside,
    /// Its heel and its tip if it were to lie flat where it is, as it soon will or lately did.
    pub print: [Vec3; 2],
    /// How far it is to be over the ground, in metres, and the least that it may be.
    pub clearance: f64,
    pub least_clearance: f64,
    /// From 1 when planted to 0 in the air.
    pub weight: f64,
    /// The leg's.
    pub length: f64,
}

impl Foot {
    /// `placed` is a leg whose foot has been put in place.
    pub fn of(placed: &Limb, length: f64, weight: f64, clearances: [f64; 2]) -> Self {
        let [heel, ball, tip] = placed.touches;
        let (to_ball, to_tip) = (heel.distance(ball), heel.distance(tip));
        let underside = Underside::of(placed);
        let ahead = underside.ahead;
        let back = if heel.y < ball.y {
            heel
        } else {
            ball - ahead * to_ball
        };
        Self {
            ankle: placed.end,
            underside,
            print: [back, back + ahead * to_tip],
            clearance: clearances[0],
            least_clearance: clearances[1],
            weight,
            length,
        }
    }
}
