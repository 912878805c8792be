//! Keeps hands that hold nothing out of walls and roofs.

use super::{surroundings::Surroundings, AnimatedPose, Limb};
use crate::math::Vec3;

/// As shares of the body's height: where its hands swing, and how far beyond its capsule.
const SWING_HEIGHT: f64 = 0.7;
const SWING_REACH: f64 = 0.4;

/// Whether there is something ahead that a hand may swing into.
pub(super) fn is_hemmed_in(frame: &AnimatedPose, around: &mut Surroundings) -> bool {
    let hull = frame.rules.hull;
    let start = frame.feet + Vec3::Y * (SWING_HEIGHT * hull.height);
    let reach = hull.radius + SWING_REACH * hull.height;
    around.ray(start, frame.facing, reach).is_some()
}

/// What brings the fingertips back to the surface that they are through, with the wrist at an `offset`.
pub(super) fn way_out(arm: &Limb, offset: Vec3, around: &mut Surroundings) -> Vec3 {
    let tips = 2.0 * arm.touches[0] - arm.end + offset;
    let (way, length) = (tips - arm.root).normalize_and_length();
    let hit = (length > 0.0).then(|| around.ray(arm.root, way, length));
    hit.flatten().map_or(Vec3::ZERO, |hit| {
        hit.normal * (hit.point - tips).dot(hit.normal)
    })
}
