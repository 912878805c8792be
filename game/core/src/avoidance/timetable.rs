//! Where each body in 2D will be at each tick to come.
//!
//! Ground in 2D is a single lane, so steering cannot take one body past another. Each books a trail
//! that meets no other, from one standing place to the next. A trail may run through a body that
//! stands, if that has the time and the headroom to hop over it, as it then will.

use super::{
    berth::Berth,
    entry::{overlap, Entry, Sweep},
    Agent, Ask, Booking, Notice, Traffic,
};
use crate::{
    geometry::{Bounds, Hull},
    math::Vec3,
    tilt::Tilt,
};
use std::cell::Cell;

/// So many comparisons of two bodies are a unit of work.
const COMPARISONS_IN_WORK: u64 = 128;

/// What one body knows of the others' bookings. A body with none is taken to stay where it is.
pub struct Timetable<'a> {
    others: Vec<(&'a Agent, Entry)>,
    own: Entry,
    /// Its place in the order in which bodies go.
    rank: (f64, u32),
    now: f64,
    dt: f64,
}

/// Whether a body at the end of its booking could not hop over one who takes an asked trail.
fn is_in_way((booking, hull): (&Booking, Hull), (ask, theirs): (&Ask, Hull)) -> bool {
    let (feet, asked) = (booking.end(), &ask.trail);
    let hop = booking.hops[1].as_ref().filter(|_| !ask.needs_room);
    if !asked
        .bounds
        .is_near(feet, 4.0 * (hull.height + theirs.height))
    {
        return false;
    }
    let own = Entry {
        booking: Booking::standing(feet, 0.0, hop.cloned()),
        hull,
        departure: 0,
        hopped: None,
    };
    let other = Entry {
        booking: asked.clone(),
        hull: theirs,
        departure: hop.map_or(0, |hop| hop.len() as i32),
        hopped: None,
    };
    Berth::of(&own, true).is_some_and(|mut berth| {
        berth.allow_for(&other);
        !berth.is_tenable()
    })
}

/// The others' berths along a trail, for trying that at many times.
pub struct Survey<'a> {
    table: &'a Timetable<'a>,
    berths: Vec<Berth<'a>>,
    comparisons: Cell<u64>,
}

impl<'a> Timetable<'a> {
    /// For the body with this `id` and `notice`, of those within `range` of its feet.
    pub fn new(
        traffic: &'a Traffic,
        (id, hull): (u32, Hull),
        notice: &Notice,
        (feet, tilt, range): (Vec3, Tilt, f64),
        (now, dt): (f64, f64),
    ) -> Self {
        let ticks_to = |time: f64| ((time - now) / dt).round() as i32;
        let entry = |notice: &Notice, hull| Entry {
            booking: notice.booking.clone(),
            hull,
            departure: ticks_to(notice.booking.departs_at),
            hopped: notice.hopped_at.map(ticks_to),
        };
        let mut others = Vec::new();
        traffic.each_within(feet, range, |other| {
            let unbooked = || Entry {
                booking: Booking::standing(tilt.to_own(other.feet), now, None),
                hull: other.hull,
                departure: 0,
                hopped: None,
            };
            if other.id != id && other.hull.is_2d {
                let notice = other.signal.notice.as_deref();
                let known = notice.map_or_else(unbooked, |notice| entry(notice, other.hull));
                others.push((other, known));
            }
        });
        Self {
            others,
            own: entry(notice, hull),
            rank: (notice.since, id),
            now,
            dt,
        }
    }

    pub fn agents(&self) -> impl Iterator<Item = &'a Agent> + '_ {
        self.others.iter().map(|(agent, _)| *agent)
    }

    /// For another booking of its own.
    fn entry_of(&self, booking: &Booking) -> Entry {
        Entry {
            booking: booking.clone(),
            departure: ((booking.departs_at - self.now) / self.dt).round() as i32,
            ..self.own
        }
    }

