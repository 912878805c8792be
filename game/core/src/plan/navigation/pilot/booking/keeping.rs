//! Keeping to the timetable: standing at a berth, hopping there, departing, and giving up a trail.

use super::{
    super::{LegKind, Status, OFF_PLAN},
    Desk,
};
use crate::{
    avoidance::{Booking, Survey},
    plan::simulator::Run,
};

/// The seconds between looks at whether its trail is still clear.
const LOOKOUT: f64 = 0.1;
/// On its way, it stops for one whom it would meet within this many seconds.
const WARNING: f64 = 1.0;

impl Desk<'_, '_> {
    /// For a body whose booking takes it to its goal, where it may not stop.
    pub(super) fn arrive_if_due(&mut self) {
        let (Some(deal), Some((target, _))) = (&self.passenger.booked, self.pilot.target) else {
            return;
        };
        let (here, booking) = (self.here, &self.notice.booking);
        let is_there = |ticks: usize| {
            self.ticks_since(booking.departs_at) == ticks as i64
                && booking.trail[ticks].distance(here.motion.tilt.to_own(here.feet())) < OFF_PLAN
        };
        if deal.destination == Some(target.destination) && deal.offer.arrival.is_some_and(is_there)
        {
            self.pilot.arrive(here.feet());
        }
    }

    /// For a body whose plan has ended, or has been cut short.
    pub(super) fn find_feet(&mut self) {
        let (here, passenger) = (self.here, &mut *self.passenger);
        (self.notice.hopped_at, self.pilot.leg) = (None, LegKind::Wait);
        let is_at = |(rest, _): &(Run, _)| rest.feet().distance(here.feet()) < OFF_PLAN;
        if passenger.berth.as_ref().is_some_and(is_at) && self.simulator.can_park(here) {
            return;
        }
        let was_moved = passenger.berth.take().is_some() && self.pilot.status != Status::Arrived;
        (passenger.bid, passenger.draft, passenger.way_out) = (None, None, None);
        passenger.leaving_since = None;
        if let Some(deal) = passenger.booked.take() {
            passenger.stopped_at = passenger.stopped_at.min(here.clock.now);
            let is_at_goal = deal.offer.arrival == Some(deal.offer.intents.len());
            if !(is_at_goal && self.pilot.status == Status::Arrived) {
                self.pilot.drop_path();
            }
        } else if was_moved {
            self.pilot.drop_path();
        }
        self.come_to_rest();
    }

    /// Makes its berth where it is, or else a plan that brings it to rest.
    fn come_to_rest(&mut self) {
        let (here, simulator) = (self.here, &mut *self.simulator);
        let mut rest = here.clone();
        if simulator.stance_of(&here.motion).is_none() {
            self.pilot.recover(simulator, here);
        } else if !simulator.come_to_rest(&mut rest) {
            // It may be about to coast off its ground.
            let (mut run, spot) = (here.clone(), simulator.spot_of(here));
            if simulator.can_park(here) && simulator.stop_at(&mut run, spot, OFF_PLAN) {
                self.pilot.adopt(simulator, run, 0, LegKind::Wait);
            }
        } else if rest.ticks() > 0 {
            self.pilot.adopt(simulator, rest, 0, LegKind::Wait);
        } else {
            let dodge = simulator.dodge_from(here, &self.pilot.preferences);
            (self.passenger.berth, self.passenger.retry_at) = (Some((rest, dodge)), self.now());
            self.stay();
        }
    }

    /// Gives up any booking from its berth.
    fn stay(&mut self) {
        if let Some((rest, dodge)) = &self.passenger.berth {
            let feet = rest.motion.tilt.to_own(rest.feet());
            let hop = dodge.as_ref().map(|dodge| dodge.rises.clone());
            self.notice.booking = Booking::standing(feet, self.now(), hop);
        }
        if self.passenger.booked.take().is_some() {
            self.passenger.stopped_at = self.passenger.stopped_at.min(self.now());
            self.pilot.drop_path();
        }
    }

