//! Finding the next trail to book, and booking it.

use super::{
    super::{start_of, LegKind, Status},
    draft::Draft,
    fitting::{Errand, Offer, Terms},
    Deal, Desk,
};
use crate::{
    avoidance::{Agent, Ask},
    plan::simulator::Run,
    rules::Intent,
};
use std::ops::Range;

/// The ticks from a bid to its departure, in which it must win.
const BIDDING: u32 = 4;
/// The most seconds that it looks ahead for a hold from which to depart.
const LONGEST_FLIGHT: f64 = 4.0;
/// The seconds between tries at a booking, and those for which a draft is kept.
const RETRY: f64 = 0.15;
const REDRAFT: f64 = 2.0;
/// It puts off a departure by up to so many seconds, and one more for each that it has waited. So a
/// stream of bodies keeps a narrow way for a while, but not for good.
const DELAY: f64 = 0.5;
/// But it plans to stand for no more than so many in all, or else for no more than the second from now.
const LONGEST_STAND: f64 = 8.0;
const LAST_DELAY: f64 = 3.5;
/// After waiting for this many seconds, it asks for its way.
const ASKING: f64 = 0.3;
/// After this many, it also tries to jump over those who stand.
const LEAPING: f64 = 1.0;
/// After this many, all make way for it: those on older trips, and those who have arrived at its goal.
pub(super) const GIVING_IN: f64 = 4.0;
/// After standing for this many, it gives up its place, which those who hold it up may need.
pub(super) const PATIENCE: f64 = 3.0;
/// Between so many seconds of standing with no booking, none who came later may run under it.
const RESPITE: [f64; 2] = [5.0, 11.0];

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
                self.passenger.stopped_at = booking.departs_at + seconds;
            }
            let passenger = &mut *self.passenger;
            (passenger.booked, passenger.has_departed) = (Some(bid), false);
            (passenger.draft, passenger.way_out) = (None, None);
        }
    }

    pub(super) fn is_due_to_bid(&self) -> bool {
        let passenger = &*self.passenger;
        let is_free = match &passenger.booked {
            Some(deal) if passenger.has_departed && deal.destination.is_some() => {
                let played = self.ticks_since(deal.offer.booking.departs_at);
                let left = u32::try_from(deal.offer.braking as i64 - played);
                let is_due = left.is_ok_and(|left| (BIDDING..2 * BIDDING).contains(&left));
                let has_news = self.pilot.target.is_none() && self.pilot.status != Status::Arrived;
                is_due && deal.offer.arrival.is_none() || has_news
            }
            Some(_) => false,
            None => passenger.berth.is_some() || self.pilot.plan.is_empty(),
        };
        let is_left_alone = self.pilot.status == Status::Arrived
            && self.pilot.has_finished()
            && self.first_blocked().is_none();
        is_free && !is_left_alone && passenger.bid.is_none() && self.now() >= passenger.retry_at
    }

    pub(super) fn look_for_booking(&mut self, budget: u64) {
        match (&self.passenger.booked, &self.passenger.berth) {
            (Some(_), _) => self.bid_on_the_way(),
            (None, Some(_)) => self.bid_from_berth(budget),
            (None, None) => self.bid_from_moving_ground(budget),
        }
    }

    /// Its plan, up to where a new trail could take over from it.
    fn fork(&mut self) -> Option<Run> {
        let (mut run, planned) = (self.here.clone(), self.pilot.plan.iter());
        let intents = planned.map(|(intent, _)| *intent);
        let intents = intents.chain(std::iter::repeat(Intent::default()));
        for intent in intents.take(self.simulator.ticks_in(LONGEST_FLIGHT) as usize) {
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
        let mut draft = self.draft_trip(fork, false);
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
        self.pilot.think(
            self.simulator,
            self.map,
            (&self.here.motion, self.here.clock),
            budget,
        );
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
        let left = (LONGEST_STAND - self.stood()).max(LAST_DELAY);
        let terms = Terms {
            longest_wait: (DELAY + self.waited()).min(left),
            respite: self.respite().start,
            hop: dodge.as_ref().map(|dodge| dodge.rises.clone()),
            ..Terms::at(clock.now)
        };
        let start = start_of(&rest.motion, clock);
        if self.stands_aside() {
            self.passenger.retry_at = self.now() + RETRY;
        } else if self.pilot.items.is_empty() {
            self.passenger.draft = None;
            self.pilot.think(
                self.simulator,
                self.map,
                (&start.motion, self.here.clock),
                budget,
            );
        }
        self.bid(&start, terms);
    }

    /// That of the stay that it is in.
    pub(super) fn respite(&self) -> Range<f64> {
        let [start, end] = RESPITE.map(|seconds| self.now() - self.stood() + seconds);
        start..end
    }

    /// The time of the earliest ask that it should get out of the way for.
    fn first_blocked(&self) -> Option<f64> {
        let (pilot, radius) = (&*self.pilot, self.simulator.rules.hull.radius);
        self.table.first_blocked(|other: &Agent, ask| {
            let goes_first = if pilot.items.is_empty() {
                // One who comes to where it stands itself need not get past.
                !pilot.shares_goal(other.signal.goal, radius + other.hull.radius)
            } else {
                (ask.since, other.id) < (self.notice.since, self.id)
            };
            goes_first || self.now() - ask.stopped_at > GIVING_IN
        })
    }

    /// For a part of its own trip, or else for a way out of another's.
    fn bid(&mut self, start: &Run, mut terms: Terms) {
        let (now, has_trip, blocked) = (
            self.now(),
            !self.pilot.items.is_empty(),
            self.first_blocked(),
        );
        let draft = self.passenger.draft.as_ref();
        let is_impatient = draft
            .is_some_and(|(draft, _)| !draft.is_stalled(self.simulator.rules.hull.radius))
            && self.stood() > PATIENCE;
        let must_leave = blocked.is_some() || is_impatient;
        let passenger = &mut *self.passenger;
        passenger.leaving_since = must_leave.then(|| passenger.leaving_since.unwrap_or(now));
        passenger.way_out.take_if(|_| blocked.is_none());
        if passenger.way_out.is_none() {
            self.notice.asks_for = None;
        }
        // One who is in another's way may go wherever that is no worse.
        terms.heeds_if_narrow = blocked.map_or(f64::MAX, f64::next_down);
        terms.heeds = terms.heeds_if_narrow.min(self.notice.since);
        terms.errand = blocked.map_or(Errand::Trip, |_| Errand::TripOutOfWay);
        let own = has_trip.then(|| self.go_on(start, &terms)).flatten();
        let target = self.pilot.target.filter(|_| own.is_some());
        let offer = own.or_else(|| must_leave.then(|| self.escape(start, terms, blocked))?);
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
        let is_overtaken = |draft: &Draft| waited <= GIVING_IN && draft.ends_at_other(self.table);
        let kept = self.passenger.draft.take();
        let kept = kept.filter(|(draft, lapses_at)| now < *lapses_at && !is_overtaken(draft));
        let (mut draft, lapses_at) = kept.unwrap_or_else(|| {
            let draft = self.draft_trip(start.clone(), false);
            let life = if draft.is_timeless() && !draft.is_stalled(self.simulator.rules.hull.radius)
            {
                REDRAFT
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
        let mut offer = draft.fit(self.simulator, self.table, terms);
        if offer.is_none() && waited > ASKING && self.notice.asks_for.is_none() {
            let since = self.notice.since;
            let trail = draft.wanted(self.simulator, self.table, terms);
            self.notice.asks_for = trail.map(|trail| Ask {
                trail,
                since,
                stopped_at: self.passenger.stopped_at,
            });
        }
        self.passenger.draft = Some((draft, lapses_at));
        if offer.is_none() && waited > LEAPING && self.passenger.tries % 4 == 1 {
            let mut leaping = self.draft_trip(start.clone(), true);
            leaping.leave_end_out();
            offer = leaping.fit(self.simulator, self.table, terms);
        }
        offer
    }
}
