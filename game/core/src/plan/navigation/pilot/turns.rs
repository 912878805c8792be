//! Taking turns at a ladder, a lift or a jump. A manoeuvre cannot swerve, so its body claims the room
//! for it, and sets out only when nobody is in that room or has claimed it first.

use super::{Company, LegKind, Pilot};
use crate::{
    avoidance::{Activity, Agent, Claim, Neighbour, Passage},
    geometry::Hull,
    math::{horizontal, Vec3},
    plan::{
        navigation::itinerary::{Purpose, Task},
        simulator::{Run, Simulator, Stance},
    },
    rules::Motion,
    tilt::Tilt,
    tolerance::SKIN,
};
use std::sync::Arc;

/// Two passages are one if their ends are within so many of a body's widths.
const SAME_END: f64 = 3.0;
/// A queue keeps this many times the distance at which its bodies touch. In 2D a third must fit between.
const QUEUE: [f64; 2] = [1.7, 3.2];
/// The seconds in which a walker sees a claim and stops short of it.
const REACTION: f64 = 0.2;

/// What a body may do about the manoeuvre that it has planned.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Go,
    /// It would leave the ground before it could learn that another has set out in the same tick.
    Announce,
    Wait,
}

/// How far apart two bodies are whose feet are `offset` apart, from the first to the second.
fn gap_between([own, other]: [Hull; 2], tilt: Tilt, offset: Vec3) -> f64 {
    let (offset, reach) = (tilt.to_own(offset), own.radius + other.radius);
    let rise = (offset.y - own.height).max(-offset.y - other.height);
    if own.is_2d {
        return rise.max(offset.x.abs() - reach);
    }
    horizontal(offset).with_y((rise + reach).max(0.0)).length() - reach
}

/// The room for a `run` from `start`, with points about a radius apart.
pub(super) fn claim_of(simulator: &Simulator, run: &Run, taken_at: Option<f64>) -> Claim {
    let feet = run.trail.as_deref().unwrap_or_default();
    let mut trail = Vec::<(Vec3, f64)>::new();
    for (index, at) in feet.iter().enumerate() {
        let is_new =
            |(last, _): &(Vec3, f64)| last.distance(*at) > 0.5 * simulator.rules.hull.radius;
        if trail.last().is_none_or(is_new) || index + 1 == feet.len() {
            trail.push((
                *at,
                run.clock.now - (feet.len() - 1 - index) as f64 * simulator.dt,
            ));
        }
    }
    Claim { trail, taken_at }
}

impl Company<'_> {
    /// Whether anybody is in the room that a body would claim, or is about to be.
    pub(super) fn is_anyone_in(&self, claim: &Claim, hull: Hull, motion: &Motion) -> bool {
        claim.trail.iter().any(|(feet, _)| {
            self.traffic.any_within(*feet, 2.0 * hull.height, |other| {
                let gap = |own: Vec3, theirs: Vec3| {
                    gap_between([hull, other.hull], motion.tilt, theirs - own)
                };
                // One who comes up behind it must do the stopping.
                let is_behind = other.velocity.dot(*feet - motion.feet) > 0.0;
                let soon = other.feet + other.velocity * (REACTION * f64::from(!is_behind));
                other.id != self.id
                    && other.hull.is_2d == hull.is_2d
                    && gap(*feet, other.feet).min(gap(*feet, soon))
                        < (4.0 * SKIN).min(gap(motion.feet, other.feet) - SKIN)
            })
        })
    }

    /// Whether the rest of a claim crosses that of one who set out first.
    pub(super) fn is_crossed(&self, claim: &Claim, hull: Hull, tilt: Tilt, now: f64) -> bool {
        let since = claim.taken_at.unwrap_or(now);
        let is_first = |other: &Agent, theirs: &Claim| {
            theirs
                .taken_at
                .is_some_and(|at| (at, other.id) < (since, self.id))
        };
        self.crosses(claim, (hull, tilt), now, is_first)
    }

    /// Whether the rest of a claim crosses any other that `counts`.
    fn crosses(
        &self,
        claim: &Claim,
        (hull, tilt): (Hull, Tilt),
        now: f64,
        counts: impl Fn(&Agent, &Claim) -> bool,
    ) -> bool {
        let own = claim.rest(now);
        let Some(start) = own.clone().next() else {
            return false;
        };
        let range = own
            .clone()
            .map(|feet| feet.distance(start))
            .fold(0.0, f64::max);
        let crosses = |other: &Agent| {
            let gap = |own: Vec3, theirs: Vec3| gap_between([hull, other.hull], tilt, theirs - own);
            let meets = |theirs: Vec3| {
                let least = (4.0 * SKIN).min(gap(start, theirs) - SKIN);
                own.clone().any(|feet| gap(feet, theirs) < least)
            };
            let theirs = other
                .signal
                .claim
                .as_ref()
                .filter(|theirs| counts(other, theirs));
            other.id != self.id && theirs.is_some_and(|theirs| theirs.rest(now).any(meets))
        };
        let mut others = self.traffic.claimants(start, range + 2.0 * hull.height);
        others.any(crosses)
    }

    /// Whether one who set out first is coming the other way through a passage.
    fn is_met_in(&self, own: &Passage, hull: Hull) -> bool {
        let (near, since) = (
            SAME_END * 2.0 * hull.radius,
            own.entered_at.unwrap_or(f64::MAX),
        );
        self.traffic.claimants(own.entry, near).any(|other| {
            other.signal.passage.as_ref().is_some_and(|theirs| {
                other.id != self.id
                    && theirs
                        .entered_at
                        .is_some_and(|at| (at, other.id) < (since, self.id))
                    && own.entry.distance(theirs.exit) < near
                    && own.exit.distance(theirs.entry) < near
                    && (theirs.exit - theirs.entry).dot(own.exit - own.entry) < 0.0
            })
        })
    }
}

