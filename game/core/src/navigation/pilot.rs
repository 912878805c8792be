//! Makes one character's input, tick by tick.

use super::{
    itinerary::{itinerary, Item, Itinerary, Leg, Task},
    path::{Destination, Failures, PathSearch, Progress, Suspect, Target},
};
use crate::{
    map::{intents_of, Focus, Map, PlaceId, Player, Run, Spot, Stance},
    math::Vec3,
    rules::{Intent, Motion},
    world::{Clock, LONGEST_ROUND},
};
use std::collections::VecDeque;

/// A body this far from where its plan has it, in metres, has been disturbed.
const OFF_PLAN: f64 = 0.01;
/// The least seconds between paths to a target that moves.
const CHASE: f64 = 0.3;
/// After this many seconds behind a character or a loose body, it looks for another way.
const PATIENCE: f64 = 2.0;
/// With no way found, it looks again after this many seconds if the map has grown, and after the
/// second in any case.
const RETRY: [f64; 2] = [0.5, 10.0];
/// With this many parts of the map found wanting, it has no way.
const MOST_SUSPECTS: usize = 200;
/// The most legs in a row that may get no further along the path.
const MOST_IDLE_LEGS: u32 = 12;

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
    failures: Failures,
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

    /// The input for the tick after `clock`'s. Planning stops when the player's work comes to `budget`.
    pub fn steer(
        &mut self,
        player: &mut Player,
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
        if budget > 0 && self.is_target_stale(player, motion, clock.now) {
            self.drop_path();
        }
        if self.plan.is_empty() {
            self.items
                .drain(..std::mem::take(&mut self.done_by_leg).min(self.items.len()));
            if player.stance_of(motion).is_none() {
                self.recover(player, &start_of(motion, clock));
            } else if budget > 0 {
                self.think(player, map, motion, clock, budget);
            }
        }
        let idle = Intent::default().with_camera_yaw(self.last.camera_yaw);
        (self.last, self.expected) = self
            .plan
            .pop_front()
            .map_or((idle, None), |(intent, feet)| (intent, Some(feet)));
        self.last
    }

    fn is_target_stale(&self, player: &Player, motion: &Motion, now: f64) -> bool {
        let Some((target, _)) = self.target.filter(|(_, since)| now - since >= CHASE) else {
            return false;
        };
        let (Destination::Point { at, within }, Destination::Point { at: before, .. }) =
            (self.destination, target.destination)
        else {
            return self.destination != target.destination;
        };
        let (cell, distance) = (player.scale.cell, at.distance(motion.feet));
        if self.status == Status::Arrived {
            let end = target
                .ground
                .map_or(before, |ground| ground.at(player.world, now))
                + (at - before)
                    * f64::from(
                        target
                            .ground
                            .is_none_or(|ground| ground.platform == Default::default()),
                    );
            let slack = if target.ground.is_some() && motion.mode.is_grounded() {
                cell
            } else {
                2.0 * player.rules.hull.height
            };
            return end.distance(motion.feet) > within + slack
                || at.distance(before) > within + cell && distance > within + slack;
        }
        (self.is_leg_a_walk || self.plan.is_empty())
            && at.distance(before) > (0.5 * cell).max(0.15 * distance)
    }

    fn think(
        &mut self,
        player: &mut Player,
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
            let (age, has_grown) = (clock.now - setback.time, map.links().len() > setback.links);
            let has_news =
                map.is_whole != setback.was_whole || map.links().len() > setback.links * 5 / 4;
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
        if let Some(run) = toward.and_then(|toward| player.dismounting_leg(&start, toward)) {
            return self.adopt(player, run, 0, false);
        }
        if self.target.is_none() {
            self.begin_search(player, map, &start);
        }
        self.go_on_searching(player, map, &start, budget / 2 + 1);
        // A leg of no ticks only finds that the body is there already.
        while self.plan.is_empty() && !self.items.is_empty() {
            self.items.drain(..std::mem::take(&mut self.done_by_leg));
            if !self.items.is_empty() {
                self.plan_leg(player, &start);
            }
        }
    }

    fn begin_search(&mut self, player: &mut Player, map: &Map, start: &Run) {
        let Some(target) = Target::find(self.destination, player, map, start.clock) else {
            self.status = Status::NoWay;
            return;
        };
        self.target = Some((target, start.clock.now));
        if matches!(self.destination, Destination::Sensor(sensor) if start.motion.triggers.contains(&sensor))
        {
            self.status = Status::Arrived;
            return;
        }
        // Most trips across open ground need no map.
        if let Some(ground) = target.ground.filter(|_| start.motion.mode.is_grounded()) {
            let item = Item {
                task: Task::Stop(ground, target.within),
                suspect: Suspect::End(PlaceId::MAX),
                period: 0.0,
            };
            let mut run = start.clone();
            let walked = player.walk_to_item(&mut run, &item, true, 0.0);
            // Nor does one on which only someone is in the way, until going round them has failed.
            if walked == Ok(true) || matches!(walked, Err(Some(_))) && self.failures.count() == 0 {
                self.status = Status::Moving;
                self.items.push_back(item);
                if walked.is_ok() {
                    self.adopt(player, run, 1, true);
                }
                return;
            }
        }
        let near = map.places_near(player, start).into_iter();
        let first = near
            .filter(|place| !self.failures.rule_out(Suspect::Start(*place)))
            .take(6)
            .find(|place| {
                let place = map.place(*place);
                let nearest = place
                    .spot
                    .moved_to(place.nearest_to(player.spot_of(start).at_start));
                place.stance != Stance::Standing || player.can_walk_to(start, nearest)
            });
        self.search = first
            .filter(|_| self.failures.count() < MOST_SUSPECTS)
            .map(PathSearch::from);
        if self.search.is_none() {
            if self.failures.count() > 0 && map.is_whole {
                self.status = Status::NoWay;
            }
            self.set_back(
                map,
                start,
                &target,
                Some(Run {
                    trail: None,
                    ..start.clone()
                }),
            );
        }
    }

    fn set_back(&mut self, map: &Map, run: &Run, target: &Target, start: Option<Run>) {
        if self.status != Status::NoWay {
            self.status = Status::Planning;
        }
        self.setback = Some(Setback {
            time: run.clock.now,
            links: map.links().len(),
            was_whole: map.is_whole && start.is_none(),
        });
        self.request = Some(Request {
            focus: Focus {
                from: run.feet(),
                to: target.bounds.centre(),
            },
            needs_closer_look: map.is_whole && start.is_none(),
            start,
        });
    }

    fn go_on_searching(&mut self, player: &mut Player, map: &Map, start: &Run, budget: u64) {
        let (Some(mut search), Some((target, _))) = (self.search.take(), self.target) else {
            return;
        };
        let (end, has_way) = match search.go_on(
            &target,
            map,
            &self.failures,
            player,
            start.clock,
            player.work + budget,
        ) {
            Progress::Pending => return self.search = Some(search),
            Progress::Found(end) => (end, true),
            Progress::Failed => {
                self.set_back(map, start, &target, None);
                if !map.is_whole {
                    return;
                }
                (search.nearest_safe_place(&target, map, player), false)
            }
        };
        self.status = if has_way {
            Status::Moving
        } else {
            Status::NoWay
        };
        let gain = target.distance_from(start.feet())
            - target.distance_from(map.place(end).nearest_to(target.bounds.centre()));
        if has_way || gain > 0.5 * player.scale.cell || !start.motion.mode.is_grounded() {
            self.items = itinerary(
                map,
                search.start,
                &search.links_to(end, map),
                &target,
                has_way,
            );
        }
    }

    fn plan_leg(&mut self, player: &mut Player, start: &Run) {
        if matches!(self.items[0].task, Task::Pass(spot) if player.is_at(start, spot, 0.2 * player.scale.cell))
            && start.motion.mode.is_grounded()
        {
            self.done_by_leg = 1;
            return;
        }
        let walks = self
            .items
            .iter()
            .take_while(|item| item.spot().is_some())
            .count();
        let next_play = self.items.get(walks).and_then(|item| match &item.task {
            Task::Play(play) => Some((&**play, item.period > 0.0)),
            _ => None,
        });
        let in_stride = next_play.filter(|(play, is_timed)| {
            (1..=4).contains(&walks)
                && start.motion.mode.is_grounded()
                && player.is_at(start, play.from.spot, 2.5 * player.scale.cell)
                && (!is_timed || player.is_moment_for(play, start.clock.now))
        });
        let leg = match (
            in_stride.and_then(|(play, _)| player.play_in_stride(start, play, self.may_die)),
            next_play,
        ) {
            (Some(run), _) => Leg::Go(run, walks + 1),
            (_, Some((play, _)))
                if walks == 0 && player.stance_of(&start.motion) == Some(play.from.stance) =>
            {
                player.manoeuvre_leg(start, &self.items, play, self.may_die)
            }
            _ if walks > 0 && start.motion.mode.is_grounded() => {
                player.walking_leg(start, &self.items, walks)
            }
            _ => Leg::Failed,
        };
        let period = self
            .items
            .iter()
            .take(2)
            .map(|item| item.period)
            .fold(0.0, f64::max);
        // Two platforms may take many rounds to meet.
        let is_between_platforms = next_play.is_some_and(|(play, _)| {
            walks == 0
                && [play.from.spot, play.manoeuvre.landing]
                    .iter()
                    .all(|spot| spot.platform != Default::default())
        });
        let patience = if is_between_platforms {
            2.0 * LONGEST_ROUND
        } else {
            1.2 * period + 1.0
        };
        let rest = next_play
            .filter(|_| walks == 0)
            .map(|(play, _)| play.from.spot);
        match leg {
            Leg::Go(run, done) if self.idle_legs < MOST_IDLE_LEGS => {
                self.idle_legs = if done > 0 { 0 } else { self.idle_legs + 1 };
                self.waited = 0.0;
                self.adopt(player, run, done, done <= walks && walks > 0);
            }
            Leg::Wander(run) => {
                self.drop_path();
                self.adopt(player, run, 0, true);
            }
            Leg::Wait if self.waited < patience => self.wait(player, start, rest),
            Leg::Obstructed if self.waited < PATIENCE => self.wait(player, start, None),
            _ => {
                // The body may only have been pushed off its path, so the first failure rules nothing out.
                self.failures.note(self.items[0].suspect);
                self.drop_path();
            }
        }
    }

    fn wait(&mut self, player: &mut Player, start: &Run, at: Option<Spot>) {
        let run = player.waiting_leg(start, at, self.last.camera_yaw);
        self.waited += run.clock.now - start.clock.now;
        self.adopt(player, run, 0, true);
    }

    fn adopt(&mut self, player: &Player, run: Run, done: usize, is_walk: bool) {
        self.landing = Some(player.spot_of(&run));
        self.plan
            .extend(intents_of(&run.steps).zip(run.trail.iter().flatten().copied()));
        (self.done_by_leg, self.is_leg_a_walk) = (done, is_walk);
    }

    /// For a body in the air that has no plan.
    fn recover(&mut self, player: &mut Player, start: &Run) {
        let is_near = |spot: &Spot| {
            spot.at(player.world, start.clock.now)
                .distance(start.feet())
                < 2.0 * player.scale.range
        };
        let landing = self.landing.filter(is_near);
        let run = player.falling_leg(start, landing, self.last);
        // A manoeuvre that was knocked a little may still have worked.
        let has_worked = !self.is_leg_a_walk
            && landing.is_some_and(|spot| player.is_at(&run, spot, player.scale.cell));
        let played = self
            .items
            .iter()
            .take(5)
            .position(|item| item.spot().is_none());
        self.adopt(
            player,
            run,
            played.filter(|_| has_worked).map_or(0, |index| index + 1),
            false,
        );
    }
}

fn start_of(motion: &Motion, clock: Clock) -> Run {
    Run {
        trail: Some(Vec::new()),
        ..Run::new(motion.clone(), clock)
    }
}
