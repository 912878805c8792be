//! Coming to rest among others, and going back to one's place after making way.

use super::{Pilot, Status};
use crate::{
    avoidance::{Activity, Neighbour, Terrain, Traffic},
    math::{Vec2, Vec3},
    plan::{
        navigation::footing::flat,
        simulator::{Run, Simulator},
    },
};

/// It stops behind others who stand at its goal, within this many times the distance at which they touch.
const HUDDLE: f64 = 1.3;
/// Further from the goal, it does so once it has tried for this many seconds to get round them.
const SETTLING: f64 = 0.5;
/// It goes round them, for at most so many seconds, while they would fit into a circle that it is outside.
/// Each takes this share of the square of the touching distance from the square of its radius.
const LONGEST_ROUND: f64 = 2.5;
const ROOM_OF_EACH: f64 = 0.3;
/// After making way, it goes back to its place once it has been left alone for this many seconds.
const CALM: f64 = 0.6;

impl Pilot {
    /// Whether it has gone as far as it can, for now.
    pub(super) fn is_resting(&self) -> bool {
        let is_done =
            matches!(self.status, Status::Arrived | Status::NoWay) || self.setback.is_some();
        is_done && self.items.is_empty()
    }

    pub(super) fn shares_goal_with(&self, other: &Neighbour) -> bool {
        self.shares_goal(other.agent.signal.goal, other.reach)
    }

    /// For a body that would touch it at a distance of `reach`.
    pub(super) fn shares_goal(&self, goal: Option<Vec3>, reach: f64) -> bool {
        let within = self.target.map_or(0.0, |(target, _)| target.within);
        let goals = self.signal.goal.zip(goal);
        goals.is_some_and(|(own, theirs)| own.distance(theirs) < reach.max(within))
    }

    /// Several that are sent to one place stand round it.
    pub(super) fn stop_behind_others(&mut self, run: &Run, neighbours: &[Neighbour]) {
        let Some(goal) = self.signal.goal.filter(|_| self.is_walking()) else {
            return;
        };
        let distance = goal.distance(run.feet());
        let within = self.target.map_or(0.0, |(target, _)| target.within);
        if self.rounding.is_some() && distance < within {
            return self.stop_here(run.feet());
        }
        let is_in_front = |other: &Neighbour| {
            let (feet, signal) = (other.agent.feet, &other.agent.signal);
            let stands_there = match signal.activity {
                Activity::Arrived => self.shares_goal_with(other),
                Activity::Unsteered => {
                    other.velocity == Vec2::ZERO && feet.distance(goal) < other.reach
                }
                _ => false,
            };
            // It may be kept from touching them by another who waits too.
            let is_near = other.distance < HUDDLE * other.reach
                || self.avoider.held_up() > 2.0 * SETTLING && other.distance < 2.0 * other.reach;
            is_near && stands_there && feet.distance(goal) < distance
        };
        let Some(other) = neighbours.iter().find(|other| is_in_front(other)) else {
            self.held_short_since = None;
            return;
        };
        let (now, is_held_up) = (run.clock.now, self.avoider.held_up() > 0.0);
        self.held_short_since = is_held_up.then(|| self.held_short_since.unwrap_or(now));
        let has_tried = self
            .held_short_since
            .is_some_and(|since| now - since > SETTLING);
        if has_tried || distance < within + HUDDLE * other.reach {
            self.stop_here(run.feet());
        }
    }

    fn stop_here(&mut self, feet: Vec3) {
        self.held_short_since = None;
        (self.astray, self.done_by_leg, self.displaced_at) = (None, 0, None);
        self.items.clear();
        self.plan.clear();
        self.arrive(feet);
    }

    /// The unit vector along the rim of those who stand at its goal, while they hold it up and there is room
    /// nearer to that. Without it, those who come from one side would end in a line.
    pub(super) fn way_round_huddle(
        &mut self,
        simulator: &mut Simulator,
        traffic: &Traffic,
        run: &Run,
        neighbours: &[Neighbour],
    ) -> Option<Vec2> {
        let is_held_up = self.avoider.held_up() > 0.0 || self.rounding.is_some();
        (is_held_up && self.is_last_leg && self.is_walking() && !simulator.is_2d()).then_some(())?;
        let (goal, within, now) = (self.signal.goal?, self.target?.0.within, run.clock.now);
        let (inward, distance) =
            flat(run.motion.tilt.to_own(goal - run.feet())).normalize_and_length();
        let mut sharers = neighbours
            .iter()
            .filter(|other| self.shares_goal_with(other));
        let has_huddle = sharers
            .clone()
            .any(|other| other.agent.signal.activity == Activity::Arrived);
        let other = sharers.find(|other| {
            has_huddle
                && other.distance < 2.0 * other.reach
                && other.offset.dot(inward) > 0.0
                && other.offset.perp_dot(inward).abs() < other.reach
        })?;
        let mut needed = (within + other.reach).powi(2);
        traffic.each_within(goal, distance, |_| {
            needed += ROOM_OF_EACH * other.reach * other.reach
        });
        let (side, since) = self
            .rounding
            .unwrap_or((other.offset.perp_dot(inward).signum(), now));
        let way = inward.perp() * side;
        let goes_round = distance * distance > needed
            && now - since < LONGEST_ROUND
            && self
                .footing(simulator, traffic, run, &[])
                .is_open(&[way * (2.0 * other.reach)]);
        goes_round.then(|| {
            self.rounding = Some((side, since));
            way
        })
    }

    /// One that has made way goes back, unless it is as near to its goal as it was.
    pub(super) fn go_back_to_place(&mut self, simulator: &Simulator, run: &Run) {
        let is_calm = self
            .displaced_at
            .is_some_and(|then| run.clock.now - then > CALM);
        if is_calm && self.status == Status::Arrived && self.items.is_empty() {
            self.displaced_at = None;
            let within = self.target.map_or(0.0, |(target, _)| target.within);
            let most = within.max(self.standoff + 0.1 * simulator.scale.cell);
            if self
                .signal
                .goal
                .is_some_and(|goal| goal.distance(run.feet()) > most)
            {
                self.drop_path();
            }
        }
    }
}
