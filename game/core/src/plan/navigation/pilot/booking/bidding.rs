//! Finding the next trail to book, and booking it.

use super::{
    super::{start_of, Company, LegKind, Pilot, Status},
    draft::Draft,
    fitting::{Offer, Terms},
    Deal, Desk,
};
use crate::{
    avoidance::{Activity, Agent, Ask, Signal, Traffic},
    geometry::Hull,
    math::Vec3,
    plan::simulator::Run,
    rules::Intent,
};

/// The ticks from a bid to its departure, in which it must win.
const BIDDING: u32 = 4;
/// The seconds between tries at a booking, and the least for which a draft is kept.
const RETRY: f64 = 0.15;
const REDRAFT: f64 = 1.5;
/// It books so many seconds of its trip at a time, and one more for each that it has waited.
const AHEAD: f64 = 2.5;
/// It puts off a departure by up to so many seconds, and one more for each that it has waited. So a
/// stream of bodies keeps a narrow way for a while, but not for good.
const DELAY: f64 = 0.5;
const LONGEST_DELAY: f64 = 5.0;
/// After waiting for this many seconds, it asks for its way.
const ASKING: f64 = 0.3;
/// After this many, it also stops where others could not pass, and tries to jump over those who stand.
const IMPATIENCE: f64 = 1.0;
/// After this many, those who have waited less do not stop in its way.
const SENIORITY: f64 = 2.0;
/// After this many, it gets out of anyone's way, as the one that it waits for may be cornered.
const GIVING_IN: f64 = 4.0;
/// Nothing stops an understudy that brakes late, so it takes others to be so many of its radii wider.
const BERTH: f64 = 0.3;

impl Desk<'_, '_> {
    /// Books what it bid for, once no other can book in the same tick.
    pub(super) fn settle_bid(&mut self) {
        let Some(bid) = self.passenger.bid.take() else {
            return;
        };
        let booking = &bid.offer.booking;
        if !self.table.wins_bid(&booking.bounds) {
            self.passenger.bid = Some(bid).filter(|bid| self.ticks_since(bid.lapses_at) < 0);
        } else if self.table.survey(&booking.bounds).allows(booking) {
            (self.notice.booking, self.notice.asks_for) = (booking.clone(), None);
            if bid.destination.is_some() {
                let seconds = bid.offer.intents.len() as f64 * self.simulator.dt;
                self.notice.since = booking.departs_at + seconds;
            }
            let passenger = &mut *self.passenger;
            (passenger.booked, passenger.has_departed) = (Some(bid), false);
            (passenger.draft, passenger.way_out) = (None, None);
        }
    }

    pub(super) fn look_for_booking(&mut self, budget: u64) {
        match &self.passenger.booked {
            Some(deal) if self.passenger.has_departed && deal.destination.is_some() => {
                let played = self.ticks_since(deal.offer.booking.departs_at);
                let left = u32::try_from(deal.offer.braking as i64 - played);
                let is_due = left.is_ok_and(|left| (BIDDING..2 * BIDDING).contains(&left));
                if is_due && !deal.offer.ends_trip || self.pilot.target.is_none() {
                    self.bid_on_the_way();
                }
            }
            None if self.passenger.berth.is_some() => self.bid_from_berth(budget),
            None if self.pilot.plan.is_empty() => self.bid_from_moving_ground(budget),
            _ => {}
        }
    }

    /// Its plan, up to where a new trail could take over from it.
    fn fork(&mut self) -> Option<Run> {
        let (mut run, planned) = (self.here.clone(), self.pilot.plan.iter());
        let intents = planned.map(|(intent, _)| *intent);
        let intents = intents.chain(std::iter::repeat(Intent::default()));
        for intent in intents.take(4 * BIDDING as usize) {
            self.simulator.hold(&mut run, intent, 1).then_some(())?;
            if run.ticks() >= BIDDING && self.simulator.stance_of(&run.motion).is_some() {
                return Some(run);
            }
        }
        None
    }

