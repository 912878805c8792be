//! Optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha: each neighbour
//! rules out half of all velocities, and the nearest one that is left is taken.

use crate::{
    math::Vec2,
    tolerance::{ON_PLANE, ROUNDING},
};
use smallvec::SmallVec;

/// The velocities whose part along the unit `normal` is at least `least`.
#[derive(Clone, Copy, Debug)]
pub struct HalfPlane {
    pub normal: Vec2,
    pub least: f64,
}

/// From the one that matters most.
pub type HalfPlanes = SmallVec<[HalfPlane; 16]>;

/// Two discs on their way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Encounter {
    /// From this one to the other.
    pub offset: Vec2,
    /// This one's velocity, less the other's.
    pub closing: Vec2,
    /// The distance at which they touch.
    pub reach: f64,
}

impl Encounter {
    /// Whether they would touch within so many seconds.
    pub fn collides_within(&self, seconds: f64) -> bool {
        let along = self.offset.dot(self.closing);
        let nearest_at = (along / self.closing.length_squared().max(ROUNDING)).min(seconds);
        along > 0.0
            && (self.offset - self.closing * nearest_at).length_squared() < self.reach.powi(2)
    }

    /// The velocities that pass the other, for a body at `velocity` that makes `share` of the
    /// change. It goes by on the right unless it is already `lean` metres to the left.
    pub fn passing(&self, velocity: Vec2, share: f64, lean: f64) -> HalfPlane {
        let (toward, distance) = self.offset.normalize_and_length();
        let sine = (self.reach / distance).min(1.0);
        let cosine = (1.0 - sine * sine).sqrt();
        let miss = toward.perp_dot(self.closing.normalize_or(toward)) * distance;
        let side = if miss > -lean { 1.0 } else { -1.0 };
        let normal = toward.perp() * (side * cosine) - toward * sine;
        let least = normal.dot(velocity) - share * normal.dot(self.closing);
        HalfPlane { normal, least }
    }
}

/// The velocity nearest to `wish`, within `top_speed`, that the planes allow. A plane that
/// contradicts those before it is left out.
pub(super) fn nearest_allowed(wish: Vec2, top_speed: f64, planes: &mut HalfPlanes) -> Vec2 {
    let (mut best, mut index) = (wish.clamp_length_max(top_speed), 0);
    while let Some(plane) = planes.get(index) {
        if plane.normal.dot(best) < plane.least - ON_PLANE {
            let Some(on_edge) = nearest_on_edge(wish, top_speed, plane, &planes[..index]) else {
                planes.remove(index);
                continue;
            };
            best = on_edge;
        }
        index += 1;
    }
    best
}

fn nearest_on_edge(
    wish: Vec2,
    top_speed: f64,
    edge: &HalfPlane,
    others: &[HalfPlane],
) -> Option<Vec2> {
    let half_squared = top_speed * top_speed - edge.least * edge.least;
    let half = (half_squared >= 0.0).then(|| half_squared.sqrt())?;
    let (middle, along) = (edge.normal * edge.least, edge.normal.perp());
    let (mut first, mut last) = (-half, half);
    for other in others {
        let (rate, needed) = (
            other.normal.dot(along),
            other.least - other.normal.dot(middle),
        );
        if rate > ROUNDING {
            first = first.max(needed / rate);
        } else if rate < -ROUNDING {
            last = last.min(needed / rate);
        } else if needed > ON_PLANE {
            return None;
        }
    }
    (first <= last).then(|| middle + along * wish.dot(along).clamp(first, last))
}
