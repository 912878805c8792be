//! One foot in one frame, once it lies as the ground does.

use super::{holds::sole_frame, Limb, RIM};
use crate::math::{horizontal, Vec3};

/// A place on a sole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Touch {
    Rim(usize),
    /// A share of the way from one point of the rim to another.
    Between(usize, usize, f64),
}

impl Default for Touch {
    fn default() -> Self {
        Self::Rim(0)
    }
}

/// What a foot may bear on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Underside {
    pub rim: [Vec3; RIM],
    /// The level direction that it points in.
    pub ahead: Vec3,
}

impl Underside {
    pub fn of(leg: &Limb) -> Self {
        Self {
            rim: leg.rim,
            // Its side stays level however far it rolls.
            ahead: horizontal(sole_frame(leg).x_axis.cross(Vec3::Y)).normalize_or_zero(),
        }
    }

    pub fn at(&self, touch: Touch) -> Vec3 {
        match touch {
            Touch::Between(from, to, share) => self.rim[from].lerp(self.rim[to], share),
            Touch::Rim(index) => self.rim[index],
        }
    }

    #[must_use]
    pub fn moved(&self, offset: Vec3) -> Self {
        Self {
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

    /// The corners of its print, with a share of its length to spare all round.
    pub fn outline(&self, spare: f64) -> [Vec3; 4] {
        let ([back, front], ahead) = (self.print, self.underside.ahead);
        let spare = spare * back.distance(front);
        let side = ahead.cross(Vec3::Y);
        let reach = |from: Vec3, way: Vec3| {
            let rim = self.underside.rim.iter();
            way * (rim.fold(0.0, |most, it| f64::max(most, (*it - from).dot(way))) + spare)
        };
        let [left, right] = [-side, side].map(|way| reach(back, way));
        let [back, front] = [back + reach(back, -ahead), front + reach(front, ahead)];
        [back + left, back + right, front + left, front + right]
    }
}
