//! The legs of a path that are walks: as straight as the ground allows, and round whoever is there.

use super::itinerary::{Item, Itinerary, Leg, Task};
use crate::{
    math::{horizontal, Vec3},
    plan::simulator::{Run, Simulator, Stance, Steer, Walk, WalkEnd},
    rules::Intent,
    world::{Mobility, NodeId},
};

/// No more than this many seconds of a walk are planned at once.
const LONGEST_WALK: f64 = 8.0;
/// A straight walk is tried only in place of a path that is at most this many times as long.
const MOST_WINDING: f64 = 1.45;
/// A walk to a manoeuvre ends this many cells short, so that the run-up can start from there.
const RUN_UP: f64 = 2.0;
/// The seconds for which a loose body is pushed before it looks again.
const PUSH: f64 = 0.2;

impl Simulator<'_> {
    /// The leg to the furthest of the first `count` items that can be walked straight to.
    pub(super) fn walking_leg(&mut self, start: &Run, items: &Itinerary, count: usize) -> Leg {
        let (cell, feet) = (self.scale.cell, start.feet());
        let (mut length, mut last) = (0.0, feet);
        let spots = items.iter().take(count).filter_map(Item::spot);
        let lengths: Vec<_> = spots
            .map(|spot| {
                let at = spot.at(self.world, start.clock.now);
                length += std::mem::replace(&mut last, at).distance(at);
                (feet.distance(at), length)
            })
            .collect();
        self.work += count as u64 / 8;
        let (mut furthest, mut obstacle) = (f64::MAX, None);
        for (index, &(distance, length)) in lengths.iter().enumerate().rev() {
            // A path over tiles has corners that no wall is the cause of.
            let most_winding = MOST_WINDING * if index + 1 == count { 2.0 } else { 1.0 };
            let is_next = length < 2.5 * cell || index == 0;
            if !is_next && (distance > furthest || length > most_winding * distance + 2.0 * cell) {
                continue;
            }
            let has_run_up =
                index + 1 == count && count < items.len() && distance > (RUN_UP + 1.0) * cell;
            let mut run = start.clone();
            match self.walk_to_item(
                &mut run,
                &items[index],
                !is_next,
                f64::from(has_run_up) * RUN_UP * cell,
            ) {
                Ok(true) => return Leg::Go(run, index + usize::from(!has_run_up)),
                Ok(false) => return Leg::Wander(run),
                Err(Some(blocker)) if obstacle.is_none() => {
                    obstacle = Some((blocker, run.clone()));
                    if let Some(run) = self.sidestep(start, &run, blocker) {
                        let (at, nearest) = (run.feet(), |a: &(usize, f64), b: &(usize, f64)| {
                            a.1.total_cmp(&b.1)
                        });
                        let passed = items
                            .iter()
                            .take(index + 1)
                            .filter_map(Item::spot)
                            .map(|spot| spot.at(self.world, run.clock.now).distance(at));
                        return Leg::Go(
                            run.clone(),
                            passed
                                .enumerate()
                                .min_by(nearest)
                                .map_or(0, |(index, _)| index),
                        );
                    }
                }
                Err(_) => {}
            }
            furthest = 0.6 * distance;
        }
        match obstacle {
            Some((blocker, stopped)) => self
                .push(stopped, blocker)
                .map_or(Leg::Obstructed, Leg::Wander),
            None if items.iter().take(2).any(|item| item.period > 0.0) => Leg::Wait,
            None => Leg::Failed,
        }
    }

    /// Whether it has got all the way. A failure names the character or loose body that was in the way.
    pub(super) fn walk_to_item(
        &mut self,
        run: &mut Run,
        item: &Item,
        is_clear: bool,
        short_by: f64,
    ) -> Result<bool, Option<NodeId>> {
        let (speed, aim) = (self.rules.mover.top_speed(), item.spot().ok_or(None)?);
        let distance = self.way_to(run, aim).length();
        let braking = 1.5 * speed * self.coasting(run).0;
        let (within, must_stop) = match item.task {
            Task::Stop(_, within) => (within, within < braking + 0.5 * self.scale.cell),
            _ => (short_by, false),
        };
        let is_far = distance > speed * LONGEST_WALK + within + braking;
        let short_by = if is_far {
            distance - 0.7 * speed * LONGEST_WALK
        } else if must_stop {
            braking
        } else {
            within
        };
        let (start, walk) = (
            run.clone(),
            Walk {
                short_by,
                is_clear,
                ..Walk::to(aim)
            },
        );
        match self.walk(run, walk) {
            WalkEnd::Arrived => {}
            WalkEnd::Blocked(blocker @ Some(_)) => return Err(blocker),
            // A point by a wall or an edge is come as near to as can be.
            _ if matches!(item.task, Task::Stop(..)) && self.is_beside(run, aim, within) => {
                let near = self.spot_of(run);
                *run = start;
                self.walk(
                    run,
                    Walk {
                        short_by: braking,
                        ..Walk::to(near)
                    },
                );
                return self.stop_at(run, near, 0.1).then_some(true).ok_or(None);
            }
            _ => return Err(None),
        }
        if is_far {
            return self.can_stop(run).then_some(false).ok_or(None);
        }
        if !self.is_at(run, aim, short_by + self.scale.cell) {
            return Err(None);
        }
        if must_stop {
            let is_still = self.stop_at(run, aim, within.min(0.05));
            let is_there = self.is_beside(run, aim, within) && (is_still || self.can_stop(run));
            return is_there.then_some(true).ok_or(None);
        }
        if self.can_stop(run) {
            return Ok(true);
        }
        // It would slide off at that speed.
        let end = self.spot_of(run);
        let mut careful = start;
        self.walk(
            &mut careful,
            Walk {
                short_by: braking,
                ..Walk::to(end)
            },
        );
        if self.stop_at(&mut careful, end, 0.05 * self.scale.cell) {
            *run = careful;
        } else if is_clear || self.is_doomed(run) {
            return Err(None);
        }
        Ok(true)
    }

    /// Whether a body would go on standing if the stick were let go.
    pub(super) fn can_stop(&mut self, run: &Run) -> bool {
        let mut idle = run.afresh();
        let ticks = self.ticks_in((3.0 * self.coasting(run).0).min(3.0));
        (0..ticks).all(|_| self.hold(&mut idle, Intent::default(), 1) && self.is_standing(&idle))
    }

    /// A walk to beside a `blocker` that another from `start` has been `stopped` by. All keep right,
    /// unless they are already passing on the left, so that two who meet go round each other.
    fn sidestep(&mut self, start: &Run, stopped: &Run, blocker: NodeId) -> Option<Run> {
        let (bounds, radius) = (self.world.get(blocker)?.envelope(), self.rules.hull.radius);
        let frame = self.frame_of(start);
        let [middle, stop] = [bounds.centre(), stopped.feet()].map(|point| frame.offset_to(point));
        let ahead = horizontal(middle).try_normalize()?;
        let right = ahead.cross(Vec3::Y);
        let width = bounds.half().dot(frame.tilt.to_world(right).abs());
        if self.is_2d() || width > self.scale.range {
            return self.vault(start, stopped);
        }
        let first = if (stop - middle).dot(right) < -0.5 * radius {
            -1.0
        } else {
            1.0
        };
        let round = [first, -first].into_iter().find_map(|side| {
            [1.5, 1.1].into_iter().find_map(|room| {
                let beside = (middle + right * (side * room * (width + radius))).with_y(stop.y);
                let (mut run, aim) = (start.clone(), self.spot_beside(start, beside));
                let has_arrived = self.walk(&mut run, Walk::to(aim)) == WalkEnd::Arrived;
                (has_arrived && run.ticks() > 0 && self.can_stop(&run)).then_some(run)
            })
        });
        round.or_else(|| self.vault(start, stopped))
    }

    /// Leans on a loose body for a moment, if that has `stopped` a walk and there is ground beyond.
    fn push(&mut self, mut stopped: Run, blocker: NodeId) -> Option<Run> {
        self.world
            .get(blocker)
            .filter(|solid| self.may_push && matches!(solid.mobility, Mobility::Dynamic { .. }))?;
        let ahead = self.heading_of(stopped.last_intent());
        let (intent, ticks) = (stopped.last_intent(), self.ticks_in(PUSH));
        let tilt = stopped.motion.tilt;
        let end = self.rules.hull.centre(tilt.to_own(stopped.feet()))
            + ahead * (self.rules.mover.top_speed() * PUSH + self.scale.cell);
        let has_ground = self.ask(tilt, stopped.clock, |motor| {
            motor.ignore_loose_bodies();
            motor.ray(end, Vec3::NEG_Y, motor.hull.height).is_some()
        });
        (has_ground && self.hold(&mut stopped, intent, ticks)).then_some(stopped)
    }

    /// Where there is no way round what has `stopped` a walk from `start`, there may be one over.
    fn vault(&mut self, start: &Run, stopped: &Run) -> Option<Run> {
        let ahead = self.heading_of(stopped.last_intent());
        [2.2, 3.0, 4.0].into_iter().find_map(|cells| {
            let beyond =
                self.frame_of(start).offset_to(stopped.feet()) + ahead * (cells * self.scale.cell);
            let (aim, mut run) = (self.spot_beside(start, beyond), start.clone());
            // It takes off with room to rise, and does not knock what it clears.
            let short_by = (cells + 0.4) * self.scale.cell;
            self.walk(
                &mut run,
                Walk {
                    short_by,
                    ..Walk::to(aim)
                },
            );
            let stance = self.fly(
                &mut run,
                Steer::Home(aim, Intent::default()).pressing("jump"),
            );
            (stance == Some(Stance::Standing)
                && self.is_beside(&run, aim, 0.5 * self.scale.cell)
                && self.can_stop(&run))
            .then_some(run)
        })
    }
}
