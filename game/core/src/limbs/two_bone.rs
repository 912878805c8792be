//! Two bones and a hinge, reaching for a place.

use super::Limb;
use crate::math::{Quat, Vec3};

/// How much the natural side counts against the animated one, as a share of the limb's length. It
/// decides only for a limb that is all but straight.
const NATURAL_PULL: f64 = 0.01;

/// The side that the knee or the elbow goes to.
pub(crate) struct Bend {
    pub natural: Vec3,
    pub wanted: Vec3,
    /// From 0, which keeps the animated side, to 1 for the wanted one.
    pub share: f64,
}

/// The whole turns of the upper and the lower bone. A target out of reach is pointed at.
pub(crate) fn solve(limb: &Limb, target: Vec3, bend: &Bend) -> [Quat; 2] {
    let (upper, lower) = (limb.middle - limb.root, limb.end - limb.middle);
    let (upper_length, lower_length) = (upper.length(), lower.length());
    let length = upper_length + lower_length;
    let before = (upper + lower).normalize_or(Vec3::NEG_Y);
    let way = (target - limb.root).normalize_or(before);
    let shortest = (upper_length - lower_length).abs() + 0.05 * length;
    let span = target.distance(limb.root).max(shortest).min(length);

    let across = |side: Vec3| side.reject_from_normalized(way).try_normalize();
    let mut turn = Quat::from_rotation_arc(before, way);
    let animated = across(turn * (upper + bend.natural * (NATURAL_PULL * length)));
    let mut side = animated.unwrap_or_else(|| way.any_orthonormal_vector());
    if let Some(wanted) = Some(bend.wanted)
        .filter(|_| bend.share > 0.0)
        .and_then(across)
    {
        let angle = side.cross(wanted).dot(way).atan2(side.dot(wanted));
        let swivel = Quat::from_axis_angle(way, angle * bend.share);
        (turn, side) = (swivel * turn, swivel * side);
    }
    let (along, aside) = bend_of(limb, span);
    let middle = way * along + side * aside;
    [(upper, middle), (lower, way * span - middle)].map(|(bone, to)| arc(turn * bone, to) * turn)
}

/// Where the middle joint is when the ends are a `span` apart: along the line between them, and off it.
pub(super) fn bend_of(limb: &Limb, span: f64) -> (f64, f64) {
    let [upper, lower] = [limb.root, limb.end].map(|end| end.distance_squared(limb.middle));
    // The law of cosines.
    let along = (upper - lower + span * span) / (2.0 * span);
    (along, (upper - along * along).max(0.0).sqrt())
}

/// The shortest turn from one direction to another, of any lengths.
pub(super) fn arc(from: Vec3, to: Vec3) -> Quat {
    match (from.try_normalize(), to.try_normalize()) {
        (Some(from), Some(to)) => Quat::from_rotation_arc(from, to),
        _ => Quat::IDENTITY,
    }
}
