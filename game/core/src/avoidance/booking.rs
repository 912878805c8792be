//! What a body in 2D tells the others of its next seconds. Its points are in its own frame.

use crate::{
    geometry::Bounds,
    math::{Vec2, Vec3},
};
use std::{ops::Range, sync::Arc};

/// How high the feet are after each tick of a jump on the spot, from 0 before it to 0 after it.
pub type Hop = Arc<[f64]>;

/// A body climbs out of water or off a ladder only while nobody is where it will come out.
#[derive(Clone, Debug, PartialEq)]
pub struct Reserve {
    /// The points of the trail from which it needs that room, and its feet there.
    pub indices: Range<usize>,
    pub feet: Vec3,
}

/// A body stands at the start of a trail until it departs, and at the end of it from then on.
#[derive(Clone, Debug, PartialEq)]
pub struct Booking {
    /// Its feet as it departs, and after each tick from then.
    pub trail: Arc<[Vec3]>,
    pub bounds: Bounds,
    /// The furthest that they go in a tick, along each axis.
    pub(super) fastest: Vec2,
    pub reserves: Vec<Reserve>,
    pub departs_at: f64,
    /// The jump with which it lets others pass under it, at the start and at the end.
    pub hops: [Option<Hop>; 2],
}

impl Booking {
    /// The trail has at least one point.
    pub fn new(trail: Arc<[Vec3]>, departs_at: f64, hops: [Option<Hop>; 2]) -> Self {
        let strides = trail.windows(2).map(|ends| (ends[1] - ends[0]).truncate());
        Self {
            bounds: Bounds::of(trail.iter().copied()),
            fastest: strides.map(Vec2::abs).fold(Vec2::ZERO, Vec2::max),
            trail,
            reserves: Vec::new(),
            departs_at,
            hops,
        }
    }

    /// With those of some reserves that lie along its trail.
    pub fn reserving(mut self, reserves: &[Reserve]) -> Self {
        for reserve in reserves
            .iter()
            .filter(|reserve| reserve.indices.end < self.trail.len())
        {
            self.bounds = self.bounds.union(&Bounds::of([reserve.feet]));
            self.reserves.push(reserve.clone());
        }
        self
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
    /// When its trip began. The earliest goes first.
    pub since: f64,
    /// The trail that it last meant to take, booked or not. Nobody waits where that could not pass.
    pub route: Option<Booking>,
    pub asks_for: Option<Ask>,
    /// Round a trail that it is about to book. Of those whose bids meet, one books in a tick.
    pub bid: Option<Bounds>,
    /// The time in which it asks to be spared from hopping, so that it can set out itself.
    pub respite: Option<Range<f64>>,
}

impl Notice {
    pub fn new(booking: Booking, since: f64) -> Self {
        Self {
            booking,
            hopped_at: None,
            since,
            route: None,
            asks_for: None,
            bid: None,
            respite: None,
        }
    }

    /// Round all that it has booked, bids for or asks for.
    pub fn extent(&self) -> Bounds {
        let asked = self.asks_for.as_ref().map(|ask| ask.trail.bounds);
        let all = self.bid.into_iter().chain(asked);
        all.fold(self.booking.bounds, |all, bounds| all.union(&bounds))
    }
}

/// A trail that a body cannot book. Those who stand in the way of it should move.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub trail: Booking,
    /// When its trip began, or just after that of the one that it must make way for.
    pub since: f64,
    /// When it last got on.
    pub stopped_at: f64,
}
