//! What a body in 2D tells the others of its next seconds. Its points are in its own frame.

use crate::{geometry::Bounds, math::Vec3};
use std::sync::Arc;

/// How high the feet are after each tick of a jump on the spot, from 0 before it to 0 after it.
pub type Hop = Arc<[f64]>;

/// A body stands at the start of a trail until it departs, and at the end of it from then on.
#[derive(Clone, Debug, PartialEq)]
pub struct Booking {
    /// Its feet as it departs, and after each tick from then.
    pub trail: Arc<[Vec3]>,
    pub bounds: Bounds,
    pub departs_at: f64,
    /// The jump with which it lets others pass under it, at the start and at the end.
    pub hops: [Option<Hop>; 2],
}

impl Booking {
    /// The trail has at least one point.
    pub fn new(trail: Arc<[Vec3]>, departs_at: f64, hops: [Option<Hop>; 2]) -> Self {
        Self {
            bounds: Bounds::of(trail.iter().copied()),
            trail,
            departs_at,
            hops,
        }
    }

    /// For a body that stays where it is.
    pub fn standing(feet: Vec3, now: f64, hop: Option<Hop>) -> Self {
        Self::new([feet].into(), now, [None, hop])
    }

    pub fn end(&self) -> Vec3 {
        self.trail[self.trail.len() - 1]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub booking: Booking,
    /// When it began the hop that it is in.
    pub hopped_at: Option<f64>,
    /// Since when it has waited to get on. The earliest goes first.
    pub since: f64,
    pub asks_for: Option<Ask>,
    /// Round a trail that it is about to book. Of those whose bids meet, one books in a tick.
    pub bid: Option<Bounds>,
}

impl Notice {
    pub fn new(booking: Booking, since: f64) -> Self {
        Self {
            booking,
            hopped_at: None,
            since,
            asks_for: None,
            bid: None,
        }
    }
}

/// A trail that a body cannot book. Those who stand in the way of it should move.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub trail: Booking,
    /// Since when it has waited, or just after the one has that it must make way for.
    pub since: f64,
    /// A hop will not do.
    pub needs_room: bool,
}
