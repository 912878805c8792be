//! A pilot among others. Its walks are rehearsed as if it were alone. Where someone is in the way it
//! goes astray: it steers straight for the end of the walk, and minds the ground tick by tick.

use super::{start_of, Company, LegKind, Pilot, Status};
use crate::{
    avoidance::{Activity, Neighbour, Signal, Terrain, Walker},
    math::{Vec2, Vec3},
    plan::{
        navigation::{
            footing::{flat, raised, Footing},
            itinerary::Task,
            Pace,
        },
        simulator::{Run, Simulator, Stance},
    },
    rules::{Intent, Motion},
    tolerance::STILL,
    world::Clock,
};

/// A body that is astray closes the last of its way in this many seconds.
const SLOWING: f64 = 0.15;
/// It has come to a turn of its path within this many cells.
const CORNER: f64 = 1.2;
/// The seconds between looks at whether a wall has come between it and the end of its walk.
const GLANCE: f64 = 0.1;
/// After this many seconds with no way made, it plans again or jumps over who is there.
const STUCK: f64 = 0.4;
/// The share of its speed at which it leaves a passage that someone asks for.
const STEPPING_OUT: f64 = 0.5;
/// It stops behind others who stand at its goal, within this many times the distance at which they touch.
const HUDDLE: f64 = 1.3;
/// Further from the goal, it does so once it has been held up for this many seconds.
const SETTLING: f64 = 0.24;
/// The seconds for which it stays out of a passage that it was asked to leave.
const STAYING_OUT: f64 = 0.8;
/// Its course is toward the item so many past the end of its leg.
const COURSE: usize = 4;
/// The seconds between looks for a crowd ahead.
const LOOKOUT: f64 = 0.2;
/// After making way, it goes back to its place once it has been left alone for this many seconds.
const CALM: f64 = 0.6;

/// The part of a walk that is still to come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Astray {
    /// The way that the walk went, and how near to its end is near enough.
    heading: Vec2,
    margin: f64,
    glance_at: f64,
}

impl Pilot {
    /// What others need to know of it, after its last tick.
    pub fn signal(&self) -> &Signal {
        &self.signal
    }

    /// Whether the present leg ends the trip.
    fn is_last_leg(&self) -> bool {
        let last = self
            .done_by_leg
            .checked_sub(1)
            .and_then(|last| self.items.get(last));
        last.is_some_and(|item| matches!(item.task, Task::Stop(..)))
    }

    /// Ends a walk that went astray, once it is over or can no longer be made in a straight line.
    pub(super) fn rejoin_path(&mut self, simulator: &mut Simulator, motion: &Motion, clock: Clock) {
        let (Some(mut astray), Some(end)) = (self.astray.take(), self.landing) else {
            return;
        };
        let run = Run::new(motion.clone(), clock);
        let offset = simulator.offset_to(&run, end);
        let (way, cell) = (flat(offset), simulator.scale.cell);
        if way.length() < astray.margin && simulator.is_at(&run, end, astray.margin) {
            return;
        }
        let has_passed =
            !self.is_last_leg() && way.dot(astray.heading) < 0.0 && way.length() < 3.0 * cell;
        let mut is_lost =
            has_passed || way.length() < astray.margin || !simulator.is_standing(&run);
        if !is_lost && clock.now >= astray.glance_at {
            astray.glance_at = clock.now + GLANCE;
            is_lost = simulator.is_wall_toward(&run, offset);
        }
        if is_lost {
            self.leave_leg(simulator, motion.feet, clock.now);
        } else {
            self.astray = Some(astray);
        }
    }

    /// The input in place of the plan's, if it must make way. It also renews the signal.
    pub(super) fn avoid(
        &mut self,
        simulator: &mut Simulator,
        company: Company,
        motion: &Motion,
        clock: Clock,
    ) -> Option<Intent> {
        let is_in_manoeuvre = self.leg == LegKind::Manoeuvre && !self.plan.is_empty();
        if is_in_manoeuvre || simulator.stance_of(motion) != Some(Stance::Standing) {
            let velocity = motion.stride() / simulator.dt;
            self.avoider = Default::default();
            self.publish(Activity::Committed, velocity, velocity);
            return None;
        }
        let hull = simulator.rules.hull_of(motion);
        let neighbours = company
            .traffic
            .neighbours(company.id, motion.feet, hull, motion.tilt);
        let run = Run::new(motion.clone(), clock);
        self.stop_behind_others(&run, &neighbours);
        let (wish, time_left) = self.wish(simulator, company, &run, &neighbours);
        let walker = self.walker(simulator, company, &run, wish, time_left);
        let velocity = self.velocity_off_plan(simulator, &run, &walker, &neighbours);
        let activity = match self.status {
            _ if wish != Vec2::ZERO => Activity::Walking,
            Status::Arrived | Status::NoWay if self.items.is_empty() => Activity::Arrived,
            _ => Activity::Waiting,
        };
        let [wish, intended] =
            [wish, self.avoider.intended()].map(|own| motion.tilt.to_world(raised(own)));
        self.publish(activity, wish, intended);
        self.signal.course = motion.tilt.to_world(raised(walker.course));
        if self.get_unstuck(simulator, &run, &neighbours) {
            return None;
        }
        let Some(velocity) = velocity else {
            if self.astray.is_some() {
                self.leave_leg(simulator, motion.feet, clock.now);
            }
            self.go_back_to_place(simulator, &run);
            return None;
        };
        self.go_astray(simulator, &run);
        let idle = Intent::default().with_camera_yaw(self.last.camera_yaw);
        // It stops before it turns back, so it cannot shake.
        let turns_back = velocity.dot(walker.velocity) < 0.0
            && walker.velocity.length() * walker.dt > STILL
            && simulator.is_on_plain_ground(motion);
        Some(simulator.stick_for(&run, raised(velocity) * f64::from(!turns_back), idle))
    }

