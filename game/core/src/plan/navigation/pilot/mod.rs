//! Makes one character's input, tick by tick.

mod avoiding;
mod booking;
mod legs;
mod resting;
mod retreating;
mod searching;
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
        simulator::{Run, Simulator, Spot, Stance},
    },
    prefetch::Footprint,
    rules::{Intent, Motion},
    world::{Clock, World},
};
use std::collections::VecDeque;

/// A body this far from where its plan has it, in metres, has been disturbed.
const OFF_PLAN: f64 = 0.01;
/// With no way found, it looks again after this many seconds if the map has grown, and after the
/// second in any case.
const RETRY: [f64; 2] = [0.5, 10.0];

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
    avoider: Avoider,
    /// What that last chose in place of its wish.
    swerve: Option<Vec2>,
    /// Its last move, and when that last went against the one before.
    stride: (Vec3, f64),
    /// Where its last passages began, and the one of those that it is going back to, since when.
    way_back: Vec<Vec3>,
    retreat: Option<(Vec3, f64)>,
    has_company: bool,
    /// It moves only by the timetable, and `passenger` has its dealings with that.
    books: bool,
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
            avoider: Avoider::default(),
            swerve: None,
            stride: (Vec3::ZERO, f64::MIN),
            way_back: Vec::new(),
            retreat: None,
            has_company: false,
            books: false,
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
        self.retreat = None;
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
        match company.filter(|_| self.books) {
            Some(company) => {
                self.check_plan(simulator, motion, clock, budget);
                self.steer_by_timetable(company, simulator, map, (motion, clock), budget);
                self.next_intent(self.idle_intent());
            }
            None => _ = self.steer_by_sight(company, simulator, map, (motion, clock), budget),
        }
        simulator.scratch.hides_characters = hid;
        self.last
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

    /// The plan's next input, if it has any.
    fn next_intent(&mut self, unplanned: Intent) -> Intent {
        let planned = self.plan.pop_front();
        (self.last, self.expected) =
            planned.map_or((unplanned, None), |(intent, feet)| (intent, Some(feet)));
        self.last
    }

    /// Plans leg by leg, and swerves round whoever it sees.
    fn steer_by_sight(
        &mut self,
        company: Option<Company>,
        simulator: &mut Simulator,
        map: &Map,
        (motion, clock): (&Motion, Clock),
        budget: u64,
    ) -> Intent {
        self.check_plan(simulator, motion, clock, budget);
        self.has_company = company.is_some();
        if let Some(company) = company {
            self.yield_turn(simulator, company, motion, clock.now);
            self.rejoin_path(simulator, motion, clock);
        }
        let is_on_loose_body = self.plan.is_empty() && simulator.is_on_loose_body(motion);
        let stepping_off = self
            .target
            .filter(|_| is_on_loose_body)
            .and_then(|(target, _)| {
                simulator.stick_off_sliding_body(&start_of(motion, clock), target.bounds.centre())
            });
        if self.plan.is_empty() && self.astray.is_none() && stepping_off.is_none() {
            self.items
                .drain(..std::mem::take(&mut self.done_by_leg).min(self.items.len()));
            if simulator.stance_of(motion).is_none() {
                self.recover(simulator, &start_of(motion, clock));
            } else if budget > 0 && self.may_plan(clock.now) {
                self.thought_at = clock.now;
                self.think(simulator, company, map, (motion, clock), budget);
            }
            if self.plan.is_empty() {
                self.keep_place(simulator, motion, clock);
            }
        }
        self.end_retreat_if_over(clock.now);
        // Making way cannot wait, so it is not counted against planning.
        let work = simulator.work;
        let swerve = company.and_then(|company| self.avoid(simulator, company, motion, clock));
        simulator.work = work;
        let unplanned = swerve.unwrap_or(self.idle_intent());
        let unplanned =
            stepping_off.unwrap_or_else(|| self.steadied(simulator, motion, clock.now, unplanned));
        self.next_intent(unplanned)
    }

    fn think(
        &mut self,
        simulator: &mut Simulator,
        company: Option<Company>,
        map: &Map,
        (motion, clock): (&Motion, Clock),
        budget: u64,
    ) {
        if self.items.is_empty()
            && self.status == Status::Moving
            && self.target.is_some()
            && self.search.is_none()
        {
            self.arrive(motion.feet);
        }
        if simulator.stance_of(motion) == Some(Stance::Standing) {
            self.signal.passage = None;
        }
        let is_due = self.setback.is_some_and(|setback| {
            let (age, has_grown) = (clock.now - setback.time, map.size()[1] > setback.links);
            let has_news =
                map.is_whole != setback.was_whole || map.size()[1] > setback.links * 5 / 4;
            has_news || age > RETRY[usize::from(!has_grown && setback.was_whole)]
        });
        if is_due {
            if self
                .setback
                .is_some_and(|setback| clock.now - setback.time > RETRY[1])
            {
                self.failures = Failures::default();
            }
            self.drop_path();
        }
        let is_done = self.target.is_some() && self.search.is_none() && self.items.is_empty();
        if is_done && !simulator.is_on_character(motion) {
            return;
        }
        let start = start_of(motion, clock);
        let toward = self
            .target
            .map_or(motion.feet + 2.0 * simulator.scale.cell, |(target, _)| {
                target.bounds.centre()
            });
        let may_dismount = self.target.is_some() || simulator.is_on_character(motion);
        if let Some(run) = simulator.among_characters(|simulator| {
            may_dismount.then(|| simulator.dismounting_leg(&start, toward))?
        }) {
            self.adopt(simulator, run, 0, LegKind::Manoeuvre);
            return;
        }
        if self.target.is_none() {
            self.begin_search(simulator, map, &start);
        }
        self.go_on_searching(simulator, map, &start, budget / 2 + 1);
        // A leg of no ticks only finds that the body is there already.
        while self.plan.is_empty() && !self.items.is_empty() && !self.books {
            self.items.drain(..std::mem::take(&mut self.done_by_leg));
            if !self.items.is_empty() {
                self.plan_leg(simulator, company, &start);
            }
        }
    }
}

fn start_of(motion: &Motion, clock: Clock) -> Run {
    Run {
        trail: Some(Vec::new()),
        ..Run::new(motion.clone(), clock)
    }
}
