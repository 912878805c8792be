//! Where the hips are over feet on the ground. Lengths are shares of the leg's.

use super::{AnimatedPose, Limb};
use crate::{
    math::{horizontal, Quat, Vec3},
    rules::Mode,
};

/// A leg is not made straighter than this, unless the clip has it so.
const STRAIGHT: f64 = 0.985;
/// Nor is a hip brought nearer than this to the height of its planted ankle.
const FOLDED: f64 = 0.2;
/// The furthest that the hips go down: in all, for a foot that is about to leave a lower tread, and
/// for the sake of holding one.
const DEEPEST: f64 = 0.8;
const DEEPEST_FOR_TRAILING: f64 = 0.58;
const DEEPEST_FOR_HELD: f64 = 0.25;
/// The share of a slope's angle by which a body that slides down it leans.
const SLIDING_LEAN: f64 = 0.55;

/// A leg, and where its foot has met the ground.
pub(super) struct Footing<'a> {
    pub leg: &'a Limb,
    /// It has been raised by `rise`, and is yet to be moved by `held`.
    pub ankle: Vec3,
    pub rise: f64,
    pub held: Vec3,
    /// From 1 when planted to 0 in the air.
    pub weight: f64,
    pub is_on_lower_tread: bool,
}

impl Footing<'_> {
    fn is_behind(&self, velocity: Vec3) -> bool {
        horizontal(self.ankle - self.leg.root).dot(velocity) < 0.0
    }

    /// How far the hip may be raised with its ankle at a place.
    fn highest_hip(&self, ankle: Vec3) -> f64 {
        let leg = self.leg;
        let longest = (STRAIGHT * leg.length()).max(leg.root.distance(leg.end));
        let level = horizontal(ankle - leg.root).length_squared();
        ankle.y + (longest * longest - level).max(0.0).sqrt() - leg.root.y
    }
}

/// The move of the body's centre, and its turn about that. A sliding body leans with the slope, as
/// no leg folds enough to stand upright on one.
pub(super) fn posture(frame: &AnimatedPose) -> (Vec3, Quat) {
    let (Mode::Slide(surface), hull) = (frame.motion.mode, frame.rules.hull) else {
        return (Vec3::ZERO, Quat::IDENTITY);
    };
    let lean = Quat::from_rotation_arc(
        Vec3::Y,
        Vec3::Y
            .lerp(surface.normal, SLIDING_LEAN)
            .normalize_or(Vec3::Y),
    );
    let to_cap = Vec3::NEG_Y * (0.5 * hull.height - hull.radius);
    (to_cap - lean * to_cap, lean)
}

/// How far the body is raised, so that each leg reaches its ground. It goes the `settling` share of
/// the way there from the `last` height.
pub(super) fn height(feet: &[Footing; 2], (last, settling): (f64, f64), velocity: Vec3) -> f64 {
    let length = feet[0].leg.length();
    let mean = 0.5 * (feet[0].rise + feet[1].rise);
    let mut height = last + (mean.min(0.0) - last) * settling;
    for foot in feet {
        let [free, held] = [foot.ankle, foot.ankle + foot.held].map(|it| foot.highest_hip(it));
        let deepest = match foot.is_on_lower_tread && foot.is_behind(velocity) {
            true => DEEPEST_FOR_TRAILING,
            false => DEEPEST,
        };
        let needed = held
            .max(free - DEEPEST_FOR_HELD * length)
            .max(-deepest * length);
        height += (needed - height).min(0.0) * foot.weight;
    }
    // Only a foot that is being left behind may be out of reach for the sake of the other.
    let moving = (horizontal(velocity).length() / length).min(1.0);
    for foot in feet.iter().filter(|foot| !foot.is_behind(velocity)) {
        let lowest = foot.ankle.y + FOLDED * length - foot.leg.root.y;
        height += (lowest.min(foot.rise) - height).max(0.0) * foot.weight * moving;
    }
    height
}