    fn walker(
        &mut self,
        simulator: &Simulator,
        company: Company,
        run: &Run,
        wish: Vec2,
        time_left: f64,
    ) -> Walker {
        let (motion, now, hull) = (&run.motion, run.clock.now, simulator.rules.hull);
        if (now - self.outlook.0).abs() > LOOKOUT {
            let way = motion.tilt.to_world(raised(wish.normalize_or_zero()));
            self.outlook = (now, company.traffic.is_crowd_coming(motion.feet, way, hull));
        }
        Walker {
            id: company.id,
            velocity: flat(motion.last_move.travel() / simulator.dt),
            wish,
            course: self.course(simulator, run, wish),
            time_left,
            top_speed: simulator.rules.mover.top_speed(),
            is_2d: hull.is_2d,
            sees_crowd: self.outlook.1,
            now,
            dt: simulator.dt,
        }
    }

    /// None where it can keep to its plan, or should make a new one.
    fn velocity_off_plan(
        &mut self,
        simulator: &mut Simulator,
        run: &Run,
        walker: &Walker,
        neighbours: &[Neighbour],
    ) -> Option<Vec2> {
        let is_walking = self.is_walking();
        let is_rehearsed = self.astray.is_none() && is_walking == (walker.wish != Vec2::ZERO);
        let is_timed = self.items.front().is_some_and(|item| item.period > 0.0);
        let is_plain = !is_timed && simulator.is_on_plain_ground(&run.motion);
        let mut footing = Footing {
            simulator,
            run,
            preferences: &self.preferences,
            is_plain,
        };
        let swerve = self.avoider.steer(walker, neighbours, &mut footing);
        if swerve.is_some() || is_rehearsed {
            return swerve;
        }
        // A walk on ice, or at a sprint, is rehearsed again as soon as it can be.
        let may_stray = !is_walking || is_plain && self.preferences.pace != Pace::Sprint;
        if walker.wish == Vec2::ZERO || may_stray && footing.is_safe(walker.wish) {
            return Some(walker.wish);
        }
        (!is_walking).then_some(Vec2::ZERO)
    }

    fn is_walking(&self) -> bool {
        self.leg == LegKind::Walk && (self.astray.is_some() || !self.plan.is_empty())
    }

    fn publish(&mut self, activity: Activity, wish: Vec3, intended: Vec3) {
        let signal = &mut self.signal;
        (signal.activity, signal.wish, signal.intended) = (activity, wish, intended);
        (signal.priority, signal.course) = (self.avoider.priority(), Vec3::ZERO);
    }

    /// The velocity that it would have alone, and the seconds until it would stop.
    fn wish(
        &mut self,
        simulator: &Simulator,
        company: Company,
        run: &Run,
        neighbours: &[Neighbour],
    ) -> (Vec2, f64) {
        let mover = &simulator.rules.mover;
        if let Some(way_out) = company.way_out_asked() {
            self.stays_out_until = run.clock.now + STAYING_OUT;
            let way = flat(run.motion.tilt.to_own(way_out)).normalize_or_zero();
            return (way * (STEPPING_OUT * mover.top_speed()), SLOWING);
        }
        let waits =
            run.clock.now < self.stays_out_until || self.is_in_queue(run.feet(), neighbours);
        let Some(end) = self.landing.filter(|_| self.is_walking() && !waits) else {
            return (Vec2::ZERO, 0.0);
        };
        let (way, speed) = (
            flat(simulator.way_to(run, end)),
            mover.top_speed() * self.preferences.pace.strength(mover),
        );
        if self.is_last_leg() {
            (
                (way / SLOWING).clamp_length_max(speed),
                way.length() / speed + SLOWING,
            )
        } else {
            (way.normalize_or_zero() * speed, f64::MAX)
        }
    }

