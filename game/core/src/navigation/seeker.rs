//! Makes a character's input where up is not +Y. There is no map, so each trip is a route search.

use super::{job::Job, Status};
use crate::{
    map::{Fate, Player, Run},
    math::Vec3,
    rules::{Intent, Motion},
    search::{Level, RouteSearch, Target},
    world::Clock,
};
use std::collections::VecDeque;

/// The seconds of play that the first search may take, and its work: about half of a core.
const FIRST_TIME: f64 = 0.1;
const FIRST_WORK: u64 = 300_000;
/// A search that fails is made again with twice as much, this many times. After that there is no way.
const MOST_DOUBLINGS: u32 = 5;
/// With no way, it rests for this many seconds before it looks again.
const REST: f64 = 10.0;
/// A body this far from where its plan has it has been disturbed, and a target that has gone this far has moved, in metres.
const OFF_PLAN: f64 = 0.05;
const MOVED: f64 = 1.0;

#[derive(Default)]
pub struct Seeker {
    status: Status,
    /// The input for each tick to come, with the feet after it.
    plan: VecDeque<(Intent, Vec3)>,
    expected: Option<Vec3>,
    /// It sets out from where the plan ends.
    search: Option<Job<Option<Vec<Intent>>>>,
    sought: Option<Target>,
    failures: u32,
    rests_until: f64,
}

impl std::fmt::Debug for Seeker {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "a seeker that is {:?}", self.status)
    }
}

impl Seeker {
    pub fn status(&self) -> Status {
        self.status
    }

    /// The input for the tick after `clock`'s.
    pub fn steer(
        &mut self,
        player: &mut Player,
        target: Target,
        motion: &Motion,
        clock: Clock,
    ) -> Intent {
        if self
            .expected
            .take()
            .is_some_and(|feet| feet.distance(motion.feet) > OFF_PLAN)
        {
            (self.search, self.sought) = (None, None);
            self.plan.clear();
        }
        let has_moved = match (self.sought, target) {
            (Some(Target::Point { at: before, .. }), Target::Point { at, .. }) => {
                before.distance(at) > MOVED
            }
            (sought, _) => sought != Some(target),
        };
        // It coasts a little past where it arrived.
        let roughly = match target {
            Target::Point { at, within } if self.status == Status::Arrived => Target::Point {
                at,
                within: within + MOVED,
            },
            target => target,
        };
        if roughly.holds(player.world, player.rules, motion) {
            *self = Self {
                status: Status::Arrived,
                ..Self::default()
            };
            return Intent::default();
        }
        if let Some(search) = self.search.take_if(|_| self.plan.is_empty()) {
            self.take_in(search.finish(), player, motion, clock);
        }
        let is_due = has_moved || self.plan.is_empty() && clock.now >= self.rests_until;
        if self.search.is_none() && is_due {
            self.begin_search(player, target, motion, clock);
        }
        let (intent, feet) = self.plan.pop_front().unzip();
        self.expected = feet;
        intent.unwrap_or_default()
    }

    fn take_in(
        &mut self,
        route: Option<Vec<Intent>>,
        player: &mut Player,
        motion: &Motion,
        clock: Clock,
    ) {
        match route {
            Some(intents) => {
                (self.status, self.failures) = (Status::Moving, 0);
                self.adopt(intents, player, &mut Run::new(motion.clone(), clock));
            }
            None if self.failures < MOST_DOUBLINGS => self.failures += 1,
            None => {
                (self.status, self.rests_until, self.failures) =
                    (Status::NoWay, clock.now + REST, 0)
            }
        }
    }

    /// Adds input to the plan, and takes `run` to its end. What the level has made deadly is left out whole.
    fn adopt(
        &mut self,
        intents: impl IntoIterator<Item = Intent>,
        player: &mut Player,
        run: &mut Run,
    ) {
        for intent in intents {
            if player.tick(run, intent) == Fate::Dead && self.status == Status::Moving {
                return self.plan.clear();
            }
            self.plan.push_back((intent, run.feet()));
        }
    }

    /// The body goes on as it was for as long as the search may take.
    fn begin_search(&mut self, player: &mut Player, target: Target, motion: &Motion, clock: Clock) {
        let share = 1 << self.failures;
        let ticks = player.ticks_in(FIRST_TIME * f64::from(share)) as usize;
        let mut meanwhile: Vec<_> = self.plan.drain(..).map(|(intent, _)| intent).collect();
        let mut run = Run::new(motion.clone(), clock);
        if meanwhile.is_empty() && self.status != Status::NoWay {
            self.status = Status::Planning;
        }
        let rest = meanwhile.split_off(ticks.min(meanwhile.len()));
        meanwhile.resize(ticks, Intent::default());
        self.adopt(meanwhile, player, &mut run);
        // A jump is seen through, in case nothing is found.
        for intent in rest {
            if !run.motion.mode.is_airborne() {
                break;
            }
            self.adopt([intent], player, &mut run);
        }
        let mut level = Level::new(
            player.world,
            player.rules,
            player.dt,
            run.feet(),
            player.floor,
        );
        level.aim_at(target);
        self.sought = Some(target);
        self.search = Some(Job::start(move || {
            let mut search = RouteSearch::new(&level, run.motion, run.clock);
            search.work_left = FIRST_WORK * share as u64;
            search.next_route(|| Ok(()), usize::MAX).ok()
        }));
    }
}
