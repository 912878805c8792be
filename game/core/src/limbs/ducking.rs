//! Keeps a drawn body out of a roof that its capsule fits under. A clip may stand taller than that,
//! and takes longer to go down.

use super::{limb::Trunk, surroundings::Surroundings, AnimatedPose};
use crate::{
    math::{horizontal, Pose, Quat, Vec3},
    rules::Motion,
};

/// At its lowest, the body bows by so many radians, and its hips are at this share of a leg's length.
const DEEPEST_BOW: f64 = 1.35;
const LOWEST_HIPS: f64 = 0.3;
/// It starts to duck for a roof that it will be under in so many seconds.
const WARNING_TIME: f64 = 0.16;
/// Time constants, in seconds, of going down in good time and of coming up.
const DUCKING_TIME: f64 = 0.05;
const RISING_TIME: f64 = 0.12;
const UNSEEN: f64 = 2e-3;

#[derive(Clone, Debug, Default)]
pub(super) struct Ducking {
    /// From 0 to 1 at its lowest.
    amount: f64,
    /// How far the hips are lowered, in metres, and the turn of the chest.
    pub drop: f64,
    pub bow: Quat,
    pub is_under_roof: bool,
}

impl Ducking {
    pub fn is_needed(&self, motion: &Motion) -> bool {
        self.amount > UNSEEN || motion.moves.is_lowered() || motion.mode.is_airborne()
    }

    /// `body` is how the whole model has been moved so far.
    pub fn advance(&mut self, frame: &AnimatedPose, body: &Pose, around: &mut Surroundings) {
        let trunk = frame.trunk.as_ref();
        let Some(trunk) = trunk.filter(|_| self.is_needed(frame.motion)) else {
            *self = Self::default();
            return;
        };
        let figure = Figure::new(frame, trunk, body);
        let hull = frame.rules.hull_of(frame.motion);
        let highest = figure.top(0.0);
        let (mut here, mut soon) = (None, None);
        if highest > frame.feet.y + hull.height {
            let start = frame.feet.y + 0.75 * hull.height;
            let mut roof_over = |place: Vec3| {
                let hit = around.ray(place.with_y(start), Vec3::Y, highest - start)?;
                Some(hit.point.y)
            };
            let head = body.transform_point(trunk.head);
            let ahead = frame.feet + frame.facing * hull.radius;
            let places = [frame.feet, head, ahead];
            here = places
                .into_iter()
                .filter_map(&mut roof_over)
                .reduce(f64::min);
            if frame.motion.moves.is_lowered() {
                let way = horizontal(frame.motion.velocity) * WARNING_TIME;
                let places = [0.5, 1.0].map(|share| ahead + way * share);
                soon = places.into_iter().filter_map(roof_over).reduce(f64::min);
            }
        }
        let [needed, wanted] = [here, soon].map(|roof| roof.map_or(0.0, |it| figure.fitting(it)));
        let time = if wanted > self.amount {
            DUCKING_TIME
        } else {
            RISING_TIME
        };
        let amount = self.amount + (wanted - self.amount) * around.share_of(time);
        let amount = amount.max(needed);
        *self = Self {
            amount,
            drop: amount * figure.room,
            bow: figure.bow(amount),
            is_under_roof: here.is_some(),
        };
    }
}

struct Figure<'a> {
    trunk: &'a Trunk<'a>,
    body: &'a Pose,
    axis: Vec3,
    /// How far the hips can go down.
    room: f64,
}

impl<'a> Figure<'a> {
    fn new(frame: &AnimatedPose, trunk: &'a Trunk, body: &'a Pose) -> Self {
        let [one, other] = &frame.legs;
        let hips = one.root.midpoint(other.root);
        // A body that lies back, as in a slide, goes further back.
        let lies_back = (trunk.head - hips).normalize_or_zero().dot(frame.facing) < -0.3;
        Self {
            trunk,
            body,
            axis: Vec3::Y.cross(frame.facing) * if lies_back { -0.5 } else { 1.0 },
            room: (hips.y - frame.feet.y - LOWEST_HIPS * one.length()).max(0.0),
        }
    }

    fn bow(&self, amount: f64) -> Quat {
        Quat::from_scaled_axis(self.axis * (amount * DEEPEST_BOW))
    }

    fn top(&self, amount: f64) -> f64 {
        let (_, chest) = self.trunk.bent(self.bow(amount));
        let head = (*self.body * chest).transform_point(self.trunk.head);
        head.y + self.trunk.head_radius - amount * self.room
    }

    /// The least amount that gets the head under a roof.
    fn fitting(&self, roof: f64) -> f64 {
        if self.top(0.0) <= roof {
            return 0.0;
        }
        let halve = |[low, high]: [f64; 2], _| match low.midpoint(high) {
            middle if self.top(middle) > roof => [middle, high],
            middle => [low, middle],
        };
        (0..8).fold([0.0, 1.0], halve)[1]
    }
}
