//! Taking turns at a ladder, a lift or a jump. A manoeuvre cannot swerve, so it is begun only while
//! nobody is in its way or has set out to be.

use super::{Company, LegKind, Pilot};
use crate::{
    avoidance::{Activity, Agent, Neighbour, Passage, Plea},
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

/// Two passages are one if their ends are within so many of a body's widths.
const SAME_END: f64 = 3.0;
/// A queue keeps this many times the distance at which its bodies touch.
const QUEUE: f64 = 1.7;

/// How far apart two bodies are whose feet are `offset` apart, from the first to the second.
fn gap_between([own, other]: [Hull; 2], tilt: Tilt, offset: Vec3) -> f64 {
    let (offset, reach) = (tilt.to_own(offset), own.radius + other.radius);
    let rise = (offset.y - own.height).max(-offset.y - other.height);
    if own.is_2d {
        return rise.max(offset.x.abs() - reach);
    }
    horizontal(offset).with_y((rise + reach).max(0.0)).length() - reach
}

impl Company<'_> {
    /// The way that someone has asked it to go.
    pub(super) fn way_out_asked(&self) -> Option<Vec3> {
        let mut pleas = self
            .traffic
            .in_passages()
            .filter_map(|other| other.signal.plea);
        Some(pleas.find(|plea| plea.to == self.id)?.way_out)
    }

    /// The first body that a `run` from `start` would touch, and where its own feet would be then.
    pub(super) fn first_in_the_way(
        &self,
        simulator: &Simulator,
        start: &Run,
        run: &Run,
    ) -> Option<(&Agent, Vec3)> {
        let (hull, tilt) = (simulator.rules.hull, start.motion.tilt);
        run.trail.iter().flatten().find_map(|feet| {
            let mut met = None::<&Agent>;
            self.traffic
                .each_within(*feet, 2.0 * hull.height, |other, _| {
                    let gap = |feet: Vec3| gap_between([hull, other.hull], tilt, other.feet - feet);
                    let is_met = other.id != self.id
                        && other.hull.is_2d == hull.is_2d
                        && gap(*feet) < (4.0 * SKIN).min(gap(start.feet()) - SKIN);
                    met = met
                        .filter(|met| !is_met || met.id < other.id)
                        .or(is_met.then_some(other));
                });
            Some((met?, *feet))
        })
    }

    /// Whether one who set out first is coming the other way, or to the same place.
    fn is_taken(&self, own: &Passage, is_entering: bool, hull: Hull, tilt: Tilt) -> bool {
        let Some((since, end)) = own.taken else {
            return false;
        };
        let is_same = |one: Vec3, other: Vec3| one.distance(other) < SAME_END * 2.0 * hull.radius;
        self.traffic.in_passages().any(|other| {
            let Some(Passage {
                entry,
                exit,
                taken: Some((theirs, their_end)),
            }) = other.signal.passage
            else {
                return false;
            };
            let is_opposite = is_entering
                && is_same(own.entry, exit)
                && is_same(own.exit, entry)
                && (exit - entry).dot(own.exit - own.entry) < 0.0;
            (theirs, other.id) < (since, self.id)
                && other.id != self.id
                && (is_opposite
                    || gap_between([hull, other.hull], tilt, their_end - end) < 4.0 * SKIN)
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
        self.signal.passage = entry.map(|entry| Passage {
            entry: entry.at(simulator.world, now),
            exit: last
                .map_or(entry, |play| play.manoeuvre.landing)
                .at(simulator.world, now),
            taken: None,
        });
    }

    /// Whether it may play a manoeuvre's `run` now. If not, it asks whoever is in the way to leave.
    pub(super) fn take_turn(
        &mut self,
        simulator: &Simulator,
        company: Company,
        start: &Run,
        run: &Run,
    ) -> bool {
        let last_plea = self.signal.plea.take();
        let Some(passage) = &mut self.signal.passage else {
            return true;
        };
        let since = passage.taken.map_or(start.clock.now, |(since, _)| since);
        let wanted = Passage {
            taken: Some((since, run.feet())),
            ..*passage
        };
        passage.taken = passage.taken.map(|_| (since, start.feet()));
        let (is_entering, tilt) = (passage.taken.is_none(), start.motion.tilt);
        let stays_out = is_entering && start.clock.now < self.stays_out_until;
        if stays_out || company.is_taken(&wanted, is_entering, simulator.rules.hull, tilt) {
            return false;
        }
        let Some((other, feet)) = company.first_in_the_way(simulator, start, run) else {
            *passage = wanted;
            return true;
        };
        let rank = |feet: Vec3, entry: Vec3, id: u32| (feet.distance(entry), id);
        let is_before_it = other.signal.passage.is_some_and(|theirs| {
            is_entering
                && rank(other.feet, theirs.entry, other.id)
                    < rank(start.feet(), wanted.entry, company.id)
        });
        let stands = matches!(other.signal.activity, Activity::Waiting | Activity::Arrived);
        if !is_before_it && (stands || last_plea.is_some_and(|plea| plea.to == other.id)) {
            let level = |way: Vec3| horizontal(tilt.to_own(way)).try_normalize();
            let way_out = level(other.feet - feet).unwrap_or(-start.motion.facing);
            self.signal.plea = Some(Plea {
                to: other.id,
                way_out: tilt.to_world(way_out),
            });
        }
        false
    }

    /// Two may set out in one tick. The later gives up while it still stands.
    pub(super) fn yield_turn(
        &mut self,
        simulator: &Simulator,
        company: Company,
        motion: &Motion,
        now: f64,
    ) {
        let Some(passage) = &mut self.signal.passage else {
            return;
        };
        let is_new = passage
            .taken
            .is_some_and(|(since, _)| now - since < 1.5 * simulator.dt);
        if is_new
            && self.leg == LegKind::Manoeuvre
            && simulator.stance_of(motion) == Some(Stance::Standing)
            && company.is_taken(passage, true, simulator.rules.hull, motion.tilt)
        {
            (passage.taken, self.done_by_leg) = (None, 0);
            self.plan.clear();
        }
    }

    /// Whether it has come up behind one who waits for the same passage.
    pub(super) fn is_in_queue(&self, feet: Vec3, neighbours: &[Neighbour]) -> bool {
        let Some(Passage { entry, .. }) = self.signal.passage else {
            return false;
        };
        neighbours.iter().any(|other| {
            let signal = &other.agent.signal;
            signal.activity == Activity::Waiting
                && other.distance < QUEUE * other.reach
                && other.agent.feet.distance(entry) < feet.distance(entry)
                && signal
                    .passage
                    .is_some_and(|theirs| theirs.entry.distance(entry) < SAME_END * other.reach)
        })
    }
}
