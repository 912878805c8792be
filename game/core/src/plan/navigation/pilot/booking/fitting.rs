//! How much of a draft the timetable has room for, and when.

use super::{super::Status, draft::Draft};
use crate::{
    avoidance::{Activity, Agent, Booking, Hop, Timetable},
    plan::simulator::Simulator,
    rules::Intent,
};

/// A body that waits leaves so many of its radii between itself and the next. One who only gets out of
/// the way leaves the second number, and so finds room in a queue.
const ROOM: [f64; 2] = [4.5, 0.2];
/// A stop that is not the end of its trip is at least so many radii from where it is.
pub(super) const LEAST_MOVE: f64 = 3.0;
/// It books up to so many seconds of its trip at a time, unless it has nowhere to stop in those.
const AHEAD: f64 = 2.5;
/// Of the stops that a trail gets to, so many are tried for each time of departure.
const MOST_TRIED: usize = 4;
/// The seconds between the times of departure that are tried.
const INTERVAL: f64 = 0.08;

/// A part of a draft that could be booked.
#[derive(Clone, Debug)]
pub(super) struct Offer {
    pub booking: Booking,
    pub intents: Vec<Intent>,
    /// The ticks before it begins to brake.
    pub braking: usize,
    /// Those after which it has arrived, if it does.
    pub arrival: Option<usize>,
}

/// Why a body moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Errand {
    Trip,
    /// It is in another's way, so it stops as close to others as it can.
    TripOutOfWay,
    /// It does that too, and takes the nearest stop. If desperate, that may be a narrow one.
    Escape {
        is_desperate: bool,
    },
}

/// What a booking must keep to.
pub(super) struct Terms {
    /// The first time at which it may depart, and the seconds for which that may be put off.
    pub earliest: f64,
    pub longest_wait: f64,
    /// That of the body while it waits.
    pub hop: Option<Hop>,
    /// It stops in the way of no ask up to this time.
    pub heeds: f64,
    /// The same for a narrow stop: one at which others may not be able to pass.
    pub heeds_if_narrow: f64,
    pub errand: Errand,
    /// When its own respite begins.
    pub respite: f64,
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
            errand: Errand::Trip,
            respite: f64::MAX,
        }
    }

    fn is_escape(&self) -> bool {
        matches!(self.errand, Errand::Escape { .. })
    }
}

/// The ways to a draft's stops on some terms, each worked out when it is first asked for.
struct Offers<'a, 'b> {
    draft: &'a mut Draft,
    simulator: &'a mut Simulator<'b>,
    table: &'a Timetable<'a>,
    terms: &'a Terms,
    takes_narrow: bool,
    known: Vec<Option<Option<Offer>>>,
}

impl<'a, 'b> Offers<'a, 'b> {
    fn new(
        draft: &'a mut Draft,
        simulator: &'a mut Simulator<'b>,
        table: &'a Timetable<'a>,
        terms: &'a Terms,
    ) -> Self {
        let count = draft.stops.len();
        let mut offers = Self {
            draft,
            simulator,
            table,
            terms,
            takes_narrow: terms.errand == Errand::Escape { is_desperate: true },
            known: vec![None; count],
        };
        offers.takes_narrow |=
            !terms.is_escape() && (0..count).rev().all(|number| offers.is_narrow(number));
        offers
    }

    /// Whether a stop is as far as the body's own trip goes.
    fn is_goal(&self, number: usize) -> bool {
        Some(self.draft.stops[number].index) == self.draft.goal && !self.terms.is_escape()
    }

    /// Whether a body may stop there only for want of a better place.
    fn is_narrow(&mut self, number: usize) -> bool {
        !self.is_goal(number)
            && !self.draft.stops[number].is_passing_place(
                self.simulator,
                self.table,
                &self.draft.pilot.preferences,
            )
    }

    /// The numbers of the stops that nobody else will stand at.
    fn free(&self) -> Vec<usize> {
        let (draft, radius) = (&*self.draft, self.simulator.rules.hull.radius);
        let room = ROOM[usize::from(self.terms.errand != Errand::Trip)] * radius;
        let is_free = |number: &usize| {
            let stop = &draft.stops[*number];
            let has_arrived =
                draft.goal.is_some_and(|goal| goal <= stop.index) && !self.terms.is_escape();
            let is_end =
                stop.index == draft.goal.unwrap_or(draft.intents.len()) && !self.terms.is_escape();
            (has_arrived || stop.feet.distance(draft.trail[0]) > LEAST_MOVE * radius)
                && !self.table.is_taken(stop.feet, room * f64::from(!is_end))
        };
        (0..draft.stops.len()).filter(is_free).collect()
    }

    /// The way to a stop, if a body may wait there.
    fn get(&mut self, number: usize) -> Option<Offer> {
        if self.known[number].is_none() {
            self.known[number] = Some(self.make(number));
        }
        self.known[number].clone()?
    }

