//! A booking as the timetable has it: the room that its body takes up in each tick from now.

use super::Booking;
use crate::{
    geometry::Hull,
    math::{Vec2, Vec3},
    tolerance::SKIN,
};
use std::ops::Range;

/// The metres that bodies keep apart: side by side, where they may already touch, and one over another.
const MARGINS: Vec2 = Vec2::new(0.8 * SKIN, 6.0 * SKIN);
/// A body that walks off an edge would step down onto a head within this share of its height.
const SNAP: f64 = 0.3;

/// Tick 0 is the one that is about to be played.
pub(super) type Ticks = Range<i32>;
pub(super) const NEVER: i32 = i32::MAX / 2;

pub(super) fn overlap(one: &Ticks, other: &Ticks) -> Ticks {
    one.start.max(other.start)..one.end.min(other.end)
}

/// The box that a body's feet stay in during a tick. Bodies move one after another, so each may meet
/// another anywhere in that one's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    min: Vec2,
    max: Vec2,
}

impl Sweep {
    pub fn at(feet: Vec3) -> Self {
        Self::between([feet; 2])
    }

    #[inline]
    pub fn between(feet: [Vec3; 2]) -> Self {
        let [from, to] = feet.map(Vec3::truncate);
        Self {
            min: from.min(to),
            max: from.max(to),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub booking: Booking,
    pub hull: Hull,
    pub departure: i32,
    /// When it began the hop that it is in.
    pub hopped: Option<i32>,
}

impl Entry {
    /// Those in which it is on its way.
    pub fn ticks(&self) -> Ticks {
        self.departure..self.departure + self.booking.trail.len() as i32 - 1
    }

    /// Round its whole trail.
    pub fn sweep(&self) -> Sweep {
        Sweep::between([self.booking.bounds.min, self.booking.bounds.max])
    }

    /// Where and when it stands, before its trail and after it.
    pub fn stays(&self) -> [(Vec3, Ticks); 2] {
        [
            (self.booking.trail[0], 0..self.departure),
            (self.booking.end(), self.ticks().end.max(0)..NEVER),
        ]
    }

    /// For each of some ticks in which it is on its way.
    #[inline]
    pub fn moves_in(&self, ticks: &Ticks) -> impl Iterator<Item = (i32, Sweep)> + use<'_> {
        overlap(ticks, &self.ticks()).map(|tick| {
            let (trail, index) = (&self.booking.trail, (tick - self.departure) as usize);
            let mut sweep = Sweep::between([trail[index], trail[index + 1]]);
            let is_dropping = |index: usize| trail[index + 1].y < trail[index].y - SKIN;
            if is_dropping(index) && index > 0 && trail[index].y == trail[index - 1].y {
                sweep.min.y -= SNAP * self.hull.height;
            }
            (tick, sweep)
        })
    }

    /// Whether two bodies would meet if they were at one height.
    #[inline]
    pub fn is_in_line(&self, own: Sweep, other: &Self, theirs: Sweep) -> bool {
        let reach = self.hull.radius + other.hull.radius + MARGINS.x;
        theirs.min.x - own.max.x < reach && own.min.x - theirs.max.x < reach
    }

    #[inline]
    pub fn meets(&self, own: Sweep, other: &Self, theirs: Sweep) -> bool {
        self.is_in_line(own, other, theirs)
            && theirs.min.y - own.max.y < self.hull.height + MARGINS.y
            && own.min.y - theirs.max.y < other.hull.height + MARGINS.y
    }
}
