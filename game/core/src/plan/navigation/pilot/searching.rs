//! When a pilot needs a new path, and its search for one.

use super::{start_of, LegKind, Pilot, Request, Setback, Status};
use crate::{
    math::{horizontal, Vec3},
    plan::{
        map::{Focus, Map, PlaceId},
        navigation::{
            itinerary::{itinerary, Item, Task},
            path::{Destination, Failures, PathSearch, PathStatus, Suspect, Target},
        },
        simulator::{Run, Simulator, Spot, Stance},
    },
    rules::Motion,
    world::Clock,
};

/// With no way found, it looks again after this many seconds if the map has grown, and after the
/// second in any case.
const RETRY: [f64; 2] = [0.5, 10.0];
/// The least seconds between paths to a target that moves.
const CHASE: f64 = 0.3;
/// The most seconds that it walks toward a target at a time, before it has a way there.
const HEAD_START: f64 = 0.6;
/// The seconds in which a map takes in a place that it has been asked for.
const OFF_MAP: f64 = 1.0;
/// With this many parts of the map found wanting, it has no way.
const MOST_SUSPECTS: usize = 200;

impl Pilot {
    /// Sees whether it has arrived, and finds a path if it needs one. Where that is one straight
    /// walk, it has had to be played, and is returned.
    pub(super) fn think(
        &mut self,
        simulator: &mut Simulator,
        map: &Map,
        (motion, clock): (&Motion, Clock),
        budget: u64,
    ) -> Option<Run> {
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
            return None;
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
            return None;
        }
        let needs_path = self.target.is_none();
        let walk = needs_path.then(|| self.begin_search(simulator, map, &start));
        self.go_on_searching(simulator, map, &start, budget / 2 + 1);
        walk?
    }

    pub(super) fn is_target_stale(&self, simulator: &Simulator, motion: &Motion, now: f64) -> bool {
        let Some((target, _)) = self
            .target
            .filter(|(_, since)| now - since >= CHASE && self.retreat.is_none())
        else {
            return false;
        };
        if let (Destination::Away { from, distance }, Destination::Away { from: before, .. }) =
            (self.destination, target.destination)
        {
            let has_changed =
                self.status == Status::Arrived || from.distance(before) > simulator.scale.cell;
            return !self.is_committed()
                && has_changed
                && from.distance(motion.feet) < distance - 0.2 * simulator.scale.cell;
        }
        let (Destination::Point { at, within }, Destination::Point { at: before, .. }) =
            (self.destination, target.destination)
        else {
            return self.destination != target.destination;
        };
        let (cell, distance) = (simulator.scale.cell, at.distance(motion.feet));
        if self.status == Status::Arrived {
            let end = target
                .ground
                .map_or(before, |ground| ground.at(simulator.world, now))
                + (at - before)
                    * f64::from(
                        target
                            .ground
                            .is_none_or(|ground| ground.platform == Default::default()),
                    );
            let slack = if target.ground.is_some() && motion.mode.is_grounded() {
                cell
            } else {
                2.0 * simulator.rules.hull.height
            };
            return end.distance(motion.feet) > within.max(self.standoff) + slack
                || at.distance(before) > within + cell && distance > within + slack;
        }
        !self.is_committed() && at.distance(before) > (0.5 * cell).max(0.15 * distance)
    }

    fn begin_search(&mut self, simulator: &mut Simulator, map: &Map, start: &Run) -> Option<Run> {
        let Some(target) = Target::find(self.aim(simulator), simulator, map, start.clock) else {
            self.status = Status::NoWay;
            return None;
        };
        self.target = Some((target, start.clock.now));
        self.signal.goal = target
            .ground
            .map(|ground| ground.at(simulator.world, start.clock.now));
        let is_there = match target.destination {
            Destination::Sensor(sensor) => start.motion.triggers.contains(&sensor),
            Destination::Away { .. } => target.distance_from(start.feet()) == 0.0,
            _ => false,
        };
        if is_there {
            self.status = Status::Arrived;
            return None;
        }
        if let Some((item, walk)) = self.walk_straight_to(simulator, start, &target) {
            self.status = Status::Moving;
            self.items.push_back(item);
            return walk;
        }
        self.search = self
            .first_place(simulator, map, start)
            .filter(|_| self.failures.count() < MOST_SUSPECTS)
            .map(|first| {
                if map.is_whole || target.may_be_on(map, simulator, start) {
                    PathSearch::from(first)
                } else {
                    PathSearch::for_head_start(first)
                }
            })
            .map(Box::new);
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
        None
    }

    /// The place from which its path goes.
    fn first_place(
        &mut self,
        simulator: &mut Simulator,
        map: &Map,
        start: &Run,
    ) -> Option<PlaceId> {
        let mut near = map.places_near(simulator, start);
        near.retain(|place| !self.failures.rule_out(Suspect::Start(*place)));
        let first = near.iter().take(6).find(|place| {
            let place = map.place(**place);
            let nearest = place
                .spot
                .moved_to(place.nearest_to(simulator.spot_of(start).at_start));
            place.stance != Stance::Standing || simulator.can_walk_to(start, nearest)
        });
        let now = start.clock.now;
        self.off_map_since = first.is_none().then(|| self.off_map_since.unwrap_or(now));
        // A nook that shares its cell with a place gets none of its own, and is left by a jump.
        let is_in_nook = map.is_whole
            && self
                .off_map_since
                .is_some_and(|since| now - since > OFF_MAP);
        first.or(near.first().filter(|_| is_in_nook)).copied()
    }

    /// Most trips across open ground need no map. It gives their one item, and the walk if nothing is in its way.
    fn walk_straight_to(
        &self,
        simulator: &mut Simulator,
        start: &Run,
        target: &Target,
    ) -> Option<(Item, Option<Run>)> {
        start.motion.mode.is_grounded().then_some(())?;
        let ground = match target.destination {
            Destination::Away { from, distance } => {
                let away =
                    horizontal(-simulator.frame_of(start).offset_to(from)).normalize_or(Vec3::X);
                let length = distance - from.distance(start.feet()) + 0.5 * simulator.scale.cell;
                simulator.spot_beside(start, away * length)
            }
            _ => target.ground?,
        };
        let item = Item {
            task: Task::Stop(ground, target.within.max(0.05)),
            suspect: Suspect::End(PlaceId::MAX),
            period: 0.0,
        };
        let (mut run, line) = (
            start.clone(),
            [start.feet(), ground.at(simulator.world, start.clock.now)],
        );
        let walked = simulator.walk_at_pace(&mut run, &item, true, 0.0, &self.preferences);
        let is_open = walked == Ok(true) && self.preferences.zone_across(line).is_none();
        // Nor does one on which only a crate or a box is in the way, until going round that has failed.
        let is_nearly_open =
            matches!(walked, Ok(true) | Err(Some(_))) && self.failures.count() == 0;
        (is_open || is_nearly_open).then_some((item, is_open.then_some(run)))
    }

    fn set_back(&mut self, map: &Map, run: &Run, target: &Target, start: Option<Run>) {
        if self.status != Status::NoWay {
            self.status = Status::Planning;
        }
        self.setback = Some(Setback {
            time: run.clock.now,
            links: map.size()[1],
            was_whole: map.is_whole && start.is_none(),
        });
        self.request = Some(Box::new(Request {
            focus: Focus {
                from: run.feet(),
                to: target.bounds.centre(),
            },
            needs_closer_look: map.is_whole && start.is_none(),
            start,
        }));
    }

    fn go_on_searching(&mut self, simulator: &mut Simulator, map: &Map, start: &Run, budget: u64) {
        let (Some(mut search), Some((target, _))) = (self.search.take(), self.target) else {
            return;
        };
        if search.is_head_start() && map.is_whole {
            *search = PathSearch::from(search.start);
        }
        let (end, has_way) = match search.go_on(
            &target,
            map,
            (&self.failures, &self.preferences),
            simulator,
            start.clock,
            simulator.work + budget,
        ) {
            PathStatus::Pending => return self.search = Some(search),
            PathStatus::Found(end) => (end, true),
            PathStatus::Failed => {
                self.set_back(map, start, &target, None);
                (search.nearest_safe_place(&target, map, simulator), false)
            }
        };
        match (has_way, map.is_whole) {
            (true, _) => self.status = Status::Moving,
            (false, true) => self.status = Status::NoWay,
            (false, false) => {}
        }
        let gain = target.distance_from(start.feet())
            - target.distance_from(map.place(end).nearest_to(target.bounds.centre()));
        if has_way || gain > 0.5 * simulator.scale.cell || !start.motion.mode.is_grounded() {
            self.items = itinerary(
                map,
                search.start,
                &search.links_to(end, map),
                &target,
                has_way,
            );
        }
        if let Some(Task::Stop(end, _)) = self.items.back().map(|item| &item.task) {
            self.signal.goal = Some(end.at(simulator.world, start.clock.now));
        }
        // While the map grows it sets out, but only on foot, and no further than it soon could undo.
        if !has_way && !map.is_whole {
            let is_near = |spot: Spot| {
                spot.at_start.distance(start.feet())
                    < HEAD_START * simulator.rules.mover.top_speed()
            };
            let walks = self
                .items
                .iter()
                .take_while(|item| item.spot().is_some_and(is_near));
            self.items.truncate(walks.count());
        }
    }
}
