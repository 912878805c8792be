//! Whether a trail fits into the timetable, and where it first does not.

use super::{
    berth::Berth,
    entry::{Entry, Sweep, Ticks, NEVER},
    Booking, Timetable,
};
use crate::geometry::Bounds;
use std::cell::Cell;

/// So many looks at another body are a unit of work, and working out its hops counts for so many looks.
const LOOKS_IN_WORK: u64 = 8;
const LOOKS_IN_HOPS: u64 = 64;

/// The others' berths along a trail, for trying that at many times.
pub struct Survey<'a> {
    table: &'a Timetable<'a>,
    berths: Vec<Berth<'a>>,
    looks: Cell<u64>,
}

impl<'a> Timetable<'a> {
    /// For trails within some bounds.
    pub fn survey(&'a self, bounds: &Bounds) -> Survey<'a> {
        let (mut berths, own) = (Vec::new(), Sweep::between([bounds.min, bounds.max]));
        for (_, other) in &self.others {
            for (is_at_end, (feet, _)) in [false, true].into_iter().zip(other.stays()) {
                let column = Sweep::between([feet, feet.with_y(f64::MAX)]);
                if self.own.meets(own, other, column) {
                    berths.extend(self.berth(other, is_at_end));
                }
            }
        }
        berths.iter_mut().for_each(|berth| berth.settle(&self.own));
        // The nearest are the likeliest to end a trail, which spares a look at the rest.
        let start = self.own.booking.trail[0];
        berths.sort_by(|a, b| {
            a.feet
                .distance_squared(start)
                .total_cmp(&b.feet.distance_squared(start))
        });
        Survey {
            looks: Cell::new(0),
            table: self,
            berths,
        }
    }
}

impl Survey<'_> {
    /// The units of work that it has taken.
    pub fn work(&self) -> u64 {
        self.looks.get() / LOOKS_IN_WORK
    }

    /// The index of the first point of a trail at which it cannot get past a body that has booked no way on,
    /// whenever it departs.
    pub fn first_obstacle(&self, booking: &Booking) -> Option<usize> {
        let own = Entry::new(booking, self.table.own.hull, 0);
        let stays = self.berths.iter().filter(|berth| berth.ticks == (0..NEVER));
        let obstacles = stays.filter(|berth| !berth.lets_pass(&own));
        let struck = obstacles.filter_map(|berth| {
            let mut passing = berth.passing(&own, &own.ticks());
            passing.find(|(_, sweep)| berth.is_struck(&own, *sweep))
        });
        struck.map(|(tick, _)| tick as usize + 1).min()
    }

    /// The index of the first point of a trail, among those to come, at which it cannot get past another body.
    /// Where that is before the `least` that is of use, it may be any other such.
    pub fn first_conflict(&self, booking: &Booking, least: usize) -> Option<usize> {
        let own = self.table.entry_of(booking);
        let mut clear = own.departure.max(0)..own.ticks().end;
        let count = |more: u64| self.looks.update(|looks| looks + more);
        let index_of = |tick: i32| (tick + 1 - own.departure) as usize;
        let is_of_no_use =
            |clear: &Ticks| clear.end < own.ticks().end && index_of(clear.end) <= least;
        for (_, other) in &self.table.others {
            clear.end = own.first_meeting(&clear, other).unwrap_or(clear.end);
            count(1);
            if is_of_no_use(&clear) {
                return Some(index_of(clear.end));
            }
        }
        for berth in &self.berths {
            count(1);
            let mut in_line = berth.passing(&own, &clear).peekable();
            let Some((first, _)) = in_line.peek().copied() else {
                continue;
            };
            let mut berth = berth.clone();
            berth.allow_for_trail(&own);
            count(LOOKS_IN_HOPS);
            if !berth.is_tenable() {
                let struck = in_line.find(|(_, sweep)| berth.is_struck(&own, *sweep));
                clear.end = struck.map_or(first, |(tick, _)| tick);
                if is_of_no_use(&clear) {
                    break;
                }
            }
        }
        (clear.end < own.ticks().end).then(|| index_of(clear.end))
    }

    /// Whether it can stand where it is until a booking's departure.
    pub fn can_wait_for(&self, booking: &Booking) -> bool {
        self.can_stand(booking, false)
    }

    fn can_stand(&self, booking: &Booking, is_at_end: bool) -> bool {
        let own = self.table.entry_of(booking);
        let berth = self.table.berth(&own, is_at_end);
        berth.is_none_or(|berth| berth.is_tenable())
    }

    /// Whether it can keep a booking, and all others theirs.
    pub fn allows(&self, booking: &Booking) -> bool {
        let own = self.table.entry_of(booking);
        // A body that stands over another leaves that one no room to hop.
        let can_stand_by = |berth: &Berth| {
            !berth.is_in_line(&own, Sweep::at(booking.end())) || {
                let mut berth = berth.clone();
                berth.allow_for(&own);
                berth.is_tenable()
            }
        };
        self.can_stand(booking, true)
            && self.can_wait_for(booking)
            && self.first_conflict(booking, usize::MAX).is_none()
            && self.berths.iter().all(can_stand_by)
    }
}
