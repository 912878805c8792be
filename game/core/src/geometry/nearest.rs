//! What a question of distance answers.

use crate::{math::Vec3, tolerance::DEGENERATE_SQUARED};

/// The point of a shape that is nearest to another.
pub(super) struct Nearest {
    pub point: Vec3,
    /// False on an edge or a corner.
    pub on_face: bool,
}

#[inline(always)]
pub(super) fn nearest_on_segment([from, to]: [Vec3; 2], point: Vec3) -> Vec3 {
    let along = to - from;
    let share = (point - from).dot(along) / along.length_squared().max(DEGENERATE_SQUARED);
    from + along * share.clamp(0.0, 1.0)
}

/// How a hull lies to one convex shape.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// Negative where they overlap.
    pub distance: f64,
    /// From the shape toward the hull.
    pub normal: Vec3,
    /// On the shape.
    pub point: Vec3,
    /// False where `point` is on an edge or a corner, whose normal is no surface's.
    pub on_face: bool,
    /// In 2D, the share of its move after which the hull crossed this side; zero if it did not.
    pub crossed_at: f64,
}
