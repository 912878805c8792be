//! One tick of the rules, what becomes of the body, and what that costs.

use super::{
    frame::LocalFrame,
    run::{InputSpan, Run},
    scale::Scale,
    spot::Spot,
};
use crate::{
    geometry::Bounds,
    level::is_deadly,
    math::Vec3,
    motor::{Hit, Motor, Scratch},
    rules::{Intent, Mode, Motion, MoveId, MoveKind, MovementState, Outcome, Rules, Surroundings},
    tilt::Tilt,
    world::{Clock, Field, World},
};

/// What a tick costs beside its parts, in units of work.
const WORK_OF_A_TICK: u64 = 2;

/// A platform is boarded well if it then carries a body for this many fifths of a second.
const SHORTEST_RIDE: u32 = 20;

/// How a tick has left a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Alive,
    Dead,
    /// It has pushed a loose body or been crushed, and what follows cannot be told.
    Unknown,
}

/// How a body is at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    Standing,
    OnWall,
    OnLadder,
    /// In a move that holds it, such as swimming.
    InMove(MoveId),
    /// On a spring, which throws it at the next tick.
    Bouncing,
    /// With no hold at all: at a start in the air, caught in a crevice, or on an endless slide.
    Adrift,
}

/// Plays a character's rules in a world, and counts what that costs.
pub struct Simulator<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub dt: f64,
    /// A body below this is dead.
    pub floor: f64,
    pub scale: Scale,
    /// Loose bodies are taken to stay where they are when pushed.
    pub may_push: bool,
    /// What it plays is for a timetable, which knows where other characters will be by then.
    pub(crate) is_drafting: bool,
    /// A leg may end on ice at any speed, as the next is planned with it.
    pub(crate) may_slide: bool,
    /// The share of a full stick at which it walks.
    pub(crate) pace: f64,
    /// The parts that ticks and queries have looked at: a measure of time that is the same on every run.
    pub work: u64,
    /// Round the feet after every tick so far.
    pub(crate) played: Bounds,
    pub scratch: &'a mut Scratch,
    /// Of the last tick.
    pub outcome: &'a mut Outcome,
}

impl<'a> Simulator<'a> {
    pub fn new(
        world: &'a World,
        rules: &'a Rules,
        dt: f64,
        floor: f64,
        (scratch, outcome): (&'a mut Scratch, &'a mut Outcome),
    ) -> Self {
        Self {
            world,
            rules,
            dt,
            floor,
            scale: Scale::of(rules),
            may_push: false,
            is_drafting: false,
            may_slide: false,
            pace: 1.0,
            work: 0,
            played: Bounds::EMPTY,
            scratch,
            outcome,
        }
    }

    pub fn tick(&mut self, run: &mut Run, intent: Intent) -> Fate {
        match run.steps.last_mut() {
            Some(last) if last.intent == intent => last.ticks += 1,
            _ => run.steps.push(InputSpan { intent, ticks: 1 }),
        }
        run.clock = run.clock.advanced(self.dt);
        let around = Surroundings {
            world: self.world,
            clock: run.clock,
            dt: self.dt,
        };
        self.rules
            .tick(&mut run.motion, &intent, around, self.scratch, self.outcome);
        self.count_work();
        self.played = self.played.union(&Bounds::around(run.feet(), Vec3::ZERO));
        if let Some(trail) = &mut run.trail {
            trail.push(run.motion.feet);
        }
        self.judge(run)
    }

    /// The one place where a planner learns what the level has done to a body.
    #[inline]
    fn judge(&self, run: &mut Run) -> Fate {
        let motion = &run.motion;

        for sensor in motion.triggers.iter().filter_map(|id| self.world.get(*id)) {
            let marks = sensor.marks;
            let is_scenery = marks.hazard || marks.ladder || marks.water || marks.gravity;
            if !is_scenery && !run.entered.contains(&sensor.collider) {
                run.entered.push(sensor.collider);
            }
        }
        if motion.mode == Mode::Dead || is_deadly(self.rules, motion, self.world, self.floor) {
            Fate::Dead
        } else if motion.is_crushed || !self.may_push && !self.outcome.pushes.is_empty() {
            Fate::Unknown
        } else {
            Fate::Alive
        }
    }

    /// Holds an intent for some ticks. False if the body does not come through them.
    pub fn hold(&mut self, run: &mut Run, intent: Intent, ticks: u32) -> bool {
        (0..ticks).all(|_| self.tick(run, intent) == Fate::Alive)
    }

    fn count_work(&mut self) {
        self.work += WORK_OF_A_TICK + self.scratch.nearby.work();
    }