    /// Toward its path, a few items past the end of this leg.
    fn course(&self, simulator: &Simulator, run: &Run, wish: Vec2) -> Vec2 {
        let beyond = self
            .items
            .iter()
            .skip(self.done_by_leg)
            .take(COURSE)
            .map_while(|item| item.spot())
            .last();
        let is_on_path = wish != Vec2::ZERO && run.clock.now >= self.stays_out_until;
        let way = beyond
            .filter(|_| is_on_path)
            .map_or(wish, |spot| flat(simulator.way_to(run, spot)));
        way.normalize_or_zero()
    }

    fn go_astray(&mut self, simulator: &Simulator, run: &Run) {
        if let (true, None, Some(end)) = (self.is_walking(), self.astray, self.landing) {
            let (way, cell) = (flat(simulator.way_to(run, end)), simulator.scale.cell);
            let corner = (CORNER * cell).min(0.5 * way.length());
            let margin = if self.is_last_leg() { 0.0 } else { corner }.max(0.1 * cell);
            self.astray = Some(Astray {
                heading: way,
                margin,
                glance_at: run.clock.now + GLANCE,
            });
        }
        self.plan = Default::default();
        (self.idle_legs, self.displaced_at) = (0, Some(run.clock.now));
    }

    /// Several that are sent to one place stand round it.
    fn stop_behind_others(&mut self, run: &Run, neighbours: &[Neighbour]) {
        let Some(goal) = self.signal.goal.filter(|_| self.is_walking()) else {
            return;
        };
        let distance = goal.distance(run.feet());
        let within = self.target.map_or(0.0, |(target, _)| target.within);
        let is_in_front = |other: &Neighbour| {
            let (feet, signal) = (other.agent.feet, &other.agent.signal);
            let stands_there = match signal.activity {
                Activity::Arrived => signal
                    .goal
                    .is_some_and(|theirs| theirs.distance(goal) < other.reach.max(within)),
                Activity::Unsteered => {
                    other.velocity == Vec2::ZERO && feet.distance(goal) < other.reach
                }
                _ => false,
            };
            let is_near =
                distance < within + HUDDLE * other.reach || self.avoider.held_up() > SETTLING;
            other.distance < HUDDLE * other.reach
                && stands_there
                && is_near
                && feet.distance(goal) < distance
        };
        if neighbours.iter().any(is_in_front) {
            (self.astray, self.done_by_leg, self.displaced_at) = (None, 0, None);
            self.items.clear();
            self.plan.clear();
            self.arrive(run.feet());
        }
    }

    /// One that has made way goes back, unless it is as near to its goal as it was.
    fn go_back_to_place(&mut self, simulator: &Simulator, run: &Run) {
        let is_calm = self
            .displaced_at
            .is_some_and(|then| run.clock.now - then > CALM);
        if is_calm && self.status == Status::Arrived && self.items.is_empty() {
            self.displaced_at = None;
            let within = self.target.map_or(0.0, |(target, _)| target.within);
            let most = within.max(self.standoff + 0.1 * simulator.scale.cell);
            if self
                .signal
                .goal
                .is_some_and(|goal| goal.distance(run.feet()) > most)
            {
                self.drop_path();
            }
        }
    }

    /// True if it has given up its walk: for a new one, or for a jump over someone who cannot be
    /// walked round.
    fn get_unstuck(
        &mut self,
        simulator: &mut Simulator,
        run: &Run,
        neighbours: &[Neighbour],
    ) -> bool {
        let turn = |seconds: f64| (seconds / STUCK) as u32;
        let held_up = self.avoider.held_up();
        if self.astray.is_none() || turn(held_up) == turn(held_up - simulator.dt) {
            return false;
        }
        let way = flat(run.motion.tilt.to_own(self.signal.wish)).normalize_or_zero();
        let is_in_the_way =
            |other: &&Neighbour| other.distance < 2.0 * other.reach && other.offset.dot(way) > 0.0;
        let Some(other) = neighbours.iter().find(is_in_the_way) else {
            self.leave_leg(simulator, run.feet(), run.clock.now);
            return true;
        };
        let signal = &other.agent.signal;
        let stays = match signal.activity {
            Activity::Unsteered => simulator.is_2d() || held_up > 4.0 * STUCK,
            Activity::Walking => {
                simulator.is_2d()
                    && other.wish.dot(way) < 0.0
                    && signal.priority > self.signal.priority
            }
            Activity::Arrived => simulator.is_2d(),
            Activity::Waiting | Activity::Committed => false,
        };
        if !stays || self.preferences.never_jumps {
            return false;
        }
        let start = start_of(&run.motion, run.clock);
        let stop =
            run.feet() + run.motion.tilt.to_world(raised(way)) * (other.distance - other.reach);
        let vault =
            simulator.among_characters(|simulator| simulator.vault(&start, stop, raised(way)));
        let Some(vault) = vault.filter(|vault| !simulator.is_on_character(&vault.motion)) else {
            return false;
        };
        self.drop_path();
        self.adopt(simulator, vault, 0, LegKind::Manoeuvre);
        true
    }
}
