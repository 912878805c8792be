//! When a pilot needs a new path, and its search for one.

use super::{Pilot, Request, Setback, Status};
use crate::{
    plan::{
        map::{Focus, Map, PlaceId},
        navigation::{
            itinerary::{itinerary, Item, Task},
            path::{Destination, PathSearch, PathStatus, Suspect, Target},
        },
        simulator::{Run, Simulator, Spot, Stance},
    },
    rules::Motion,
};

/// The least seconds between paths to a target that moves.
const CHASE: f64 = 0.3;
/// The most seconds that it walks toward a target at a time, before it has a way there.
const HEAD_START: f64 = 0.6;
/// With this many parts of the map found wanting, it has no way.
const MOST_SUSPECTS: usize = 200;

impl Pilot {
    pub(super) fn is_target_stale(&self, simulator: &Simulator, motion: &Motion, now: f64) -> bool {
        let Some((target, _)) = self.target.filter(|(_, since)| now - since >= CHASE) else {
            return false;
        };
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
            return end.distance(motion.feet) > within + slack
                || at.distance(before) > within + cell && distance > within + slack;
        }
        (self.is_leg_a_walk || self.plan.is_empty())
            && at.distance(before) > (0.5 * cell).max(0.15 * distance)
    }

    pub(super) fn begin_search(&mut self, simulator: &mut Simulator, map: &Map, start: &Run) {
        let Some(target) = Target::find(self.destination, simulator, map, start.clock) else {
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
            let walked = simulator.walk_to_item(&mut run, &item, true, 0.0);
            // Nor does one on which only someone is in the way, until going round them has failed.
            if walked == Ok(true) || matches!(walked, Err(Some(_))) && self.failures.count() == 0 {
                self.status = Status::Moving;
                self.items.push_back(item);
                if walked.is_ok() {
                    self.adopt(simulator, run, 1, true);
                }
                return;
            }
        }
        let near = map.places_near(simulator, start).into_iter();
        let first = near
            .filter(|place| !self.failures.rule_out(Suspect::Start(*place)))
            .take(6)
            .find(|place| {
                let place = map.place(*place);
                let nearest = place
                    .spot
                    .moved_to(place.nearest_to(simulator.spot_of(start).at_start));
                place.stance != Stance::Standing || simulator.can_walk_to(start, nearest)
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
            links: map.size()[1],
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

    pub(super) fn go_on_searching(
        &mut self,
        simulator: &mut Simulator,
        map: &Map,
        start: &Run,
        budget: u64,
    ) {
        let (Some(mut search), Some((target, _))) = (self.search.take(), self.target) else {
            return;
        };
        let (end, has_way) = match search.go_on(
            &target,
            map,
            &self.failures,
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
