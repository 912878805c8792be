//! How much of a draft the timetable has room for, and when.

use super::{super::Status, draft::Draft};
use crate::{
    avoidance::{Activity, Agent, Booking, Hop, Timetable},
    plan::simulator::Simulator,
    rules::Intent,
};

/// A body that waits leaves so many of its radii between itself and the next.
const ROOM: f64 = 0.6;
/// Of the stops that a trail gets to, so many are tried for each time of departure.
const MOST_TRIED: usize = 4;
/// The seconds between the times of departure that are tried.
const INTERVAL: f64 = 0.08;

/// A part of a draft that could be booked.
#[derive(Clone, Debug)]
pub(super) struct Offer {
    pub booking: Booking,
    pub intents: Vec<Intent>,
    /// The ticks before it lets go of the stick.
    pub braking: usize,
    pub ends_trip: bool,
}

/// What a booking must keep to.
pub(super) struct Terms {
    /// The first time at which it may depart, and the seconds for which that may be put off.
    pub earliest: f64,
    pub longest_wait: f64,
    /// That of the body while it waits.
    pub hop: Option<Hop>,
    /// It stops in the way of nobody who has waited since this time, or for longer.
    pub heeds: f64,
    /// The same for a narrow stop: one at which others may not be able to pass.
    pub heeds_if_narrow: f64,
    /// It takes a narrow stop even where there are others. On its own trip, it must be able to hop there.
    pub is_desperate: bool,
    /// It only gets out of the way, and so takes the nearest stop.
    pub is_escape: bool,
}

impl Terms {
    /// For a trail of its own trip that departs at just this time.
    pub fn at(time: f64) -> Self {
        Self {
            earliest: time,
            longest_wait: 0.0,
            hop: None,
            heeds: f64::MIN,
            heeds_if_narrow: f64::MAX,
            is_desperate: false,
            is_escape: false,
        }
    }
}

/// Whether a body takes a narrow stop by choice, and whether its draft has no other.
#[derive(Clone, Copy)]
struct Narrow {
    is_taken: bool,
    is_all: bool,
}

impl Draft {
    /// Whether its trip ends where another has since come to stand.
    pub fn ends_at_other(&self, table: &Timetable) -> bool {
        let is_there = |agent: &Agent| {
            let reach = 2.0 * agent.hull.radius;
            agent.signal.activity == Activity::Arrived
                && self.pilot.shares_goal(agent.signal.goal, reach)
        };
        let end = self.trail[self.trail.len() - 1];
        self.pilot.status == Status::Arrived
            && table.is_taken(end, 0.0)
            && table.agents().any(is_there)
    }

    fn is_narrow(&mut self, simulator: &mut Simulator, number: usize) -> bool {
        let stop = &mut self.stops[number];
        let is_end = stop.index == self.intents.len();
        !stop.is_apart || stop.hop(simulator, &self.pilot.preferences).is_none() && !is_end
    }

    /// The numbers of the stops that nobody else will stand at, and whether narrow ones may be taken.
    fn choices(
        &mut self,
        simulator: &mut Simulator,
        table: &Timetable,
        terms: &Terms,
    ) -> (Vec<usize>, Narrow) {
        let (numbers, room) = (0..self.stops.len(), ROOM * simulator.rules.hull.radius);
        let is_free = |number: &usize| {
            let stop = &self.stops[*number];
            !table.is_taken(stop.feet, room * f64::from(stop.index < self.intents.len()))
        };
        let free = Vec::from_iter(numbers.clone().filter(is_free));
        let is_narrow = |number| self.is_narrow(simulator, number);
        (
            free,
            Narrow {
                is_taken: terms.is_desperate,
                is_all: numbers.rev().all(is_narrow),
            },
        )
    }

    /// The way to a stop, if a body may wait there.
    fn offer(
        &mut self,
        simulator: &mut Simulator,
        (table, terms): (&Timetable, &Terms),
        number: usize,
        narrow: Narrow,
    ) -> Option<Offer> {
        let is_narrow = self.is_narrow(simulator, number);
        let stop =
            (narrow.is_taken || narrow.is_all || !is_narrow).then_some(&mut self.stops[number])?;
        let hop = stop.hop(simulator, &self.pilot.preferences);
        let (tilt, coast) = (stop.run.motion.tilt, stop.run.trail.iter().flatten());
        let trail = self.trail[..=stop.index].iter().copied();
        let trail = trail.chain(coast.map(|feet| tilt.to_own(*feet))).collect();
        let booking = Booking::new(trail, self.starts_at, [terms.hop.clone(), hop]);
        let heeds = if is_narrow {
            terms.heeds_if_narrow
        } else {
            terms.heeds
        };
        let is_hemmed_in =
            booking.hops[1].is_none() && is_narrow && !terms.is_escape && !narrow.is_all;
        (stop.is_safe && !is_hemmed_in && !table.would_block(&booking, heeds)).then(|| Offer {
            booking,
            intents: [&self.intents[..stop.index], &stop.run.intents()].concat(),
            braking: stop.index,
            ends_trip: stop.index == self.intents.len() && self.pilot.status == Status::Arrived,
        })
    }

    /// The trail to its first stop that is free, or else to its last.
    pub fn wanted(
        &mut self,
        simulator: &mut Simulator,
        table: &Timetable,
        terms: &Terms,
    ) -> Option<Booking> {
        let calm = Terms {
            is_desperate: false,
            hop: None,
            ..*terms
        };
        let (free, narrow) = self.choices(simulator, table, &calm);
        let mut numbers = free.into_iter().chain((0..self.stops.len()).rev());
        let offer =
            numbers.find_map(|number| self.offer(simulator, (table, terms), number, narrow));
        Some(offer?.booking)
    }

    /// The earliest booking that the timetable allows, to the furthest stop that it can then get to.
    pub fn fit(
        &mut self,
        simulator: &mut Simulator,
        table: &Timetable,
        terms: &Terms,
    ) -> Option<Offer> {
        let (mut numbers, narrow) = self.choices(simulator, table, terms);
        numbers.first()?;
        if !terms.is_escape {
            numbers.reverse();
        }
        let mut offers: Vec<Option<Option<Offer>>> = vec![None; self.stops.len()];
        let mut whole = Booking::new(self.trail.clone(), 0.0, [terms.hop.clone(), None]);
        let survey = table.survey(&whole.bounds.grown(4.0 * simulator.rules.hull.radius));
        let step = f64::from(simulator.ticks_in(INTERVAL)) * simulator.dt;
        let found = (0..=(terms.longest_wait / step) as u32).find_map(|steps| {
            whole.departs_at = terms.earliest + step * f64::from(steps);
            survey.can_wait_for(&whole).then_some(())?;
            let mut limit = survey.first_conflict(&whole).unwrap_or(usize::MAX);
            if (whole.departs_at - self.starts_at).abs() > 0.5 * simulator.dt {
                limit = limit.min(self.timeless);
            }
            let mut tried = 0;
            for &number in &numbers {
                if self.stops[number].index >= limit || tried == MOST_TRIED {
                    continue;
                }
                let make = || self.offer(simulator, (table, terms), number, narrow);
                if let Some(offer) = offers[number].get_or_insert_with(make) {
                    offer.booking.departs_at = whole.departs_at;
                    if survey.allows(&offer.booking) {
                        return Some(offer.clone());
                    }
                    tried += 1;
                }
            }
            None
        });
        simulator.work += survey.work();
        found
    }
}