    /// For a trail that goes on from its own with no stop.
    fn bid_on_the_way(&mut self) {
        self.passenger.retry_at = self.now() + RETRY;
        let planned = self.pilot.plan.len();
        let Some(fork) = self.fork().filter(|fork| fork.ticks() as usize <= planned) else {
            return;
        };
        let lapses_at = fork.clock.now;
        let mut draft = self.rehearse(self.understudy(), fork, false);
        if let Some(offer) = draft.fit(self.simulator, self.table, &Terms::at(self.now())) {
            self.learn_from(&draft);
            let destination = self.pilot.target.map(|(target, _)| target.destination);
            self.passenger.bid = Some(Deal {
                offer,
                lapses_at,
                destination,
            });
        }
    }

    /// For a body on a belt or a platform, or in water, which cannot put off a departure.
    fn bid_from_moving_ground(&mut self, budget: u64) {
        let body = (&self.here.motion, self.here.clock);
        self.pilot
            .think(self.simulator, None, self.map, body, budget);
        self.keep_place();
        let is_free = !self.pilot.leg.is_binding() || self.pilot.plan.is_empty();
        let Some(fork) = is_free.then(|| self.fork()).flatten() else {
            return;
        };
        self.bid(&fork, Terms::at(self.now()));
        if let Some(bid) = &mut self.passenger.bid {
            bid.lapses_at = fork.clock.now;
            self.pilot.plan.clear();
            self.pilot.adopt(self.simulator, fork, 0, LegKind::Wait);
        }
    }

    fn bid_from_berth(&mut self, budget: u64) {
        let Some((rest, dodge)) = &self.passenger.berth else {
            return;
        };
        let dt = self.simulator.dt;
        let clock = (0..BIDDING).fold(self.here.clock, |clock, _| clock.advanced(dt));
        let terms = Terms {
            longest_wait: (DELAY + self.waited()).min(LONGEST_DELAY),
            hop: dodge.as_ref().map(|dodge| dodge.rises.clone()),
            ..Terms::at(clock.now)
        };
        let start = start_of(&rest.motion, clock);
        if self.pilot.items.is_empty() {
            self.passenger.draft = None;
            let body = (&start.motion, self.here.clock);
            self.pilot
                .think(self.simulator, None, self.map, body, budget);
        }
        self.bid(&start, terms);
    }

    /// For a part of its own trip, or else for a way out of another's.
    fn bid(&mut self, start: &Run, mut terms: Terms) {
        let (now, has_trip) = (self.now(), !self.pilot.items.is_empty());
        if !has_trip {
            self.notice.since = now;
        }
        let (heeds_all, radius) = (
            !has_trip || self.waited() > GIVING_IN,
            self.simulator.rules.hull.radius,
        );
        let blocked = self.table.first_blocked(|other, is_senior| {
            // One who comes to where it stands itself need not get past.
            let reach = radius + other.hull.radius;
            (heeds_all || is_senior)
                && (has_trip || !self.pilot.shares_goal(other.signal.goal, reach))
        });
        let way_out = &mut self.passenger.way_out;
        way_out.take_if(|(_, lapses_at)| blocked.is_none() || now >= *lapses_at);
        if way_out.is_none() {
            self.notice.asks_for = None;
        }
        // One who is in another's way may go wherever that is no worse.
        terms.heeds_if_narrow = blocked.map_or(f64::MAX, f64::next_down);
        terms.heeds = (terms.heeds_if_narrow)
            .min(self.notice.since)
            .min(now - SENIORITY);
        terms.is_desperate = self.waited() > IMPATIENCE;
        let own = has_trip.then(|| self.go_on(start, &terms)).flatten();
        let target = self.pilot.target.filter(|_| own.is_some());
        let offer = own.or_else(|| self.escape(start, terms, blocked?));
        if offer.is_none() && (has_trip || blocked.is_some()) {
            self.passenger.retry_at = now + RETRY;
        }
        self.passenger.tries = self.passenger.tries.wrapping_add(1);
        self.passenger.bid = offer.map(|offer| Deal {
            lapses_at: offer.booking.departs_at,
            destination: target.map(|(target, _)| target.destination),
            offer,
        });
    }

