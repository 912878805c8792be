//! Makes one character's input, tick by tick.

mod legs;
mod searching;

use super::{
    itinerary::Itinerary,
    path::{Destination, Failures, PathSearch, Suspect, Target},
};
use crate::{
    math::Vec3,
    plan::{
        map::{Focus, Map, PlaceId},
        simulator::{Run, Simulator, Spot},
    },
    rules::{Intent, Motion},
    world::Clock,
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

/// The state of the map when a search last failed.
#[derive(Clone, Copy, Debug)]
struct Setback {
    time: f64,
    links: usize,
    was_whole: bool,
}

#[derive(Clone, Debug)]
pub struct Pilot {
    destination: Destination,
    /// For a trial that only shows that a sensor can be entered.
    pub may_die: bool,
    status: Status,
    /// What the path leads to, and when it was sought.
    target: Option<(Target, f64)>,
    search: Option<PathSearch>,
    setback: Option<Setback>,
    pub(super) failures: Failures,
    items: Itinerary,
    /// The leg's input for each tick to come, with the feet after it.
    plan: VecDeque<(Intent, Vec3)>,
    /// The items that the leg does, which go when it has been played.
    done_by_leg: usize,
    expected: Option<Vec3>,
    /// Where the leg ends.
    landing: Option<Spot>,
    is_leg_a_walk: bool,
    idle_legs: u32,
    /// The seconds that it has waited for the first item.
    waited: f64,
    last: Intent,
    request: Option<Request>,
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
            expected: None,
            landing: None,
            is_leg_a_walk: false,
            idle_legs: 0,
            waited: 0.0,
            last: Intent::default(),
            request: None,
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// For a target that may have moved a little. A jump that has begun is finished.
    pub fn follow(&mut self, destination: Destination) {
        self.destination = destination;
    }

    /// For a new trip. A jump that has begun is finished.
    pub fn set_out_for(&mut self, destination: Destination) {
        (self.destination, self.status) = (destination, Status::Planning);
        self.failures = Failures::default();
        self.drop_path();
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
            .filter(|_| !self.is_leg_a_walk && motion.mode.carrier().is_none())?;
        self.expected = Some(feet);
        Some(intent)
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    fn drop_path(&mut self) {
        (self.target, self.search, self.setback) = (None, None, None);
        (self.done_by_leg, self.waited, self.idle_legs) = (0, 0.0, 0);
        self.items.clear();
        if self.is_leg_a_walk {
            self.plan.clear();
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
        if self
            .expected
            .take()
            .is_some_and(|feet| feet.distance_squared(motion.feet) > OFF_PLAN * OFF_PLAN)
        {
            self.plan.clear();
            self.done_by_leg = 0;
        }
        if budget > 0 && self.is_target_stale(simulator, motion, clock.now) {
            self.drop_path();
        }
        if self.plan.is_empty() {
            self.items
                .drain(..std::mem::take(&mut self.done_by_leg).min(self.items.len()));
            if simulator.stance_of(motion).is_none() {
                self.recover(simulator, &start_of(motion, clock));
            } else if budget > 0 {
                self.think(simulator, map, motion, clock, budget);
            }
            if self.plan.is_empty() && simulator.is_conveyed(motion) {
                self.hold_against_belt(simulator, &start_of(motion, clock));
            }
        }
        let idle = Intent::default().with_camera_yaw(self.last.camera_yaw);
        (self.last, self.expected) = self
            .plan
            .pop_front()
            .map_or((idle, None), |(intent, feet)| (intent, Some(feet)));
        self.last
    }

    fn think(
        &mut self,
        simulator: &mut Simulator,
        map: &Map,
        motion: &Motion,
        clock: Clock,
        budget: u64,
    ) {
        if self.items.is_empty()
            && self.status == Status::Moving
            && self.target.is_some()
            && self.search.is_none()
        {
            self.status = Status::Arrived;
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
        if self.target.is_some() && self.search.is_none() && self.items.is_empty() {
            return;
        }
        let start = start_of(motion, clock);
        let toward = self.target.map(|(target, _)| target.bounds.centre());
        if let Some(run) = toward.and_then(|toward| simulator.dismounting_leg(&start, toward)) {
            return self.adopt(simulator, run, 0, false);
        }
        if self.target.is_none() {
            self.begin_search(simulator, map, &start);
        }
        self.go_on_searching(simulator, map, &start, budget / 2 + 1);
        // A leg of no ticks only finds that the body is there already.
        while self.plan.is_empty() && !self.items.is_empty() {
            self.items.drain(..std::mem::take(&mut self.done_by_leg));
            if !self.items.is_empty() {
                self.plan_leg(simulator, &start);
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