    /// Asks the world something, as a character with this tilt would, and in its frame.
    pub fn ask<T>(
        &mut self,
        tilt: Tilt,
        clock: Clock,
        question: impl FnOnce(&mut Motor) -> T,
    ) -> T {
        // What the last question listed must not be counted again.
        self.scratch.nearby.solid.clear();
        self.scratch.nearby.clumps.clear();
        let mut motor = self
            .rules
            .motor(self.world, clock, self.scratch, Vec3::ZERO);
        motor.tilt = tilt;
        let answer = question(&mut motor);
        self.count_work();
        answer
    }

    /// The first surface within `depth` under an offset from a body's feet, if that is in the open.
    /// Its point is in the world, and its normal has +Y up.
    pub fn surface_under(&mut self, run: &Run, offset: Vec3, depth: f64) -> Option<Hit> {
        let frame = self.frame_of(run);
        let point = frame.point_at(offset);
        let tilt = frame.tilt_at(point);
        let hit = self.ask(tilt, run.clock, |motor| {
            motor.ray(tilt.to_own(point), Vec3::NEG_Y, depth)
        });
        hit.filter(|hit| hit.distance > 0.0).map(|hit| Hit {
            point: tilt.to_world(hit.point),
            ..hit
        })
    }

    /// Whether a body that stands on a platform at a time is soon carried into something.
    pub(crate) fn is_soon_swept_off(&mut self, spot: Spot, tilt: Tilt, time: f64) -> bool {
        let mut times = (1..=SHORTEST_RIDE).map(|fifth| time + 0.2 * f64::from(fifth));
        let margin = Vec3::Y * (0.3 * self.rules.hull.radius);
        spot.platform != Default::default()
            && times.any(|now| {
                let feet = tilt.to_own(spot.at(self.world, now)) + margin;
                !self.ask(tilt, Clock { before: now, now }, |motor| {
                    motor.feet = feet;
                    motor.fits(feet)
                })
            })
    }

    pub fn ticks_in(&self, seconds: f64) -> u32 {
        (seconds / self.dt).ceil().max(1.0) as u32
    }

    pub fn is_2d(&self) -> bool {
        self.rules.hull.is_2d
    }

    pub fn spot_of(&self, run: &Run) -> Spot {
        let carrier = run.motion.mode.carrier();
        Spot::on(self.world, carrier, run.feet(), run.clock.now)
    }

    /// The field that holds a body whose feet are at a point.
    pub(crate) fn field_at(&self, feet: Vec3, tilt: Tilt, time: f64) -> Option<Field> {
        let middle = feet + tilt.up() * (0.5 * self.rules.hull.height);
        self.world
            .field_at(middle, &self.rules.filter, |solid| solid.pose_at(time))
    }

    #[inline]
    pub(crate) fn frame_of(&self, run: &Run) -> LocalFrame {
        let (origin, tilt) = (run.feet(), run.motion.tilt);
        let field = self
            .world
            .has_fields()
            .then(|| self.field_at(origin, tilt, run.clock.now));
        let centre = match field.flatten() {
            // A body that holds on to something has not turned with its field.
            Some(Field::Ball { centre, .. })
                if (origin - centre).normalize_or_zero().dot(tilt.up()) > 0.9 =>
            {
                Some(centre)
            }
            _ => None,
        };
        LocalFrame {
            origin,
            tilt,
            centre,
        }
    }

    /// None for a body that is on its way somewhere. No single tick shows that one is adrift.
    #[inline]
    pub fn stance_of(&self, motion: &Motion) -> Option<Stance> {
        match (motion.moves.active, motion.mode) {
            (Some(active), _) if active.state == MovementState::Climbing => Some(Stance::OnWall),
            (Some(active), Mode::Ladder(ladder)) if active.state == MovementState::Ladder => {
                (!ladder.is_stepping_off()).then_some(Stance::OnLadder)
            }
            (Some(active), _) => {
                let info = self.rules.moves.info(active.id)?;
                (info.kind == MoveKind::Holds).then_some(Stance::InMove(active.id))
            }
            (_, Mode::Ground(ground)) => match self.world.surface_of(ground.collider) {
                Some((surface, _)) if surface.bounce > 0.0 => Some(Stance::Bouncing),
                _ => (!motion.has_slid).then_some(Stance::Standing),
            },
            _ => None,
        }
    }

    /// Whether the last tick met something from the side.
    pub(crate) fn is_at_wall(&self) -> bool {
        let sides = self.outcome.collisions;
        sides.left || sides.right || sides.front || sides.back
    }

    pub fn is_standing(&self, run: &Run) -> bool {
        self.stance_of(&run.motion) == Some(Stance::Standing)
    }
}
