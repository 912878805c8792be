//! The legs of a path that are walks: as straight as the ground and what is on it allow.

use super::{
    itinerary::{Item, Itinerary, Leg, Task},
    Preferences,
};
use crate::{
    math::{Pose, Vec3},
    plan::simulator::{Run, Simulator, Spot, Stance, Steer, Walk, WalkEnd},
    rules::{Intent, MoveKind},
    world::NodeId,
};

/// No more than this many seconds of a walk are planned at once.
const LONGEST_WALK: f64 = 8.0;
/// A straight walk is tried only in place of a path that is at most this many times as long.
const MOST_WINDING: f64 = 1.45;
/// A long line is looked along so many cells at a time, as a query lists all that is in its box.
const STRETCH: f64 = 10.0;
/// A walk to a manoeuvre ends this many cells short, so that the run-up can start from there.
const RUN_UP: f64 = 2.0;

impl Simulator<'_> {
    /// The leg to the furthest of the first `count` items that can be walked straight to.
    pub(super) fn walking_leg(
        &mut self,
        start: &Run,
        items: &Itinerary,
        count: usize,
        preferences: &Preferences,
    ) -> Leg {
        let (cell, feet) = (self.scale.cell, start.feet());
        let lengths = self.distances_along(start, items, count);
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
            furthest = 0.6 * distance;
            let short_by = f64::from(has_run_up) * RUN_UP * cell;
            let (Some(aim), mut run) = (items[index].spot(), start.clone()) else {
                continue;
            };
            let line = [feet, aim.at(self.world, start.clock.now)];
            let is_open = |line| preferences.zone_across(line).is_none();
            let zone = preferences.zone_across(line);
            let mut way_round = zone.filter(|zone| !zone.has(line[1])).and_then(|zone| {
                let through = distance * (1.0 + zone.share_of(line) * (zone.cost - 1.0));
                let (run, round) = self.detour(start, aim, (zone.pose, zone.bounds), is_open)?;
                (round < through && (is_next || round < MOST_WINDING * length)).then_some(run)
            });
            if way_round.is_none() && zone.is_some_and(|zone| zone.is_closed() || !is_next) {
                continue;
            }
            if way_round.is_none() {
                match self.walk_at_pace(&mut run, &items[index], !is_next, short_by, preferences) {
                    Ok(true) => return Leg::Go(run, index + usize::from(!has_run_up)),
                    Ok(false) => return Leg::Wander(run),
                    Err(Some(blocker)) if obstacle.is_none() => {
                        let heap = self.heap_of(blocker).map(|heap| (Pose::IDENTITY, heap));
                        way_round = heap
                            .and_then(|heap| self.detour(start, aim, heap, is_open))
                            .map(|(run, _)| run);
                        obstacle = Some((blocker, run, index));
                    }
                    Err(_) => {}
                }
            }
            if let Some(run) = way_round {
                let passed =
                    self.items_passed((run.feet(), run.clock.now), items.iter().take(index + 1));
                return Leg::Go(run, passed);
            }
        }
        match obstacle {
            Some((blocker, stopped, index)) => {
                let items = items.iter().take(index + 1);
                self.leg_past(blocker, start, stopped, items, preferences)
            }
            None if items.iter().take(2).any(|item| item.period > 0.0) => Leg::Wait,
            None => self
                .scramble(start, items.iter().take(count), preferences)
                .unwrap_or(Leg::Failed),
        }
    }

    /// The map judges most walks by geometry, and from their very start. Where the rules make one of the
    /// next few a short drop or a step too high, it is dropped down or jumped.
    fn scramble<'a>(
        &mut self,
        start: &Run,
        items: impl Iterator<Item = &'a Item>,
        preferences: &Preferences,
    ) -> Option<Leg> {
        let (cell, mut spots) = (self.scale.cell, (1..4).zip(items.map_while(Item::spot)));
        spots.find_map(|(done, aim)| {
            let line = [start.feet(), aim.at(self.world, start.clock.now)];
            if line[0].distance(line[1]) > 3.0 * cell || preferences.zone_across(line).is_some() {
                return None;
            }
            // At speed, a walk may only have swung round a place so near.
            let mut eased = start.clone();
            if self.stop_at(&mut eased, aim, 0.1 * cell) && self.is_at(&eased, aim, 0.3 * cell) {
                return Some(Leg::Go(eased, done));
            }
            if let Some(run) = self.stoop(start, aim) {
                return Some(Leg::Stoop(done, run));
            }
            let (home, mut walked) = (Steer::Home(aim, Intent::default()), start.clone());
            let drop = match self.walk(&mut walked, Walk::to(aim)) {
                WalkEnd::Brink(stick) => self.hold(&mut walked, stick, 1).then_some((walked, home)),
                _ => None,
            };
            let jump = (!preferences.never_jumps).then(|| (start.clone(), home.pressing("jump")));
            let run = drop.into_iter().chain(jump).find_map(|(mut run, steer)| {
                let has_landed = self.fly(&mut run, steer) == Some(Stance::Standing);
                let is_there = has_landed
                    && self.walk(&mut run, Walk::to(aim)) == WalkEnd::Arrived
                    && self.is_beside(&run, aim, 0.0);
                (is_there && self.can_stop(&run)).then_some(run)
            });
            Some(Leg::Vault(done, run?))
        })
    }

    /// A walk with the button of a move such as the crouch held. A place under a beam may have been found
    /// so, and its walks then tried by a body that was already low.
    fn stoop(&mut self, start: &Run, aim: Spot) -> Option<Run> {
        let modifiers = self
            .rules
            .moves
            .infos()
            .filter(|info| info.kind == MoveKind::Modifies);
        modifiers.flat_map(|info| info.buttons).find_map(|button| {
            let (mut run, buttons) = (
                start.clone(),
                Intent::default().with_button(button.name, true),
            );
            let is_there = self.walk(
                &mut run,
                Walk {
                    buttons,
                    ..Walk::to(aim)
                },
            ) == WalkEnd::Arrived;
            (is_there && self.is_beside(&run, aim, 0.0) && self.can_stop(&run)).then_some(run)
        })
    }

    /// Over a loose body that has `stopped` a walk and has no way round it, or else against it.
    fn leg_past<'a>(
        &mut self,
        blocker: NodeId,
        start: &Run,
        stopped: Run,
        items: impl Iterator<Item = &'a Item>,
        preferences: &Preferences,
    ) -> Leg {
        let ahead = self.heading_of(stopped.last_intent());
        // The way up to it is a walk like any other, on which others are minded.
        let walk = Walk {
            short_by: RUN_UP * self.scale.cell,
            ..Walk::to(self.spot_of(&stopped))
        };
        if self.way_to(start, walk.aim).length() > 2.0 * walk.short_by {
            let mut run = start.clone();
            if self.walk(&mut run, walk) == WalkEnd::Arrived && self.can_stop(&run) {
                return Leg::Wander(run);
            }
        }
        let vault = |simulator: &mut Self| simulator.vault(start, stopped.feet(), ahead);
        let over = (!preferences.never_jumps).then(|| {
            if self.is_drafting {
                vault(self)
            } else {
                self.among_characters(vault)
            }
        });
        match over.flatten() {
            Some(run) => Leg::Vault(self.items_passed((run.feet(), run.clock.now), items), run),
            None => self
                .push(stopped, blocker)
                .map_or(Leg::Obstructed, Leg::Push),
        }
    }

    /// To each of the first `count` items: straight, and along the path.
    fn distances_along(&self, start: &Run, items: &Itinerary, count: usize) -> Vec<(f64, f64)> {
        let feet = start.feet();
        let (mut length, mut last) = (0.0, feet);
        let spots = items.iter().take(count).filter_map(Item::spot);
        spots
            .map(|spot| {
                let at = spot.at(self.world, start.clock.now);
                length += std::mem::replace(&mut last, at).distance(at);
                (feet.distance(at), length)
            })
            .collect()
    }

    /// How many of some items come before the one that is nearest to a body's feet at a time.
    pub(super) fn items_passed<'a>(
        &self,
        (feet, now): (Vec3, f64),
        items: impl Iterator<Item = &'a Item>,
    ) -> usize {
        let spots = items.map_while(Item::spot);
        let distances = spots.map(|spot| spot.at(self.world, now).distance(feet));
        let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map_or(0, |(index, _)| index)
    }

    /// Whether it has got all the way. A failure names the loose body that was in the way. Where the
    /// pace that is asked for fails, as against a belt, it runs.
    pub(super) fn walk_at_pace(
        &mut self,
        run: &mut Run,
        item: &Item,
        is_clear: bool,
        short_by: f64,
        preferences: &Preferences,
    ) -> Result<bool, Option<NodeId>> {
        if preferences.pace != Default::default() {
            let mut paced = run.clone();
            self.pace = preferences.pace.strength(&self.rules.mover);
            let walked = self.walk_to_item(
                &mut paced,
                item,
                is_clear,
                short_by,
                preferences.pace.buttons(),
            );
            self.pace = 1.0;
            if walked.is_ok() {
                *run = paced;
                return walked;
            }
        }
        self.walk_to_item(run, item, is_clear, short_by, Intent::default())
    }

    /// Whether scenery stands across the line from a body's middle to over a spot, more than `short_by`
    /// from that. Most short cuts fail so, and this costs far less than playing them.
    fn is_walled_off(&mut self, run: &Run, aim: Spot, short_by: f64) -> bool {
        let (tilt, (way, length)) = (
            run.motion.tilt,
            self.offset_to(run, aim).normalize_and_length(),
        );
        let (middle, stretch) = (
            self.rules.hull.centre(tilt.to_own(run.feet())),
            STRETCH * self.scale.cell,
        );
        let reach = (length - short_by) * f64::from(!self.world.has_fields());
        let mut starts =
            (0..(reach / stretch).ceil() as u32).map(|index| f64::from(index) * stretch);
        let is_wall = starts.find_map(|from| {
            self.ask(tilt, run.clock, |motor| {
                motor.ignore_loose_bodies();
                let hit = motor.ray(middle + way * from, way, stretch.min(reach - from))?;
                // A step that is met so high may be one of a flight.
                let over =
                    hit.point - way * motor.hull.radius + Vec3::Y * motor.footing.step_height;
                let is_tall = motor.ray(over, way, 1.2 * motor.hull.radius).is_some();
                Some(is_tall && !motor.footing.is_walkable(hit.normal))
            })
        });
        is_wall == Some(true)
    }

    /// Walks from `start` to a spot, and comes to rest there.
    fn walk_and_stop(&mut self, start: &Run, spot: Spot, braking: f64, margin: f64) -> Option<Run> {
        let mut run = start.clone();
        self.walk(
            &mut run,
            Walk {
                short_by: braking,
                ..Walk::to(spot)
            },
        );
        self.stop_at(&mut run, spot, margin).then_some(run)
    }

    fn walk_to_item(
        &mut self,
        run: &mut Run,
        item: &Item,
        is_clear: bool,
        short_by: f64,
        buttons: Intent,
    ) -> Result<bool, Option<NodeId>> {
        let (speed, aim) = (
            self.rules.mover.top_speed() * self.pace,
            item.spot().ok_or(None)?,
        );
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
        if is_clear && self.is_walled_off(run, aim, short_by + RUN_UP * self.scale.cell) {
            return Err(None);
        }
        let (start, walk) = (
            run.clone(),
            Walk {
                short_by,
                is_clear,
                buttons,
                aim,
            },
        );
        let (end, is_last) = (self.walk(run, walk), matches!(item.task, Task::Stop(..)));
        // A point by a wall or an edge, or under a crate, is come as near to as can be.
        let back = match end {
            WalkEnd::Arrived => None,
            WalkEnd::Blocked(Some(loose))
                if is_last && self.is_covered_by(loose, aim, run.clock.now) =>
            {
                Some(0.2 * self.scale.cell)
            }
            WalkEnd::Blocked(blocker @ Some(_)) => return Err(blocker),
            // A short cut that ends over or under it has missed the way there.
            _ if is_clear && self.offset_to(run, aim).y.abs() > self.rules.footing.step_height => {
                return Err(None)
            }
            _ if is_last && self.is_beside(run, aim, within) => Some(0.0),
            _ => return Err(None),
        };
        if let Some(back) = back {
            let near = self.spot_beside(run, self.heading_of(run.last_intent()) * -back);
            *run = self.walk_and_stop(&start, near, braking, 0.1).ok_or(None)?;
            return Ok(true);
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
        if self.may_end_leg(run) {
            return Ok(true);
        }
        // It would slide off at that speed.
        let end = self.spot_of(run);
        if let Some(careful) = self.walk_and_stop(&start, end, braking, 0.05 * self.scale.cell) {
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
}
