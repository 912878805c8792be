//! When a pilot needs a new path, and its search for one.

use super::{Pilot, Request, Setback, Status};
use crate::{
    map::{Focus, Map, PlaceId, Player, Run, Stance},
    navigation::{
        itinerary::{itinerary, Item, Task},
        path::{Destination, PathSearch, Progress, Suspect, Target},
    },
    rules::Motion,
};

/// The least seconds between paths to a target that moves.
const CHASE: f64 = 0.3;
/// With this many parts of the map found wanting, it has no way.
const MOST_SUSPECTS: usize = 200;

impl Pilot {
    pub(super) fn is_target_stale(&self, player: &Player, motion: &Motion, now: f64) -> bool {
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

    pub(super) fn begin_search(&mut self, player: &mut Player, map: &Map, start: &Run) {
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

    pub(super) fn go_on_searching(
        &mut self,
        player: &mut Player,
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
}
