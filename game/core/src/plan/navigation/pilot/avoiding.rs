//! A pilot among others. Its walks are rehearsed as if it were alone. Where someone is in the way it
//! goes astray: it steers straight for the end of the walk, and minds the ground tick by tick.

use super::{Company, LegKind, Pilot};
use crate::{
    avoidance::{Activity, Neighbour, Signal, Terrain, Traffic, Walker},
    math::{Vec2, Vec3},
    plan::{
        navigation::{
            footing::{flat, raised, Footing},
            Pace,
        },
        simulator::{Run, Simulator, Stance},
    },
    rules::{Intent, Motion},
    world::Clock,
};

/// A body that is astray closes the last of its way in this many seconds.
const SLOWING: f64 = 0.15;
/// It has come to a turn of its path within this many cells.
const CORNER: f64 = 1.2;
/// Or has gone past it, within this many.
const PASSED: f64 = 3.0;
/// The seconds between looks at whether a wall has come between it and the end of its walk.
const GLANCE: f64 = 0.1;
/// Within this many times the distance at which they touch, another body may turn it aside.
const JOSTLE: f64 = 1.3;
/// It does not turn back twice within this many seconds.
const STEADY: f64 = 0.15;
/// A turn with this cosine is already one back, as rough ground may add to it. Over an edge, any turn is.
const SHARP: f64 = 0.3;
/// The seconds between its plans while it steps out of someone's way.
const RETHINK: f64 = 0.2;
/// Its course is toward the item so many past the end of its leg.
const COURSE: usize = 4;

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

    /// Ends a walk that went astray, once it is over or can no longer be made in a straight line.
    pub(super) fn rejoin_path(&mut self, simulator: &mut Simulator, motion: &Motion, clock: Clock) {
        if self.holds_input(clock.now) && simulator.stance_of(motion) == Some(Stance::Standing) {
            return;
        }
        let (Some(mut astray), Some(end)) = (self.astray.take(), self.landing) else {
            return;
        };
        let distance = end.at(simulator.world, clock.now).distance(motion.feet);
        let is_standing = simulator.stance_of(motion) == Some(Stance::Standing);
        if is_standing && distance > PASSED * simulator.scale.cell && clock.now < astray.glance_at {
            self.astray = Some(astray);
            return;
        }
        let run = Run::new(motion.clone(), clock);
        let offset = simulator.offset_to(&run, end);
        let (way, cell) = (flat(offset), simulator.scale.cell);
        if way.length() < astray.margin && simulator.is_at(&run, end, astray.margin) {
            return;
        }
        let has_passed =
            !self.is_last_leg && way.dot(astray.heading) < 0.0 && way.length() < PASSED * cell;
        let mut is_lost = has_passed || way.length() < astray.margin || !is_standing;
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
        let is_in_manoeuvre = self.is_committed();
        if self.leg == LegKind::Manoeuvre && !is_in_manoeuvre {
            self.signal.claim = None;
        }
        if is_in_manoeuvre || simulator.stance_of(motion) != Some(Stance::Standing) {
            self.avoider.rest();
            let signal = &mut self.signal;
            (signal.activity, signal.wish) = (Activity::Committed, motion.stride() / simulator.dt);
            (signal.course, signal.priority) = (Vec3::ZERO, None);
            (signal.lane, signal.yields_to) = (0.0, None);
            return None;
        }
        let is_due = self.avoider.is_due(clock.now);
        if !is_due && self.astray.is_none() && self.swerve.is_none() {
            return None;
        }
        if let Some((intent, _)) = self.held.filter(|_| self.holds_input(clock.now)) {
            return Some(intent);
        }
        self.held = None;
        let run = Run::new(motion.clone(), clock);
        let velocity = if is_due {
            self.choose_velocity(simulator, company, &run)
        } else {
            let wish = self.wish(simulator, &run).0;
            let mut footing = self.footing(simulator, company.traffic, &run, &[]);
            self.velocity_off_plan(&mut footing, wish, false)
        };
        let Some(velocity) = velocity else {
            if self.astray.is_some() {
                self.leave_leg(simulator, motion.feet, clock.now);
            }
            self.go_back_to_place(simulator, &run);
            return None;
        };
        self.go_astray(simulator, &run);
        // While it stands, it goes on asking for its room.
        self.signal
            .claim
            .take_if(|claim| velocity != Vec2::ZERO || claim.taken_at.is_some());
        let intent = simulator.stick_for(&run, raised(velocity), self.idle_intent());
        let is_plain = simulator.is_on_plain_ground(motion);
        self.held = is_plain.then_some((intent, clock.now + company.traffic.reaction_time()));
        Some(intent)
    }

    /// Whether the input that it last chose off its plan is still known to be safe.
    fn holds_input(&self, now: f64) -> bool {
        self.held.is_some_and(|(_, until)| now < until) && !self.avoider.is_due(now)
    }

    /// Looks at its neighbours. None where it can keep to its plan, or should make a new one.
    fn choose_velocity(
        &mut self,
        simulator: &mut Simulator,
        company: Company,
        run: &Run,
    ) -> Option<Vec2> {
        let (motion, traffic) = (&run.motion, company.traffic);
        let hull = simulator.rules.hull_of(motion);
        let neighbours = traffic.neighbours(company.id, motion.feet, hull, motion.tilt);
        let along_rim = self.way_round_huddle(simulator, traffic, run, &neighbours);
        if along_rim.is_none() {
            self.stop_behind_others(run, &neighbours);
        }
        let (mut wish, straight, time_left) = self.wish(simulator, run);
        wish = along_rim.map_or(wish, |way| way * wish.length());
        let is_in_queue =
            wish != Vec2::ZERO && self.is_in_queue(company, (motion.feet, hull), &neighbours);
        wish *= f64::from(!is_in_queue);
        let walker = Walker {
            id: company.id,
            feet: motion.feet,
            hull,
            tilt: motion.tilt,
            velocity: flat(motion.last_move.travel() / simulator.dt),
            wish,
            course: along_rim.unwrap_or_else(|| self.course(simulator, run, wish)),
            straight,
            time_left,
            may_retreat: !self.way_back.is_empty() && self.retreat.is_none(),
            rests_at: self.signal.goal.filter(|_| self.is_resting()),
            top_speed: simulator.rules.mover.top_speed(),
            coasting: simulator.rules.mover.coasting_time(true),
            now: run.clock.now,
            dt: simulator.dt,
            reaction: traffic.reaction_time(),
        };
        let (mut avoider, mut footing) = (
            self.avoider,
            self.footing(simulator, traffic, run, &neighbours),
        );
        let swerve = avoider.steer(&walker, &neighbours, traffic, &mut footing);
        let swerve = swerve.or(is_in_queue.then_some(Vec2::ZERO));
        let swerve = swerve.or_else(|| along_rim.map(|_| wish * f64::from(footing.is_safe(wish))));
        let velocity = swerve.or_else(|| self.velocity_off_plan(&mut footing, wish, true));
        let velocity = velocity.map(|velocity| {
            if velocity == Vec2::ZERO {
                footing.stopping()
            } else {
                velocity
            }
        });
        self.clearing = footing.clearing;
        let (was_held_up, had_stayed) = (self.avoider.held_up(), self.avoider.stayed());
        (self.avoider, self.swerve) = (avoider, swerve);
        self.avoider.publish(&walker, &mut self.signal);
        self.signal.activity = match (wish != Vec2::ZERO, self.is_resting()) {
            (true, _) => Activity::Walking,
            (false, true) => Activity::Arrived,
            (false, false) => Activity::Waiting,
        };
        let has_given_up = self.begin_retreat(run.clock.now)
            || self.go_round_jam(had_stayed)
            || self.get_unstuck(simulator, company, run, &neighbours, was_held_up);
        velocity.filter(|_| !has_given_up)
    }

    pub(super) fn footing<'a, 'b>(
        &'a self,
        simulator: &'a mut Simulator<'b>,
        traffic: &Traffic,
        run: &'a Run,
        neighbours: &[Neighbour],
    ) -> Footing<'a, 'b> {
        let is_timed = self.items.front().is_some_and(|item| item.period > 0.0);
        let has_inertia = !simulator.is_2d() && !simulator.turns_at_once();
        Footing {
            is_plain: !is_timed && !has_inertia && simulator.is_on_plain_ground(&run.motion),
            is_jostled: neighbours
                .iter()
                .any(|other| other.distance < JOSTLE * other.reach),
            reaction: traffic.reaction_time(),
            last_clear: None,
            clearing: self.clearing,
            simulator,
            run,
            preferences: &self.preferences,
        }
    }

    /// None where it can keep to its plan, or should make a new one. Unless it has just been found
    /// `is_clear` of others, it goes on with its last swerve.
    fn velocity_off_plan(&self, footing: &mut Footing, wish: Vec2, is_clear: bool) -> Option<Vec2> {
        if let Some(swerve) = self.swerve.filter(|_| !is_clear) {
            return Some(swerve * f64::from(swerve != Vec2::ZERO && footing.is_safe(swerve)));
        }
        // A walk on ice, or at a sprint, is rehearsed again as soon as it can be.
        let may_stray =
            self.astray.is_some() && footing.is_plain && self.preferences.pace != Pace::Sprint;
        (may_stray && (wish == Vec2::ZERO || footing.is_safe(wish))).then_some(wish)
    }

    pub(super) fn note_stride(&mut self, motion: &Motion, now: f64) {
        let (stride, (before, turned_at)) = (motion.last_move.travel(), &mut self.stride);
        if stride.dot(*before) < 0.0 {
            *turned_at = now;
        }
        *before = stride;
    }

    /// Only others can set a body shaking, so it counts only among them.
    pub(super) fn has_just_turned_back(&self, now: f64) -> bool {
        self.has_company && (0.0..STEADY).contains(&(now - self.stride.1))
    }

    /// The input for this tick: `intent` or the plan's, unless that would turn the body back too soon
    /// after its last turn. So it cannot shake, whatever it is asked.
    pub(super) fn steadied(
        &mut self,
        simulator: &Simulator,
        motion: &Motion,
        now: f64,
        intent: Intent,
    ) -> Intent {
        let stride = motion.last_move.travel();
        if !self.has_just_turned_back(now) {
            return intent;
        }
        let next = self.plan.front().map_or(intent, |(planned, _)| *planned);
        // A manoeuvre that was planned in this tick has not begun.
        let is_free = !self.is_committed() || self.thought_at == now;
        let least = SHARP * stride.length() + stride.dot(motion.tilt.up()).abs();
        let turns_back = next.stick.norm() > 0.0 && simulator.heading_of(next).dot(stride) < least;
        if !(turns_back && is_free && simulator.is_on_gripping_ground(motion)) {
            return intent;
        }
        if !self.plan.is_empty() {
            self.leave_leg(simulator, motion.feet, now);
        }
        self.idle_intent()
    }

    /// One that steps out plans only now and then: its own jump may be the best way out.
    pub(super) fn may_plan(&self, now: f64) -> bool {
        !self.is_stepping_out() || !(0.0..RETHINK).contains(&(now - self.thought_at))
    }

    /// Whether it has given up a wait to get out of someone's way.
    fn is_stepping_out(&self) -> bool {
        self.avoider.is_leaving_lane() && self.leg == LegKind::Wait && !self.items.is_empty()
    }

    pub(super) fn is_walking(&self) -> bool {
        self.leg == LegKind::Walk && (self.astray.is_some() || !self.plan.is_empty())
    }

    /// The velocity that it would have alone, the metres to its next turn, and the seconds until it would stop.
    fn wish(&self, simulator: &Simulator, run: &Run) -> (Vec2, f64, f64) {
        let Some(end) = self.landing.filter(|_| self.is_walking()) else {
            return (Vec2::ZERO, 0.0, 0.0);
        };
        let (way, mover) = (flat(simulator.way_to(run, end)), &simulator.rules.mover);
        let speed = mover.top_speed() * self.preferences.pace.strength(mover);
        let (distance, slowing) = (way.length(), SLOWING.max(3.0 * mover.coasting_time(true)));
        if self.is_last_leg {
            (
                (way / slowing).clamp_length_max(speed),
                distance,
                distance / speed + slowing,
            )
        } else {
            (way.normalize_or_zero() * speed, distance, f64::MAX)
        }
    }

    /// Toward its path, a few items past the end of this leg, or else through the room that it asks for.
    fn course(&self, simulator: &Simulator, run: &Run, wish: Vec2) -> Vec2 {
        let own = |way: Vec3| flat(run.motion.tilt.to_own(way));
        if wish == Vec2::ZERO {
            let end = self
                .signal
                .claim
                .as_ref()
                .and_then(|claim| claim.trail.last());
            return match end {
                Some((end, _)) => own(*end - run.feet()).normalize_or(flat(run.motion.facing)),
                None if self.is_stepping_out() => own(self.signal.course),
                None => Vec2::ZERO,
            };
        }
        let beyond = self.items.iter().skip(self.done_by_leg).take(COURSE);
        let last = beyond.map_while(|item| item.spot()).last();
        let way = last.map_or(wish, |spot| flat(simulator.way_to(run, spot)));
        way.normalize_or(wish.normalize())
    }

    fn go_astray(&mut self, simulator: &Simulator, run: &Run) {
        if let (true, None, Some(end)) = (self.is_walking(), self.astray, self.landing) {
            let (way, cell) = (flat(simulator.way_to(run, end)), simulator.scale.cell);
            let corner = (CORNER * cell).min(0.5 * way.length());
            let margin = if self.is_last_leg { 0.0 } else { corner }.max(0.1 * cell);
            self.astray = Some(Astray {
                heading: way,
                margin,
                glance_at: run.clock.now + GLANCE,
            });
        }
        self.plan = Default::default();
        (self.idle_legs, self.displaced_at) = (0, Some(run.clock.now));
    }
}