    /// One that allows for all the others.
    fn berth<'b>(&self, owner: &'b Entry, is_at_end: bool) -> Option<Berth<'b>> {
        let mut berth = Berth::of(owner, is_at_end)?;
        for (_, other) in &self.others {
            if !std::ptr::eq(other, owner) {
                berth.allow_for(other);
            }
        }
        Some(berth)
    }

    pub fn must_hop_now(&self) -> bool {
        let berth = self.berth(&self.own, self.own.ticks().end <= 0);
        berth.is_some_and(|berth| berth.must_hop_now())
    }

    /// Whether another will stand within `room` of where its body would, and has booked no way on.
    pub fn is_taken(&self, feet: Vec3, room: f64) -> bool {
        let own = Sweep::between([-room, room].map(|side| feet + Vec3::X * side));
        let is_there = |other: &Entry| self.own.meets(own, other, Sweep::at(other.booking.end()));
        self.others.iter().any(|(_, other)| is_there(other))
    }

    /// Whether no other can book a trail in this tick that comes near its own bid.
    pub fn wins_bid(&self, bid: &Bounds) -> bool {
        !self.others.iter().any(|(agent, other)| {
            let grown = bid.grown(2.0 * (self.own.hull.height + other.hull.height));
            agent.signal.notice.as_ref().is_some_and(|notice| {
                (notice.since, agent.id) < self.rank
                    && notice.bid.is_some_and(|theirs| theirs.meets(&grown))
            })
        })
    }

    /// Those whose asks it would be in the way of, with their times, if it stood at the end of a booking. Only
    /// those count who have waited since the `latest` time, or for longer.
    fn blocked_by(
        &self,
        booking: &Booking,
        latest: f64,
    ) -> impl Iterator<Item = (f64, &'a Agent)> + use<'_, 'a> {
        let booking = booking.clone();
        self.others.iter().filter_map(move |(agent, other)| {
            let ask = agent.signal.notice.as_ref()?.asks_for.as_ref()?;
            (ask.since <= latest && is_in_way((&booking, self.own.hull), (ask, other.hull)))
                .then_some((ask.since, *agent))
        })
    }

    /// Whether it would there be in the way of one who has waited since a time, or for longer.
    pub fn would_block(&self, booking: &Booking, latest: f64) -> bool {
        self.blocked_by(booking, latest).next().is_some()
    }

    /// Since when the first has waited that it is in the way of and `heeds`. That is told whether the
    /// other goes before it.
    pub fn first_blocked(&self, heeds: impl Fn(&Agent, bool) -> bool) -> Option<f64> {
        let all = self.blocked_by(&self.own.booking, f64::MAX);
        let heeded = all.filter(|(since, agent)| heeds(agent, (*since, agent.id) < self.rank));
        heeded.map(|(since, _)| since).reduce(f64::min)
    }

    /// Whether all who stand in the way of what it would ask for go after that.
    pub fn can_clear(&self, ask: &Ask) -> bool {
        self.others.iter().all(|(agent, other)| {
            let notice = agent.signal.notice.as_ref();
            notice.is_some_and(|notice| notice.since > ask.since)
                || !is_in_way((&other.booking, other.hull), (ask, self.own.hull))
        })
    }

    /// For trails within some bounds.
    pub fn survey(&'a self, bounds: &Bounds) -> Survey<'a> {
        let mut berths = Vec::new();
        for (_, other) in &self.others {
            for (is_at_end, (feet, _)) in [false, true].into_iter().zip(other.stays()) {
                let own = Sweep::between([bounds.min, bounds.max]);
                if self.own.is_in_line(own, other, Sweep::at(feet)) {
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
            comparisons: Cell::new(0),
            table: self,
            berths,
        }
    }
}

impl Survey<'_> {
    /// The units of work that it has taken.
    pub fn work(&self) -> u64 {
        self.comparisons.get() / COMPARISONS_IN_WORK
    }

    /// The index of the first point of a trail, among those to come, at which it cannot get past another body.
    pub fn first_conflict(&self, booking: &Booking) -> Option<usize> {
        let own = self.table.entry_of(booking);
        let mut clear = own.departure.max(0)..own.ticks().end;
        let count = |ticks: usize| self.comparisons.update(|count| count + ticks as u64);
        for (_, other) in &self.table.others {
            if own.is_in_line(own.sweep(), other, other.sweep()) {
                let both = overlap(&clear, &other.ticks());
                let mut pairs = own.moves_in(&both).zip(other.moves_in(&both));
                let met = pairs.find(|((_, sweep), (_, theirs))| own.meets(*sweep, other, *theirs));
                clear.end = met.map_or(clear.end, |((tick, _), _)| tick);
                count(both.len());
            }
        }
        for berth in &self.berths {
            let both = overlap(&clear, &berth.ticks);
            count(both.len());
            let is_in_line = |(_, sweep): &(i32, Sweep)| berth.is_in_line(&own, *sweep);
            let mut in_line = own.moves_in(&both).filter(is_in_line).peekable();
            let Some((first, _)) = in_line.peek().copied() else {
                continue;
            };
            let mut berth = berth.clone();
            berth.allow_for_trail(&own);
            count(4 * booking.trail.len());
            if !berth.is_tenable() {
                let struck = in_line.find(|(_, sweep)| berth.is_struck(&own, *sweep));
                clear.end = struck.map_or(first, |(tick, _)| tick);
            }
        }
        (clear.end < own.ticks().end).then(|| (clear.end + 1 - own.departure) as usize)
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
            && self.first_conflict(booking).is_none()
            && self.berths.iter().all(can_stand_by)
    }
}
