//! A pilot among others in 2D. It moves only along trails that it has booked in the timetable, and
//! hops over those who pass while it waits.
//!
//! A trail is a `draft` of its next seconds, rehearsed by an `understudy`. The pilot bids for as
//! much of that as fits (`fitting`, `bidding`), books it once it has won the bid, and keeps to it
//! (`keeping`). If it cannot go on and is in another's way, it books a way out (`escaping`).
//!
//! A booking ends at its goal or at a passing place: one where a hop lets every other pass on its route.
//! Bodies that waited anywhere else would sooner or later lock each other in for good. A goal that is no
//! passing place is only passed through (`visiting`).

mod bidding;
mod draft;
mod escaping;
mod fitting;
mod keeping;
mod parking;
mod stops;
mod understudy;
mod visiting;

use super::{start_of, Company, LegKind, Pilot, Status};
use crate::{
    avoidance::{Activity, Booking, Notice, Signal, Timetable, SIGHT},
    geometry::{Bounds, Hull},
    math::Vec3,
    plan::{
        map::Map,
        navigation::Destination,
        simulator::{Run, Simulator},
    },
    rules::{Intent, Motion},
    world::Clock,
};
use draft::Draft;
use fitting::Offer;
use parking::Dodge;
use std::sync::Arc;

/// The seconds of its trip that it rehearses at a time.
const FORESIGHT: f64 = 12.0;
/// A player pushes a body from within this many times the distance at which they touch.
const PUSHING: f64 = 2.0;

/// A pilot's dealings with the timetable.
#[derive(Clone, Debug, Default)]
pub(super) struct Passenger {
    /// The body at rest, and the jump that it can make there.
    berth: Option<(Run, Option<Dodge>)>,
    bid: Option<Deal>,
    booked: Option<Deal>,
    has_departed: bool,
    /// The destination that it had when it arrived, while that is its status.
    arrived_for: Option<Destination>,
    /// From its berth: a draft of its own trip, and one of the way out that it asks for, each with the
    /// time at which it lapses.
    draft: Option<(Draft, f64)>,
    way_out: Option<(Draft, f64)>,
    /// It varies what it tries by this count, so that no two bodies go round in a ring for good.
    tries: u32,
    /// When it last got on with its trip, and when it last moved at all. Either may be still to come.
    stopped_at: f64,
    parked_at: f64,
    /// Since when it has tried to leave its place.
    leaving_since: Option<f64>,
    retry_at: f64,
    look_at: f64,
}

#[derive(Clone, Debug)]
struct Deal {
    offer: Offer,
    /// The last time at which it can be booked.
    lapses_at: f64,
    /// That of its trip. None for a way out of another's.
    destination: Option<Destination>,
}

/// What a pilot works with in one tick.
struct Desk<'a, 'b> {
    pilot: &'a mut Pilot,
    passenger: &'a mut Passenger,
    notice: &'a mut Notice,
    simulator: &'a mut Simulator<'b>,
    table: &'a Timetable<'a>,
    here: &'a Run,
    map: &'a Map,
    id: u32,
}

/// The metres within which two bodies' trails may meet.
fn range_of(simulator: &Simulator) -> f64 {
    FORESIGHT * simulator.rules.mover.top_speed()
}

impl Company<'_> {
    /// Whether another navigator in 2D is within about a range.
    fn has_peer(&self, motion: &Motion, range: f64) -> bool {
        let around = Bounds::of([motion.tilt.to_own(motion.feet)]).grown(range);
        let mut passengers = self.traffic.passengers(around);
        // Two that have just met are in no timetable yet.
        passengers.any(|other| other.id != self.id)
            || self.traffic.any_within(motion.feet, range, |other| {
                let is_steered = other.signal.activity != Activity::Unsteered;
                other.id != self.id && other.hull.is_2d && is_steered
            })
    }

    /// Whether a player in 2D is about to run into a body.
    fn is_pushed(&self, feet: Vec3, hull: Hull) -> bool {
        self.traffic.any_within(feet, SIGHT * hull.radius, |other| {
            let offset = feet - other.feet;
            other.hull.is_2d
                && other.signal.activity == Activity::Unsteered
                && other.signal.wish.dot(offset) > 0.0
                && offset.length() < PUSHING * (hull.radius + other.hull.radius)
        })
    }
}

impl Pilot {
    /// Joins the timetable in 2D, while another navigator is near. It leaves that to make way for a player.
    pub(super) fn choose_manner(
        &mut self,
        simulator: &Simulator,
        company: Option<Company>,
        motion: &Motion,
        now: f64,
    ) {
        let hull = simulator.rules.hull;
        let company = company.filter(|_| hull.is_2d && !simulator.world.has_fields());
        let is_needed = company.is_some_and(|company| {
            company.has_peer(motion, range_of(simulator))
                && !(self.status == Status::Arrived && company.is_pushed(motion.feet, hull))
        });
        let books = self.passenger.is_some();
        if is_needed == books || books && !self.plan.is_empty() {
            return;
        }
        if books || self.leg != LegKind::Manoeuvre {
            self.leave_leg(simulator, motion.feet, now);
            self.leg = LegKind::Wait;
        }
        if self.status != Status::Arrived {
            self.drop_path();
        }
        (self.has_company, self.avoider) = (false, Default::default());
        self.passenger = is_needed.then(|| {
            Box::new(Passenger {
                stopped_at: now,
                ..Passenger::default()
            })
        });
        self.signal = Signal {
            activity: Activity::Waiting,
            goal: self.signal.goal,
            notice: is_needed.then(|| Arc::new(Notice::new(self.planned(motion, now), now))),
            ..Signal::default()
        };
    }

