//! The legs of a path that are not walks. Each was played from rest at a place, and the body is
//! seldom just there, so it is tried in ever more careful ways until one works.

use super::itinerary::{Itinerary, Leg, Play, Purpose, Task};
use crate::{
    math::{horizontal, yaw_of, Vec3},
    plan::{
        map::{look_round, Place, Traversal},
        simulator::{intents_of, Fate, Run, Simulator, Spot, Stance, Steer, Walk, WalkEnd},
    },
    rules::Intent,
};

/// A manoeuvre's last input is kept up for this many seconds more, if it has not yet ended.
const OVERTIME: f64 = 2.0;
/// The seconds of rest that are tried before a manoeuvre, for a move's cooldown.
const RESTS: [f64; 3] = [0.0, 0.6, 3.0];
/// A landing counts from this many cells off, if the rest can be walked.
const NEAR_ENOUGH: f64 = 4.0;

impl Simulator<'_> {
    /// Goes into a manoeuvre without stopping.
    pub(super) fn play_in_stride(
        &mut self,
        start: &Run,
        play: &Play,
        may_die: bool,
    ) -> Option<Run> {
        let (manoeuvre, mut run) = (&play.manoeuvre, start.clone());
        if play.from.stance != Stance::Standing {
            return self
                .replay(run, play, 0, may_die)
                .or_else(|| self.steer_at(start, play));
        }
        let run_up = manoeuvre.take_off.map_or(1, |(_, ticks)| ticks.max(1));
        let buttons = Intent {
            held: intents_of(&manoeuvre.steps)
                .take(run_up as usize)
                .last()?
                .held,
            ..Intent::default()
        };
        let Some((take_off, ticks)) = manoeuvre.take_off else {
            self.walk(
                &mut run,
                Walk {
                    buttons,
                    ..Walk::to(manoeuvre.landing)
                },
            );
            return self
                .accepted(run, play, true, may_die)
                .or_else(|| self.jump_at(start, play, buttons));
        };
        let buttons = if ticks > 0 {
            buttons
        } else {
            Intent::default()
        };
        self.walk(
            &mut run,
            Walk {
                buttons,
                ..Walk::to(take_off)
            },
        );
        let is_there = self.is_at(&run, take_off, 0.3 * self.scale.cell);
        is_there
            .then(|| self.replay(run, play, ticks, may_die))
            .flatten()
            .or_else(|| self.jump_at(start, play, buttons))
    }

    /// From a spring or a hold: a flight that is steered to where the manoeuvre ends.
    fn steer_at(&mut self, start: &Run, play: &Play) -> Option<Run> {
        let (manoeuvre, mut run) = (&play.manoeuvre, start.clone());
        let first = manoeuvre.take_off.and(manoeuvre.steps.first())?.intent;
        self.fly(&mut run, Steer::Home(manoeuvre.landing, first))?;
        self.loosen_stick(&mut run)?;
        self.accepted(run, play, true, false)
    }

    /// A plain jump that is steered to where the manoeuvre ends.
    fn jump_at(&mut self, start: &Run, play: &Play, buttons: Intent) -> Option<Run> {
        let is_jump = play
            .manoeuvre
            .steps
            .iter()
            .any(|step| step.intent.jump_pressed);
        let aim = match &play.purpose {
            Purpose::Reach(to) if to.stance == Stance::Standing => to
                .spot
                .moved_to(to.nearest_to(play.manoeuvre.landing.at_start)),
            _ => play.manoeuvre.landing,
        };
        // A step onto a passing platform has a moment to spare, where a jump has many.
        let changes_platform = aim.body(self.world) != play.from.spot.body(self.world);
        let mut run = (is_jump || changes_platform).then(|| start.clone())?;
        let late = match self.run_up(&mut run, aim, buttons) {
            WalkEnd::Brink(stick) => self.late_take_offs(start, &run, stick),
            _ => Vec::new(),
        };
        std::iter::once(run).chain(late).find_map(|mut run| {
            self.fly(&mut run, Steer::Home(aim, buttons).pressing("jump"))?;
            self.accepted(run, play, true, false)
        })
    }

    /// The leg for the first item, which is `play`.
    pub(super) fn manoeuvre_leg(
        &mut self,
        start: &Run,
        items: &Itinerary,
        play: &Play,
        may_die: bool,
    ) -> Leg {
        let is_timed = items[0].period > 0.0;
        if is_timed && !self.is_moment_for(play, start.clock.now) {
            return Leg::Wait;
        }
        if let Some(run) = self.play_in_stride(start, play, may_die) {
            return Leg::Go(run, 1);
        }
        let mut rested = start.clone();
        if play.from.stance == Stance::Standing && self.stop_at(&mut rested, play.from.spot, 0.002)
        {
            for &rest in &RESTS[..if is_timed { 1 } else { RESTS.len() }] {
                let mut run = rested.clone();
                let idle = run.idle_intent();
                if self.hold(&mut run, idle, self.ticks_in(rest) - 1) {
                    if let Some(run) = self.replay(run, play, 0, may_die) {
                        return Leg::Go(run, 1);
                    }
                }
            }
        }
        if is_timed && play.from.stance == Stance::Standing {
            return Leg::Wait;
        }
        let otherwise = if is_timed { Leg::Wait } else { Leg::Failed };
        self.improvise(start, items).unwrap_or(otherwise)
    }

    /// Whether the platforms at its two ends are placed as they were when it was played, or better.
    pub(super) fn is_moment_for(&self, play: &Play, now: f64) -> bool {
        let (manoeuvre, cell) = (&play.manoeuvre, self.scale.cell);
        let span = |time: f64| {
            let from = play.from.run_at(self, time);
            self.frame_of(&from)
                .offset_to(manoeuvre.landing.at(self.world, time + manoeuvre.seconds))
        };
        let (then, now) = (span(manoeuvre.start_time), span(now));
        let rises =
            then.y.min(0.0) - 2.0 * cell..then.y.max(0.5 * self.scale.jump_height) + 0.3 * cell;
        now.distance(then) < cell
            || horizontal(now).length() < horizontal(then).length() + cell && rises.contains(&now.y)
    }

    /// Plays a manoeuvre's input, but for its first `skipped` ticks.
    fn replay(&mut self, mut run: Run, play: &Play, skipped: u32, may_die: bool) -> Option<Run> {
        let is_alive = self.play_steps(&mut run, play, skipped);
        self.accepted(run, play, is_alive, may_die)
    }

    /// Plays until the body has left its hold and has one again or, if it leaves none, has come nearest to the landing.
    fn play_steps(&mut self, run: &mut Run, play: &Play, skipped: u32) -> bool {
        let (steps, end) = (&play.manoeuvre.steps, play.manoeuvre.landing);
        // How a body is turned about its up depends on the way that it came round a planet.
        let tilt = play
            .from
            .run_at(self, play.manoeuvre.start_time)
            .motion
            .tilt;
        let is_twisted = tilt != run.motion.tilt && !self.is_2d();
        let twist = is_twisted.then(|| yaw_of(run.motion.tilt.to_own(tilt.to_world(Vec3::Z))));
        let twist = twist.unwrap_or_default().to_degrees() as f32;
        let (first, ticks) = (
            self.stance_of(&run.motion),
            steps.iter().map(|step| step.ticks).sum::<u32>(),
        );
        let last = steps
            .last()
            .map(|step| step.intent.without_presses())
            .unwrap_or_default();
        let overtime = std::iter::repeat_n(last, self.ticks_in(OVERTIME) as usize);
        let (mut has_left, mut distance) = (false, f64::MAX);
        for (tick, intent) in (1..)
            .zip(intents_of(steps).chain(overtime))
            .skip(skipped as usize)
        {
            if self.tick(run, intent.with_camera_yaw(intent.camera_yaw + twist)) != Fate::Alive {
                return false;
            }
            let stance = self.stance_of(&run.motion);
            has_left |= stance != first;
            let now = end.at(self.world, run.clock.now).distance(run.feet());
            let is_past = std::mem::replace(&mut distance, now) < now + 1e-4;
            let is_over = if first == Some(Stance::Standing) {
                tick >= ticks && now < 0.5 * self.scale.cell
            } else {
                is_past && 2 * tick >= ticks && now < self.scale.cell
            };
            if stance.is_some() && (has_left || is_over || is_past && tick > ticks) {
                return stance == first || self.loosen_stick(run).is_some();
            }
        }
        matches!(&play.purpose, Purpose::Reach(to) if to.stance == Stance::Adrift)
    }

    /// `run`, if it has done what `play` is for.
    pub(super) fn accepted(
        &mut self,
        mut run: Run,
        play: &Play,
        is_alive: bool,
        may_die: bool,
    ) -> Option<Run> {
        let has_done = match &play.purpose {
            Purpose::Enter(sensor) => run.entered.contains(sensor) && (may_die || is_alive),
            Purpose::Reach(to) => {
                is_alive
                    && self.has_reached(&run, to, play.manoeuvre.landing)
                    && !self.has_boarded_too_soon(&run, play)
            }
        };
        if !has_done || run.ticks() == 0 {
            return None;
        }
        if may_die && !is_alive || !self.is_standing(&run) || self.may_end_leg(&run) {
            return Some(run);
        }
        let rest = match &play.purpose {
            Purpose::Reach(to) if to.half_width() == 0.0 => to.spot,
            _ => self.spot_of(&run),
        };
        let mut stopped = run.clone();
        if self.stop_at(&mut stopped, rest, 0.1 * self.scale.cell) {
            run = stopped;
        } else if !may_die {
            return None;
        }
        Some(run)
    }

    /// Whether a platform has yet to pass something that it had passed when the manoeuvre was played.
    fn has_boarded_too_soon(&mut self, run: &Run, play: &Play) -> bool {
        let (manoeuvre, spot, tilt) = (&play.manoeuvre, self.spot_of(run), run.motion.tilt);
        spot.body(self.world) != play.from.spot.body(self.world)
            && self.is_soon_swept_off(spot, tilt, run.clock.now)
            && !self.is_soon_swept_off(
                manoeuvre.landing,
                tilt,
                manoeuvre.start_time + manoeuvre.seconds,
            )
    }

    fn has_reached(&mut self, run: &Run, to: &Place, landing: Spot) -> bool {
        let (spot, cell) = (self.spot_of(run), self.scale.cell);
        if self.stance_of(&run.motion).unwrap_or(Stance::Adrift) != to.stance
            || spot.body(self.world) != to.spot.body(self.world)
        {
            return false;
        }
        let nearest = to.spot.moved_to(to.nearest_to(spot.at_start));
        if to.stance != Stance::Standing {
            return nearest.at_start.distance(spot.at_start) < 0.9 * cell * to.stance.coarseness()
                || landing.at_start.distance(spot.at_start) < 0.5 * cell;
        }
        self.is_at(run, nearest, NEAR_ENOUGH * cell) && self.can_walk_to(run, nearest)
    }

    /// Whoever is in the way may move.
    pub(super) fn can_walk_to(&mut self, run: &Run, spot: Spot) -> bool {
        let mut on = run.afresh();
        let end = self.walk(&mut on, Walk::to(spot));
        matches!(end, WalkEnd::Blocked(Some(_))) || self.is_at(&on, spot, 0.3 * self.scale.cell)
    }

    /// Scouts from where the body is, for any move that gets further along the path.
    fn improvise(&mut self, start: &Run, items: &Itinerary) -> Option<Leg> {
        let cell = self.scale.cell;
        let stops: Vec<_> = items
            .iter()
            .take(6)
            .map(|item| match &item.task {
                Task::Play(play) => match &play.purpose {
                    Purpose::Reach(to) => Some((to.spot, to.stance)),
                    Purpose::Enter(_) => None,
                },
                _ => item.spot().map(|spot| (spot, Stance::Standing)),
            })
            .collect();
        let (here, found) = (self.spot_of(start).at_start, look_round(self, start));
        let mut options = Vec::new();
        if let Task::Play(play) = &items[0].task {
            let entries = found.entries.iter().filter(
                |entry| matches!(play.purpose, Purpose::Enter(sensor) if sensor == entry.sensor),
            );
            options.extend(entries.map(|entry| (1, 0.0, &entry.manoeuvre)));
        }
        for arrival in &found.arrivals {
            let Traversal::Play(manoeuvre) = &arrival.way else {
                continue;
            };
            let distance_to = |stop: &Option<(Spot, Stance)>| {
                let (spot, _) = stop.filter(|(spot, stance)| {
                    *stance == arrival.stance && spot.platform == arrival.spot.platform
                })?;
                Some(spot.at_start.distance(arrival.spot.at_start))
            };
            let reached = stops
                .iter()
                .rposition(|stop| distance_to(stop).is_some_and(|distance| distance < 0.75 * cell));
            // On a hold, getting nearer to either end of the manoeuvre may be enough for the next try.
            let ends = [
                stops[0],
                match &items[0].task {
                    Task::Play(play) => Some((play.from.spot, play.from.stance)),
                    _ => None,
                },
            ];
            let gain = ends
                .iter()
                .find_map(|end| Some(end.as_ref()?.0.at_start.distance(here) - distance_to(end)?));
            match (reached, gain) {
                (Some(index), _) => options.push((index + 1, -f64::from(arrival.cost), manoeuvre)),
                (_, Some(gain)) if gain > 0.2 * cell && arrival.stance != Stance::Standing => {
                    options.push((0, gain, manoeuvre))
                }
                _ => {}
            }
        }
        let (done, _, manoeuvre) = options
            .into_iter()
            .max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        let mut run = start.clone();
        let is_alive = intents_of(&manoeuvre.steps).all(|intent| self.hold(&mut run, intent, 1));
        (is_alive && self.loosen_stick(&mut run).is_some()).then_some(Leg::Go(run, done))
    }
}
