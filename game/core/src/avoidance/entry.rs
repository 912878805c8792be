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
    pub margins: Vec2,
}

impl Entry {
    /// For a booking that departs at a tick.
    pub fn new(booking: &Booking, hull: Hull, departure: i32) -> Self {
        Self {
            booking: booking.clone(),
            hull,
            departure,
            hopped: None,
            margins: MARGINS,
        }
    }

    /// Those in which it is on its way.
    pub fn ticks(&self) -> Ticks {
        self.departure..self.departure + self.booking.trail.len() as i32 - 1
    }

    /// Round its whole trail.
    pub fn sweep(&self) -> Sweep {
        let (bounds, snap) = (self.booking.bounds, SNAP * self.hull.height);
        Sweep::between([bounds.min - Vec3::Y * snap, bounds.max])
    }

    /// Where and when it stands, before its trail and after it.
    pub fn stays(&self) -> [(Vec3, Ticks); 2] {
        [
            (self.booking.trail[0], 0..self.departure),
            (self.booking.end(), self.ticks().end.max(0)..NEVER),
        ]
    }

    /// For a tick in which it is on its way.
    #[inline]
    pub fn move_in(&self, tick: i32) -> Sweep {
        let (trail, index) = (&self.booking.trail, (tick - self.departure) as usize);
        let mut sweep = Sweep::between([trail[index], trail[index + 1]]);
        let is_dropping = trail[index + 1].y < trail[index].y - SKIN;
        if is_dropping && index > 0 && trail[index].y == trail[index - 1].y {
            sweep.min.y -= SNAP * self.hull.height;
        }
        if let Some(reserve) = self
            .booking
            .reserves
            .iter()
            .find(|reserve| reserve.indices.contains(&index))
        {
            let feet = reserve.feet.truncate();
            (sweep.min, sweep.max) = (sweep.min.min(feet), sweep.max.max(feet));
        }
        sweep
    }

    /// The most by which its sweep in a tick goes beyond its feet.
    fn overhang(&self) -> Vec2 {
        let Booking {
            trail, reserves, ..
        } = &self.booking;
        let offsets = reserves
            .iter()
            .map(|reserve| reserve.feet - trail[reserve.indices.start]);
        let snap = Vec2::Y * (SNAP * self.hull.height);
        offsets.fold(snap, |most, offset| most.max(offset.truncate().abs()))
    }

    /// How far two bodies are from meeting, along each axis.
    #[inline]
    fn gap(&self, own: Sweep, other: &Self, theirs: Sweep) -> Vec2 {
        let reach = |hull: Hull| Vec2::new(self.hull.radius + other.hull.radius, hull.height);
        let gap =
            (theirs.min - own.max - reach(self.hull)).max(own.min - theirs.max - reach(other.hull));
        gap - self.margins.min(other.margins)
    }

    /// For two whose feet are already too close. They may then part, and come no closer.
    pub fn allow_closeness(&mut self, own: Vec3, other: &Self, theirs: Vec3) {
        let gap = self.gap(Sweep::at(own), other, Sweep::at(theirs));
        if gap.max_element() < 0.0 {
            let axis = usize::from(gap.y > gap.x);
            self.margins[axis] += gap[axis] - 0.1 * SKIN;
        }
    }

    #[inline]
    pub fn meets(&self, own: Sweep, other: &Self, theirs: Sweep) -> bool {
        self.gap(own, other, theirs).max_element() < 0.0
    }

    /// Those of some ticks in which it is on its way and meets another body, which goes no faster than `fastest`.
    #[inline]
    fn meetings<'a>(
        &'a self,
        ticks: &Ticks,
        (other, fastest): (&'a Self, Vec2),
        theirs: impl Fn(i32) -> Sweep + 'a,
    ) -> impl Iterator<Item = (i32, Sweep)> + 'a {
        let mut ticks = overlap(ticks, &self.ticks());
        let closing = (self.booking.fastest + fastest).max(Vec2::splat(SKIN));
        let overhang = self.overhang() + other.overhang();
        std::iter::from_fn(move || loop {
            let tick = ticks.next()?;
            let own = self.move_in(tick);
            let gap = self.gap(own, other, theirs(tick));
            if gap.max_element() < 0.0 {
                return Some((tick, own));
            }
            ticks.start += ((gap - overhang) / closing).max_element().clamp(0.0, 1e6) as i32;
        })
    }

    /// Those of some ticks in which it is on its way and would meet another body anywhere in a `place`.
    pub fn moves_through<'a>(
        &'a self,
        ticks: &Ticks,
        other: &'a Self,
        place: Sweep,
    ) -> impl Iterator<Item = (i32, Sweep)> + 'a {
        let is_near = self.meets(self.sweep(), other, place);
        let ticks = if is_near { ticks } else { &(0..0) };
        self.meetings(ticks, (other, Vec2::ZERO), move |_| place)
    }

    /// The first of some ticks in which two meet who are both on their way.
    pub fn first_meeting(&self, ticks: &Ticks, other: &Self) -> Option<i32> {
        self.meets(self.sweep(), other, other.sweep())
            .then_some(())?;
        let (both, fastest) = (overlap(ticks, &other.ticks()), other.booking.fastest);
        let first = self
            .meetings(&both, (other, fastest), |tick| other.move_in(tick))
            .next();
        first.map(|(tick, _)| tick)
    }
}
