//! Makes one character's input, tick by tick.

mod avoiding;
mod booking;
mod breaking_out;
mod legs;
mod resting;
mod retreating;
mod searching;
mod sight;
mod turns;
mod vaulting;

use super::{
    footing::Clearing,
    itinerary::{Itinerary, Task},
    path::{Destination, Failures, PathSearch, Suspect, Target},
    Preferences,
};
use crate::{
    avoidance::{Avoider, Signal, Traffic},
    math::{Vec2, Vec3},
    plan::{
        map::{Focus, Map, PlaceId},
        simulator::{Run, Simulator, Spot},
    },
    prefetch::Footprint,
    rules::{Intent, Motion},
    world::{Clock, World},
};
use std::collections::VecDeque;

/// A body this far from where its plan has it, in metres, has been disturbed.
const OFF_PLAN: f64 = 0.01;

/// How a trip stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It waits for a path.
    #[default]
    Planning,
    Moving,
    Arrived,
    /// It goes as near as is safe, and on if a way opens.
    NoWay,
}

/// What a pilot needs of its map.
#[derive(Clone, Debug)]
pub struct Request {
    pub focus: Focus,
    /// A body at a place that the map lacks.
    pub start: Option<Run>,
    /// The whole map has no way there.
    pub needs_closer_look: bool,
}

/// The other bodies of a tick, and which of them is the pilot's own.
#[derive(Clone, Copy, Debug)]
pub struct Company<'a> {
    pub traffic: &'a Traffic,
    pub id: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LegKind {
    /// A straight one, which may be left to get past someone.
    Walk,
    /// It keeps the body where it is, or leans on a crate.
    Wait,
    /// Once begun, it is played to its end.
    Manoeuvre,
    /// A trail or a hop that is in the timetable.
    Booked,
}

impl LegKind {
    fn is_binding(self) -> bool {
        matches!(self, Self::Manoeuvre | Self::Booked)
    }
}

/// The state of the map when a search last failed.
#[derive(Clone, Copy, Debug)]
struct Setback {
    time: f64,
    links: usize,
    was_whole: bool,
}

#[derive(Clone, Debug)]
pub struct Pilot {
    pub(super) destination: Destination,
    /// For a trial that only shows that a sensor can be entered.
    pub may_die: bool,
    preferences: Preferences,
    status: Status,
    /// What the path leads to, and when it was sought.
    target: Option<(Target, f64)>,
    search: Option<Box<PathSearch>>,
    setback: Option<Setback>,
    /// Since when it has had no place to walk to.
    off_map_since: Option<f64>,
    pub(super) failures: Failures,
    items: Itinerary,
    /// The leg's input for each tick to come, with the feet after it.
    plan: VecDeque<(Intent, Vec3)>,
    /// The items that the leg does, which go when it has been played.
    done_by_leg: usize,
    /// Whether the last of those ends the trip.
    is_last_leg: bool,
    expected: Option<Vec3>,
    /// Where the leg ends.
    landing: Option<Spot>,
    leg: LegKind,
    /// In place of the plan, for a walk that it has had to leave.
    astray: Option<avoiding::Astray>,
    /// When it last did so, since its path was found.
    displaced_at: Option<f64>,
    /// How far from its goal it had to stop.
    standoff: f64,
    /// Since when those who stand at its goal have held it up.
    held_short_since: Option<f64>,
    /// The side by which it goes round them, and since when.
    rounding: Option<(f64, f64)>,
    avoider: Avoider,
    /// What that last chose in place of its wish.
    swerve: Option<Vec2>,
    /// The input that it last gave in place of its plan's, and until when that holds.
    held: Option<(Intent, f64)>,
    /// Its last move, and when that last went against the one before.
    stride: (Vec3, f64),
    /// Where its last passages began, and the one of those that it is going back to, since when.
    way_back: Vec<Vec3>,
    retreat: Option<(Vec3, f64)>,
    has_company: bool,
    /// Its dealings with the timetable, while it moves only by that.
    passenger: Option<Box<booking::Passenger>>,
    clearing: Clearing,
    signal: Signal,
    idle_legs: u32,
    /// When it last planned.
    thought_at: f64,
    /// The seconds that it has waited for the first item.
    waited: f64,
    /// And those for which it has waited for others to leave it room.
    queued: f64,
    last: Intent,
    request: Option<Box<Request>>,
}