    fn make(&mut self, number: usize) -> Option<Offer> {
        let (is_narrow, is_goal) = (self.is_narrow(number), self.is_goal(number));
        let (draft, terms) = (&mut *self.draft, self.terms);
        let stop = (self.takes_narrow || !is_narrow).then_some(&mut draft.stops[number])?;
        let hop = stop.hop(self.simulator, &draft.pilot.preferences);
        let (tilt, coast) = (stop.run.motion.tilt, stop.run.trail.iter().flatten());
        let trail = draft.trail[..=stop.index].iter().copied();
        let trail = trail.chain(coast.map(|feet| tilt.to_own(*feet))).collect();
        let booking = Booking::new(trail, draft.starts_at, [terms.hop.clone(), hop])
            .reserving(&draft.reserves);
        let heeds = if is_narrow {
            terms.heeds_if_narrow
        } else {
            terms.heeds
        };
        let is_allowed = stop.is_safe && (is_goal || !self.table.would_block(&booking, heeds));
        let arrives = draft.pilot.status == Status::Arrived && !terms.is_escape();
        is_allowed.then(|| {
            let intents = [&draft.intents[..stop.index], &stop.run.intents()].concat();
            let goal = draft.goal.filter(|goal| arrives && *goal <= stop.index);
            Offer {
                booking,
                braking: stop.index,
                arrival: goal.map(|goal| if is_goal { intents.len() } else { goal }),
                intents,
            }
        })
    }
}

impl Draft {
    /// Whether its trip ends where another has since come to stand.
    pub fn ends_at_other(&self, table: &Timetable) -> bool {
        let is_there = |agent: &Agent| {
            let reach = 2.0 * agent.hull.radius;
            agent.signal.activity == Activity::Arrived
                && self.pilot.shares_goal(agent.signal.goal, reach)
        };
        let end = self.end();
        self.pilot.status == Status::Arrived
            && table.is_taken(end, 0.0)
            && table.agents().any(is_there)
    }

    /// The trail to its first stop that is free. With none, it wants whoever is at its goal to move.
    pub fn wanted(
        &mut self,
        simulator: &mut Simulator,
        table: &Timetable,
        terms: &Terms,
    ) -> Option<Booking> {
        let goal = self.goal.filter(|_| !terms.is_escape()).map(|_| self.end());
        let mut offers = Offers::new(self, simulator, table, terms);
        let first = offers
            .free()
            .into_iter()
            .find_map(|number| offers.get(number));
        let goal = || goal.map(|end| Booking::standing(end, 0.0, None));
        first.map(|offer| offer.booking).or_else(goal)
    }

    /// The earliest booking that the timetable allows, to the best stop that it can then get to.
    pub fn fit(
        &mut self,
        simulator: &mut Simulator,
        table: &Timetable,
        terms: &Terms,
    ) -> Option<Offer> {
        let mut whole = Booking::new(self.trail.clone(), 0.0, [terms.hop.clone(), None])
            .reserving(&self.reserves);
        let indices = Vec::from_iter(self.stops.iter().map(|stop| stop.index));
        let (starts_at, timeless, dt) = (self.starts_at, self.timeless, simulator.dt);
        let (ahead, step) = (
            simulator.ticks_in(AHEAD) as usize,
            f64::from(simulator.ticks_in(INTERVAL)) * dt,
        );
        let bounds = whole.bounds.grown(4.0 * simulator.rules.hull.radius);
        let mut offers = Offers::new(self, simulator, table, terms);
        let mut numbers = offers.free();
        let first = numbers
            .iter()
            .position(|number| offers.get(*number).is_some())?;
        let (nearest, survey) = (indices[numbers[first]], table.survey(&bounds));
        let obstacle = survey.first_obstacle(&whole).unwrap_or(usize::MAX);
        numbers.retain(|number| (nearest..obstacle).contains(&indices[*number]));
        numbers.first()?;
        // The best is the first at or past a goal that is near, or else the furthest that is near.
        let goal = offers.draft.goal.filter(|goal| *goal <= ahead);
        numbers.sort_by_key(|number| match (indices[*number], goal) {
            (index, _) if terms.is_escape() => (false, index),
            (index, Some(goal)) => (index < goal, index.abs_diff(goal)),
            (index, None) => (index > ahead, index.abs_diff(ahead)),
        });
        let found = (0..=(terms.longest_wait / step) as u32).find_map(|steps| {
            whole.departs_at = terms.earliest + step * f64::from(steps);
            let mut limit = survey.first_conflict(&whole, nearest).unwrap_or(usize::MAX);
            limit = limit.min(
                table
                    .first_intrusion(&whole, terms.respite)
                    .unwrap_or(limit),
            );
            if (whole.departs_at - starts_at).abs() > 0.5 * dt {
                limit = limit.min(timeless);
            }
            (nearest < limit && survey.can_wait_for(&whole)).then_some(())?;
            let reached = numbers.iter().filter(|number| indices[**number] < limit);
            let reached = reached.filter_map(|number| offers.get(*number));
            reached.take(MOST_TRIED).find_map(|mut offer| {
                offer.booking.departs_at = whole.departs_at;
                survey.allows(&offer.booking).then_some(offer)
            })
        });
        simulator.work += survey.work();
        found
    }
}