    /// A part of its own trip.
    fn go_on(&mut self, start: &Run, terms: &Terms) -> Option<Offer> {
        let (now, waited) = (self.now(), self.waited());
        let kept = self.passenger.draft.take();
        let kept =
            kept.filter(|(draft, lapses_at)| now < *lapses_at && !draft.ends_at_other(self.table));
        let (mut draft, lapses_at) = kept.unwrap_or_else(|| {
            let draft = self.rehearse(self.understudy(), start.clone(), false);
            let life = if draft.is_timeless() {
                REDRAFT.max(waited)
            } else {
                2.0 * RETRY
            };
            (draft, now + life)
        });
        self.learn_from(&draft);
        if draft.is_idle() {
            if draft.pilot.has_finished() && draft.pilot.status == Status::Arrived {
                self.pilot.items.clear();
                self.pilot.arrive(start.feet());
            } else {
                self.passenger.draft = Some((draft, lapses_at));
            }
            return None;
        }
        let needs_room = self
            .passenger
            .needs_room_until
            .is_some_and(|until| now < until);
        let mut offer = (!needs_room)
            .then(|| draft.fit(self.simulator, self.table, terms))
            .flatten();
        if offer.is_none() && waited > ASKING && self.notice.asks_for.is_none() {
            let since = self.notice.since;
            let trail = draft.wanted(self.simulator, self.table, terms);
            self.notice.asks_for = trail.map(|trail| Ask {
                trail,
                since,
                needs_room,
            });
        }
        self.passenger.draft = Some((draft, lapses_at));
        if offer.is_none() && waited > IMPATIENCE && self.passenger.tries % 4 == 1 {
            let mut leaping = self.rehearse(self.understudy(), start.clone(), true);
            leaping.leave_end_out();
            offer = leaping.fit(self.simulator, self.table, terms);
        }
        offer
    }

    /// A copy of its pilot that steers by sight.
    pub(super) fn understudy(&self) -> Box<Pilot> {
        let mut pilot = Box::new(self.pilot.clone());
        (pilot.leg, pilot.expected, pilot.books) = (LegKind::Wait, None, false);
        pilot.plan.clear();
        if pilot.items.is_empty() {
            pilot.drop_path();
            pilot.status = Status::Planning;
        }
        pilot
    }

    /// The understudy jumps over or stops behind those who will not move for it. One that `leaps` does so
    /// with all who stand.
    pub(super) fn rehearse(&mut self, understudy: Box<Pilot>, run: Run, leaps: bool) -> Draft {
        let radius = self.simulator.rules.hull.radius;
        let fixture = |other: &Agent| {
            let (goal, reach) = (other.signal.goal, radius + other.hull.radius);
            let activity = match other.signal.activity {
                _ if other.signal.notice.is_none() => Activity::Unsteered,
                Activity::Arrived if understudy.shares_goal(goal, reach) => Activity::Arrived,
                Activity::Arrived | Activity::Waiting if leaps => Activity::Waiting,
                _ => return None,
            };
            let (signal, velocity) = (
                Signal {
                    activity,
                    goal,
                    ..Signal::default()
                },
                Vec3::ZERO,
            );
            let hull = Hull {
                radius: other.hull.radius + BERTH * radius,
                ..other.hull
            };
            Some(Agent {
                signal,
                velocity,
                hull,
                ..*other
            })
        };
        let fixtures = Vec::from_iter(self.table.agents().filter_map(fixture));
        let (mut traffic, has_company) = (Traffic::default(), !fixtures.is_empty());
        traffic.renew(fixtures);
        let company = has_company.then_some(Company {
            traffic: &traffic,
            id: self.id,
        });
        let berth = self.passenger.berth.as_ref();
        let start = berth.map_or(self.here, |(rest, _)| rest).feet();
        let seconds = AHEAD + if leaps { 0.0 } else { self.waited() };
        let stage = (&mut *self.simulator, self.map, company);
        Draft::rehearse(understudy, stage, (start, run), seconds)
    }

    /// The pilot goes on with what a rehearsal of its own trip has found out.
    fn learn_from(&mut self, draft: &Draft) {
        let (pilot, understudy) = (&mut *self.pilot, &draft.pilot);
        pilot.failures.clone_from(&understudy.failures);
        if let Some((target, _)) = understudy.target {
            pilot.target = pilot.target.or(Some((target, self.here.clock.now)));
            pilot.signal.goal = understudy.signal.goal;
        }
        if matches!(understudy.status, Status::Moving | Status::Arrived) {
            pilot.status = Status::Moving;
        } else if draft.is_idle() && understudy.has_finished() {
            pilot.items.clear();
            (pilot.status, pilot.setback) = (understudy.status, understudy.setback);
            pilot.request.clone_from(&understudy.request);
        }
    }
}