impl Pilot {
    pub fn new(destination: Destination) -> Self {
        Self {
            destination,
            may_die: false,
            status: Status::Planning,
            target: None,
            search: None,
            setback: None,
            off_map_since: None,
            failures: Failures::default(),
            items: Itinerary::new(),
            plan: VecDeque::new(),
            done_by_leg: 0,
            is_last_leg: false,
            expected: None,
            landing: None,
            leg: LegKind::Wait,
            astray: None,
            displaced_at: None,
            standoff: 0.0,
            held_short_since: None,
            rounding: None,
            avoider: Avoider::default(),
            swerve: None,
            held: None,
            stride: (Vec3::ZERO, f64::MIN),
            way_back: Vec::new(),
            retreat: None,
            has_company: false,
            passenger: None,
            clearing: Clearing::UNKNOWN,
            signal: Signal::default(),
            preferences: Preferences::default(),
            idle_legs: 0,
            thought_at: f64::MIN,
            waited: 0.0,
            queued: 0.0,
            last: Intent::default(),
            request: None,
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it is playing a jump or a climb.
    pub fn is_in_manoeuvre(&self) -> bool {
        self.leg == LegKind::Manoeuvre && self.expected.is_some()
    }

    /// The same, within a tick.
    fn is_committed(&self) -> bool {
        self.leg == LegKind::Manoeuvre && !self.plan.is_empty()
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// A change makes it find its path again.
    pub fn prefer(&mut self, preferences: &Preferences) {
        if self.preferences != *preferences {
            self.preferences.clone_from(preferences);
            if self.status != Status::Arrived {
                self.drop_path();
            }
        }
    }

    /// The points that it means to go through, after the body's feet.
    pub fn path<'a>(&'a self, world: &'a World, now: f64) -> impl Iterator<Item = Vec3> + 'a {
        let leg = self.plan.iter().map(|(_, feet)| *feet).step_by(4);
        let end = self
            .landing
            .filter(|_| self.astray.is_some() || !self.plan.is_empty());
        let rest = self
            .items
            .iter()
            .skip(self.done_by_leg)
            .map(|item| match &item.task {
                Task::Pass(spot) | Task::Stop(spot, _) => *spot,
                Task::Play(play) => play.manoeuvre.landing,
            });
        leg.chain(
            end.into_iter()
                .chain(rest)
                .map(move |spot| spot.at(world, now)),
        )
    }

    /// For a target that may have moved a little. A jump that has begun is finished.
    pub fn follow(&mut self, destination: Destination) {
        self.destination = destination;
    }

    /// For a new trip. A jump that has begun is finished.
    pub fn set_out_for(&mut self, destination: Destination) {
        (self.destination, self.status) = (destination, Status::Planning);
        (self.failures, self.avoider) = (Failures::default(), Avoider::default());
        (self.retreat, self.rounding) = (None, None);
        self.drop_path();
    }

    /// For a point that may be given on every tick. One that has moved by less than `near` is the same trip's.
    pub fn send_to(&mut self, destination: Destination, near: f64) {
        match (self.destination, destination) {
            (Destination::Point { at: before, .. }, Destination::Point { at, .. })
                if at == before || at.distance(before) < near && self.status != Status::Arrived =>
            {
                self.follow(destination)
            }
            _ => self.set_out_for(destination),
        }
    }

    /// For a new map, of a level that has changed.
    pub fn forget_map(&mut self) {
        (self.failures, self.search, self.setback) = (Failures::default(), None, None);
        if self.status != Status::Arrived {
            // The path is kept while it works, but its links are no longer the map's.
            self.items
                .iter_mut()
                .for_each(|item| item.suspect = Suspect::Start(PlaceId::MAX));
            self.target = self.target.filter(|_| self.status == Status::Moving);
        }
    }

    /// For a trip that has been called off: the next input of a jump that has begun, if there is one.
    pub fn finish_jump(&mut self, motion: &Motion) -> Option<Intent> {
        let (intent, feet) = self
            .plan
            .pop_front()
            .filter(|_| self.leg.is_binding() && motion.mode.carrier().is_none())?;
        self.expected = Some(feet);
        Some(intent)
    }

    /// Fetches what its next tick will read from elsewhere. It should itself have been fetched a while ago.
    #[inline]
    pub fn prefetch(&self) {
        if let Some(next) = self.plan.front() {
            Footprint::of(next).prefetch_part(0..2 * size_of_val(next));
        }
        if let Some(item) = self.items.front() {
            Footprint::of(item).prefetch_part(0..2 * size_of_val(item));
        }
    }

    /// Whether it has no way yet, or something to ask.
    pub fn needs_map(&self) -> bool {
        self.request.is_some() || matches!(self.status, Status::Planning | Status::NoWay)
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take().map(|request| *request)
    }

    fn drop_path(&mut self) {
        (self.target, self.search, self.setback) = (None, None, None);
        (self.done_by_leg, self.waited, self.idle_legs) = (0, 0.0, 0);
        self.items.clear();
        (self.astray, self.displaced_at) = (None, None);
        self.avoider.think_again();
        if !self.leg.is_binding() {
            self.signal.claim = None;
            self.plan.clear();
        }
    }

    /// Gives up a leg part of the way along. A walk has done the items before the nearest.
    fn leave_leg(&mut self, simulator: &Simulator, feet: Vec3, now: f64) {
        let walked = if self.leg == LegKind::Walk {
            self.done_by_leg
        } else {
            0
        };
        self.done_by_leg = simulator.items_passed((feet, now), self.items.iter().take(walked));
        (self.astray, self.signal.claim) = (None, None);
        self.avoider.think_again();
        self.plan.clear();
    }

    fn idle_intent(&self) -> Intent {
        Intent::default().with_camera_yaw(self.last.camera_yaw)
    }

    fn arrive(&mut self, feet: Vec3) {
        self.rounding = None;
        self.standoff = self.signal.goal.map_or(0.0, |goal| goal.distance(feet));
        if self.status == Status::Moving {
            self.status = Status::Arrived;
        }
    }

    /// The input for the tick after `clock`'s. Planning stops when the simulator's work comes to `budget`.
    pub fn steer(
        &mut self,
        simulator: &mut Simulator,
        map: &Map,
        motion: &Motion,
        clock: Clock,
        budget: u64,
    ) -> Intent {
        self.steer_among(None, simulator, map, (motion, clock), budget)
    }

    /// The same, for a body that may not be alone.
    pub fn steer_among(
        &mut self,
        company: Option<Company>,
        simulator: &mut Simulator,
        map: &Map,
        (motion, clock): (&Motion, Clock),
        budget: u64,
    ) -> Intent {
        let hid = std::mem::replace(&mut simulator.scratch.hides_characters, true);
        self.choose_manner(simulator, company, motion, clock.now);
        let intent = self.next_intent(company, simulator, map, (motion, clock), budget);
        simulator.scratch.hides_characters = hid;
        intent
    }

    /// Gives up a plan that the body has left, and a path to a target that has moved.
    fn check_plan(&mut self, simulator: &Simulator, motion: &Motion, clock: Clock, budget: u64) {
        let is_off_plan = |feet: Vec3| feet.distance_squared(motion.feet) > OFF_PLAN * OFF_PLAN;
        if self.expected.take().is_some_and(is_off_plan) {
            self.leave_leg(simulator, motion.feet, clock.now);
        }
        if budget > 0 && self.is_target_stale(simulator, motion, clock.now) {
            self.drop_path();
        }
    }

    /// In the manner that it has chosen.
    fn next_intent(
        &mut self,
        company: Option<Company>,
        simulator: &mut Simulator,
        map: &Map,
        (motion, clock): (&Motion, Clock),
        budget: u64,
    ) -> Intent {
        self.check_plan(simulator, motion, clock, budget);
        let unplanned = match company.filter(|_| self.passenger.is_some()) {
            Some(company) => {
                self.steer_by_timetable(company, simulator, map, (motion, clock), budget)
            }
            None => self.steer_by_sight(company, simulator, map, (motion, clock), budget),
        };
        let planned = self.plan.pop_front();
        (self.last, self.expected) =
            planned.map_or((unplanned, None), |(intent, feet)| (intent, Some(feet)));
        self.last
    }
}

/// Whether a timer that has gone from `before` to `now` has passed a multiple of `lap`.
fn has_lapped(before: f64, now: f64, lap: f64) -> bool {
    (now / lap) as u32 > (before / lap) as u32
}

fn start_of(motion: &Motion, clock: Clock) -> Run {
    Run {
        trail: Some(Vec::new()),
        ..Run::new(motion.clone(), clock)
    }
}