    /// Gives up a trail that someone has come into, such as a player, while it still can.
    pub(super) fn look_out(&mut self) {
        let (now, table) = (self.now(), self.table);
        let is_last_chance = self.ticks_since(self.notice.booking.departs_at) == 0;
        if self.passenger.booked.is_none() || now < self.passenger.look_at && !is_last_chance {
            return;
        }
        self.passenger.look_at = now + LOOKOUT;
        let (booking, dt) = (&self.notice.booking, self.simulator.dt);
        let survey = table.survey(&booking.bounds);
        let conflict = survey.first_conflict(booking, 0);
        let is_soon = |index: usize| booking.departs_at + index as f64 * dt < now + WARNING;
        if !self.passenger.has_departed {
            if conflict.is_some() || !survey.can_wait_for(booking) {
                self.stay();
            }
        } else if conflict.is_some_and(is_soon) {
            self.passenger.look_at = now;
            if self.had_better_stop(&survey) {
                self.pilot.plan.clear();
                self.find_feet();
            }
        }
    }

    /// Whether it can stop with nobody in the way, or else has its last chance to stop at all.
    fn had_better_stop(&mut self, survey: &Survey) -> bool {
        let (here, simulator) = (self.here, &mut *self.simulator);
        let (mut rest, mut on) = (here.clone(), here.afresh());
        if !simulator.come_to_rest(&mut rest) {
            return false;
        }
        let dodge = simulator.dodge_from(&rest, &self.pilot.preferences);
        let feet = std::iter::once(here.feet()).chain(rest.trail.into_iter().flatten());
        let trail = feet.map(|feet| here.motion.tilt.to_own(feet)).collect();
        let stop = Booking::new(
            trail,
            here.clock.now,
            [None, dodge.map(|dodge| dodge.rises)],
        );
        survey.allows(&stop)
            || self.pilot.plan.front().is_some_and(|(intent, _)| {
                !(simulator.hold(&mut on, *intent, 1) && simulator.come_to_rest(&mut on))
            })
    }

    pub(super) fn hop_if_due(&mut self) {
        let Some((rest, Some(dodge))) = &self.passenger.berth else {
            return;
        };
        if self.pilot.plan.is_empty() && self.table.must_hop_now() {
            let (feet, up) = (rest.feet(), rest.motion.tilt.up());
            let trail = dodge.rises[1..].iter().map(|rise| feet + up * *rise);
            self.pilot
                .plan
                .extend(dodge.intents.iter().copied().zip(trail));
            (self.pilot.leg, self.notice.hopped_at) = (LegKind::Booked, Some(self.here.clock.now));
            self.pilot.landing = Some(self.simulator.spot_of(rest));
        }
    }

    pub(super) fn depart_if_due(&mut self) {
        let played = usize::try_from(self.ticks_since(self.notice.booking.departs_at));
        let (Some(deal), Ok(played), false) =
            (&self.passenger.booked, played, self.passenger.has_departed)
        else {
            return;
        };
        // Its hops may have left it a hair from where it rehearsed.
        let (mut run, mut intents) = (self.here.clone(), deal.offer.intents.iter().skip(played));
        let is_alive = intents.all(|intent| self.simulator.hold(&mut run, *intent, 1));
        let miss = run.motion.tilt.to_own(run.feet()) - deal.offer.booking.end();
        (self.passenger.berth, self.passenger.has_departed) = (None, true);
        self.notice.hopped_at = None;
        self.passenger.parked_at = self.here.clock.now + f64::from(run.ticks()) * self.simulator.dt;
        self.pilot.plan.clear();
        self.pilot.items.clear();
        if is_alive && miss.length() < OFF_PLAN {
            self.pilot.adopt(self.simulator, run, 0, LegKind::Booked);
        } else {
            self.find_feet();
        }
    }
}