impl Pilot {
    /// Notes the next passage of its path, for a body that stands.
    pub(super) fn look_for_passage(&mut self, simulator: &Simulator, now: f64) {
        let mut plays = self
            .items
            .iter()
            .filter_map(|item| match &item.task {
                Task::Play(play) => Some(play),
                _ => None,
            })
            .peekable();
        let entry = plays.peek().map(|play| play.from.spot);
        let last = plays.find(
            |play| !matches!(&play.purpose, Purpose::Reach(to) if to.stance != Stance::Standing),
        );
        self.signal.passage = entry.map(|entry| {
            Arc::new(Passage {
                entry: entry.at(simulator.world, now),
                exit: last
                    .map_or(entry, |play| play.manoeuvre.landing)
                    .at(simulator.world, now),
                entered_at: None,
            })
        });
    }

    /// Whether a body that stands, or holds on, must wait before it takes a claim.
    pub(super) fn must_wait(
        &self,
        simulator: &Simulator,
        company: Company,
        (motion, now): (&Motion, f64),
        claim: &Claim,
    ) -> bool {
        let hull = simulator.rules.hull;
        let way = claim
            .trail
            .last()
            .map_or(Vec3::ZERO, |(end, _)| *end - motion.feet);
        let defers = |other: &Agent, _: &Claim| {
            other.signal.course.dot(way) <= 0.0 && self.avoider.defers_to(&other.signal)
        };
        let to_enter = self
            .signal
            .passage
            .as_ref()
            .filter(|passage| passage.entered_at.is_none());
        to_enter.is_some_and(|passage| company.is_met_in(passage, hull))
            || to_enter.is_some() && company.crosses(claim, (hull, motion.tilt), now, defers)
            || company.is_anyone_in(claim, hull, motion)
            || company.is_crossed(claim, hull, motion.tilt, now)
    }

    /// For a manoeuvre's `run`. One that was announced keeps the time of that.
    pub(super) fn take_turn(
        &mut self,
        simulator: &mut Simulator,
        company: Company,
        start: &Run,
        run: &Run,
    ) -> (Turn, Claim) {
        let (now, claim) = (start.clock.now, self.signal.claim.as_ref());
        let announced = claim
            .filter(|_| self.leg == LegKind::Wait)
            .and_then(|claim| claim.taken_at);
        let mut claim = claim_of(simulator, run, announced);
        if self.must_wait(simulator, company, (&start.motion, now), &claim) {
            claim.taken_at = None;
            return (Turn::Wait, claim);
        }
        claim.taken_at.get_or_insert(now);
        let is_rival = |other: &Agent| other.id != company.id && other.signal.passage.is_some();
        let has_rival =
            company
                .traffic
                .any_within(run.feet(), 2.0 * simulator.scale.range, is_rival);
        if has_rival && announced.is_none() && simulator.is_standing(start) {
            let mut first = start.afresh();
            simulator.tick(&mut first, run.steps[0].intent);
            if !simulator.is_standing(&first) || !simulator.can_stop(&first) {
                return (Turn::Announce, claim);
            }
        }
        if simulator.is_standing(start) {
            self.remember_way_back(simulator.spot_of(start));
        }
        if let Some(passage) = &mut self.signal.passage {
            Arc::make_mut(passage).entered_at.get_or_insert(now);
        }
        (Turn::Go, claim)
    }

    /// Two may set out in one tick. The later gives up while it still stands.
    pub(super) fn yield_turn(
        &mut self,
        simulator: &Simulator,
        company: Company,
        motion: &Motion,
        now: f64,
    ) {
        let Some(claim) = self
            .signal
            .claim
            .as_ref()
            .filter(|_| self.leg == LegKind::Manoeuvre)
        else {
            return;
        };
        let (hull, is_new) = (simulator.rules.hull, |since: f64| {
            now - since < 1.5 * simulator.dt
        });
        let passage = self.signal.passage.as_ref();
        if claim.taken_at.is_some_and(is_new)
            && simulator.stance_of(motion) == Some(Stance::Standing)
            && (company.is_crossed(claim, hull, motion.tilt, now)
                || passage.is_some_and(|passage| company.is_met_in(passage, hull)))
        {
            (self.signal.passage, self.signal.claim, self.done_by_leg) = (None, None, 0);
            self.plan.clear();
        }
    }

    /// Whether it has come up behind one who waits for the same passage, or to one that someone is
    /// coming out of.
    pub(super) fn is_in_queue(
        &self,
        company: Company,
        (feet, hull): (Vec3, Hull),
        neighbours: &[Neighbour],
    ) -> bool {
        let Some(passage) = &self.signal.passage else {
            return false;
        };
        let (entry, near) = (passage.entry, SAME_END * 2.0 * hull.radius);
        let is_before_it = |other: &Neighbour| {
            let signal = &other.agent.signal;
            // Each is measured to its own exit, so no two can wait for each other.
            let is_further_on = |theirs: &Arc<Passage>| {
                theirs.entry.distance(entry) < near
                    && theirs.exit.distance(passage.exit) < near
                    && other.agent.feet.distance(theirs.exit) < feet.distance(passage.exit)
            };
            signal.activity == Activity::Waiting
                && other.distance < QUEUE[usize::from(hull.is_2d)] * other.reach
                && other.agent.feet.distance(entry) < feet.distance(entry)
                && signal.passage.as_ref().is_some_and(is_further_on)
        };
        neighbours.iter().any(is_before_it)
            || feet.distance(entry) < near && company.is_met_in(passage, hull)
    }
}