    /// The trail of a plan that was not booked. Others must keep out of it as well as they can.
    fn planned(&self, motion: &Motion, now: f64) -> Booking {
        let feet = std::iter::once(motion.feet).chain(self.plan.iter().map(|(_, feet)| *feet));
        let trail = feet.map(|feet| motion.tilt.to_own(feet)).collect();
        Booking::new(trail, now, [None, None])
    }

    /// Fills the plan for this tick, if the body is to move. Returns the input for a tick that has none.
    pub(super) fn steer_by_timetable(
        &mut self,
        company: Company,
        simulator: &mut Simulator,
        map: &Map,
        (motion, clock): (&Motion, Clock),
        budget: u64,
    ) -> Intent {
        let taken = self.passenger.take().zip(self.signal.notice.take());
        let Some((mut passenger, mut notice)) = taken else {
            return self.idle_intent();
        };
        let (own, time) = (
            (company.id, simulator.rules.hull),
            (clock.now, simulator.dt),
        );
        let here = &start_of(motion, clock);
        let feet = Bounds::of([motion.tilt.to_own(motion.feet)]);
        let regions = [
            notice.extent().union(&feet),
            feet.grown(2.0 * range_of(simulator)),
        ];
        for (region, is_bidding) in regions.into_iter().zip([false, true]) {
            let table = Timetable::new(
                company.traffic,
                own,
                &notice,
                (motion.feet, motion.tilt, region),
                time,
            );
            let mut desk = Desk {
                passenger: &mut passenger,
                notice: Arc::make_mut(&mut notice),
                pilot: self,
                simulator,
                table: &table,
                here,
                map,
                id: company.id,
            };
            if is_bidding {
                desk.look_for_booking(budget);
            } else {
                desk.keep_booking();
            }
            if is_bidding || budget == 0 || !desk.is_due_to_bid() {
                desk.finish();
                break;
            }
        }
        self.signal.activity = match self.status {
            _ if passenger.booked.is_some() => Activity::Walking,
            Status::Arrived | Status::NoWay => Activity::Arrived,
            _ => Activity::Waiting,
        };
        (self.passenger, self.signal.notice) = (Some(passenger), Some(notice));
        self.idle_intent()
    }
}

impl Desk<'_, '_> {
    fn now(&self) -> f64 {
        self.here.clock.now
    }

    fn ticks_since(&self, time: f64) -> i64 {
        ((self.now() - time) / self.simulator.dt).round() as i64
    }

    /// The seconds since it last got on.
    fn waited(&self) -> f64 {
        (self.now() - self.passenger.stopped_at).max(0.0)
    }

    /// The seconds for which it has been at its berth with somewhere to go.
    fn stood(&self) -> f64 {
        self.waited().min(self.now() - self.passenger.parked_at)
    }

    fn keep_booking(&mut self) {
        self.arrive_if_due();
        if self.pilot.plan.is_empty() {
            self.find_feet();
        }
        self.look_out();
        self.hop_if_due();
        self.settle_bid();
        self.depart_if_due();
    }

    fn finish(&mut self) {
        let now = self.now();
        if self
            .passenger
            .way_out
            .take_if(|(_, lapses_at)| now >= *lapses_at)
            .is_some()
        {
            self.notice.asks_for = None;
        }
        let (pilot, passenger) = (&*self.pilot, &mut *self.passenger);
        let has_arrived = pilot.status == Status::Arrived;
        passenger.arrived_for =
            has_arrived.then(|| passenger.arrived_for.unwrap_or(pilot.destination));
        if has_arrived {
            self.notice.since = now;
        }
        if (has_arrived || pilot.has_finished()) && passenger.booked.is_none() {
            (self.notice.since, self.notice.route, passenger.stopped_at) = (now, None, now);
            self.notice
                .asks_for
                .take_if(|_| passenger.way_out.is_none());
        }
        let passenger = &*self.passenger;
        let is_waiting =
            passenger.berth.is_some() && passenger.booked.is_none() && !self.pilot.items.is_empty();
        self.notice.respite = is_waiting.then(|| self.respite());
        let bid = passenger.bid.as_ref();
        self.notice.bid = bid.map(|bid| bid.offer.booking.bounds);
        if self.passenger.berth.is_none() {
            self.keep_place();
        }
    }

    /// For a body with no berth: on a belt or a platform, or in water.
    fn keep_place(&mut self) {
        if self.pilot.plan.is_empty() {
            let (motion, clock) = (&self.here.motion, self.here.clock);
            self.pilot.keep_place(self.simulator, motion, clock);
        }
        if self.passenger.booked.is_none() {
            self.notice.booking = self.pilot.planned(&self.here.motion, self.now());
        }
    }
}
