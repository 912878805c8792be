//! Where each body in 2D will be at each tick to come.
//!
//! Ground in 2D is a single lane, so steering cannot take one body past another. Each books a trail
//! that meets no other, from one standing place to the next. A trail may run through a body that
//! stands, if that has the time and the headroom to hop over it, as it then will.

use super::{
    berth::Berth,
    entry::{Entry, Sweep},
    Agent, Ask, Booking, Hop, Notice, Traffic,
};
use crate::{
    geometry::{Bounds, Hull},
    math::Vec3,
    tilt::Tilt,
};

/// Within so many of its heights of a region, others may meet a body there or one who hops over it.
const MARGIN: f64 = 5.0;

/// What one body knows of the others' bookings. A body with none is taken to stay where it is.
pub struct Timetable<'a> {
    pub(super) others: Vec<(&'a Agent, Entry)>,
    pub(super) own: Entry,
    /// Its place in the order in which bodies go.
    rank: (f64, u32),
    now: f64,
    dt: f64,
}

/// Whether a body at the end of its booking could not hop over one who takes an asked trail, and stays at its end.
fn is_in_way((booking, hull): (&Booking, Hull), (ask, theirs): (&Ask, Hull)) -> bool {
    let hop = booking.hops[1].clone();
    let own = Entry::new(&Booking::standing(booking.end(), 0.0, hop), hull, 0);
    let (other, end) = (Entry::new(&ask.trail, theirs, 0), ask.trail.end());
    let berth = Berth::at_end_of(&own);
    berth.is_struck(&other, Sweep::at(end)) || !berth.lets_pass(&other)
}

impl<'a> Timetable<'a> {
    /// For the body with this `id` and `notice`, of those who matter anywhere in a `region` of its own frame.
    pub fn new(
        traffic: &'a Traffic,
        (id, hull): (u32, Hull),
        notice: &Notice,
        (feet, tilt, region): (Vec3, Tilt, Bounds),
        (now, dt): (f64, f64),
    ) -> Self {
        let ticks_to = |time: f64| ((time - now) / dt).round() as i32;
        let entry = |notice: &Notice, hull| Entry {
            hopped: notice.hopped_at.map(ticks_to),
            ..Entry::new(&notice.booking, hull, ticks_to(notice.booking.departs_at))
        };
        let region = region.grown(MARGIN * hull.height);
        let passengers = traffic.passengers(region).filter(|other| other.id != id);
        let mut others =
            Vec::from_iter(passengers.filter_map(|other| {
                Some((other, entry(other.signal.notice.as_deref()?, other.hull)))
            }));
        let (centre, range) = (tilt.to_world(region.centre()), region.half().length());
        traffic.each_within(centre, range, |other| {
            if other.id != id && other.hull.is_2d && other.signal.notice.is_none() {
                let standing = Booking::standing(tilt.to_own(other.feet), now, None);
                others.push((other, Entry::new(&standing, other.hull, 0)));
            }
        });
        let own = entry(notice, hull);
        for (agent, other) in &mut others {
            other.allow_closeness(tilt.to_own(agent.feet), &own, tilt.to_own(feet));
        }
        Self {
            others,
            own,
            rank: (notice.since, id),
            now,
            dt,
        }
    }

    pub fn agents(&self) -> impl Iterator<Item = &'a Agent> + '_ {
        self.others.iter().map(|(agent, _)| *agent)
    }

    /// For another booking of its own.
    pub(super) fn entry_of(&self, booking: &Booking) -> Entry {
        Entry {
            booking: booking.clone(),
            departure: ((booking.departs_at - self.now) / self.dt).round() as i32,
            ..self.own
        }
    }

    /// One that allows for all the others.
    pub(super) fn berth<'b>(&self, owner: &'b Entry, is_at_end: bool) -> Option<Berth<'b>> {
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

    /// Whether a body like its own, with this `hop`, could wait at a place and let all pass on their routes.
    pub fn is_passing_place(&self, feet: Vec3, hop: &Hop) -> bool {
        self.held_up_at(feet, Some(hop.clone())).next().is_none()
    }

    /// Those that it could not let pass there.
    pub fn held_up_at(&self, feet: Vec3, hop: Option<Hop>) -> impl Iterator<Item = &Agent> {
        let own = Entry::new(&Booking::standing(feet, 0.0, hop), self.own.hull, 0);
        self.others.iter().filter_map(move |(agent, other)| {
            let route = agent.signal.notice.as_ref()?.route.as_ref()?;
            let passes = Berth::at_end_of(&own).lets_pass(&Entry::new(route, other.hull, 0));
            (!passes).then_some(*agent)
        })
    }

    /// The index of the first point of a trail that runs through another's respite. Only one that begins
    /// before `own_respite` counts, so no two can keep each other in.
    pub fn first_intrusion(&self, booking: &Booking, own_respite: f64) -> Option<usize> {
        let (own, tick) = (self.entry_of(booking), |time: f64| {
            ((time - self.now) / self.dt) as i32
        });
        let intrusions = self.others.iter().filter_map(|(agent, other)| {
            let respite = agent.signal.notice.as_ref()?.respite.as_ref()?;
            (respite.start < own_respite).then_some(())?;
            let (ticks, berth) = (
                tick(respite.start)..tick(respite.end),
                Sweep::at(other.booking.end()),
            );
            let (first, _) = own.moves_through(&ticks, other, berth).next()?;
            Some((first - own.departure) as usize)
        });
        intrusions.min()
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

    /// Those whose asks it would be in the way of, if it stood at the end of a booking. Only asks up to
    /// the `latest` time count.
    fn blocked_by(
        &self,
        booking: &Booking,
        latest: f64,
    ) -> impl Iterator<Item = (&'a Ask, &'a Agent)> + use<'_, 'a> {
        let booking = booking.clone();
        self.others.iter().filter_map(move |(agent, other)| {
            let ask = agent.signal.notice.as_ref()?.asks_for.as_ref()?;
            (ask.since <= latest && is_in_way((&booking, self.own.hull), (ask, other.hull)))
                .then_some((ask, *agent))
        })
    }

    /// Whether it would there be in the way of an ask that is no later than a time.
    pub fn would_block(&self, booking: &Booking, latest: f64) -> bool {
        self.blocked_by(booking, latest).next().is_some()
    }

    /// The time of the earliest ask that it is in the way of and `heeds`.
    pub fn first_blocked(&self, heeds: impl Fn(&Agent, &Ask) -> bool) -> Option<f64> {
        let all = self.blocked_by(&self.own.booking, f64::MAX);
        let heeded = all.filter(|(ask, other)| heeds(other, ask));
        heeded.map(|(ask, _)| ask.since).reduce(f64::min)
    }

    /// Whether all who stand in the way of what it would ask for go after that.
    pub fn can_clear(&self, ask: &Ask) -> bool {
        self.others.iter().all(|(agent, other)| {
            let notice = agent.signal.notice.as_ref();
            notice.is_some_and(|notice| notice.since > ask.since)
                || !is_in_way((&other.booking, other.hull), (ask, self.own.hull))
        })
    }
}
