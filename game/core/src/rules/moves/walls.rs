//! What the moves along plain walls share.

use crate::{
    math::{horizontal, Vec3},
    rules::{Hit, Tick},
    tolerance::{FASTEST_MOVE, NEAR},
};
use smallvec::SmallVec;

/// A surface whose normal's upward part is more than this, either way, is no wall.
const MOST_LEAN: f64 = 0.2;

/// An upright surface by the body.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    /// Horizontal.
    pub normal: Vec3,
    pub distance: f64,
}

pub(super) fn is_wall(hit: &Hit) -> bool {
    hit.normal.y.abs() < MOST_LEAN && !hit.is_loose
}

pub(super) fn walls_within(tick: &mut Tick, reach: f64) -> SmallVec<[Wall; 4]> {
    let walls = tick.contacts_within(reach).filter(is_wall).map(|hit| Wall {
        normal: horizontal(hit.normal).normalize(),
        distance: hit.distance,
    });
    walls.collect()
}

impl Wall {
    /// Its face, at a share of the body's height and this far `aside`.
    pub fn face_at(&self, tick: &mut Tick, share: f64, aside: Vec3) -> Option<Hit> {
        let origin = tick.feet() + tick.up() * (share * tick.height()) + aside;
        let reach = 1.6 * tick.radius() + self.distance + NEAR;
        tick.ray(origin, -self.normal, reach).filter(is_wall)
    }

    /// Whether it goes from the knees to the top of the head, so that it has no ledge to catch.
    pub fn is_tall(&self, tick: &mut Tick) -> bool {
        [0.3, 1.0]
            .into_iter()
            .all(|share| self.face_at(tick, share, Vec3::ZERO).is_some())
    }
}

/// The upward speed of a jump that rises this high.
pub(super) fn speed_to_rise(height: f64, tick: &Tick) -> f64 {
    (2.0 * tick.gravity() * height)
        .sqrt()
        .min(0.5 * FASTEST_MOVE)
}
