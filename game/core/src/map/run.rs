//! Playing the rules ahead of time, and remembering the input.

use super::{Course, Scale, Spot, Stance};
use crate::{
    math::Vec3,
    motor::{Hit, Motor, Scratch},
    rules::{Intent, Mode, Motion, MoveKind, MovementState, Outcome, Rules, Surroundings},
    world::{Clock, NodeId, World},
};
use smallvec::SmallVec;

/// One intent, held for some ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub intent: Intent,
    pub ticks: u32,
}

/// A body, and the input that has brought it here.
#[derive(Clone, Debug)]
pub struct Run {
    pub motion: Motion,
    /// Of its last tick.
    pub clock: Clock,
    pub steps: SmallVec<[Step; 4]>,
    /// The feet after each tick, if they are kept.
    pub trail: Option<Vec<Vec3>>,
    /// The sensors that it has been in, but for ladders and water.
    pub entered: SmallVec<[NodeId; 2]>,
    /// Where its run-up ended, and after how many ticks.
    pub take_off: Option<(Spot, u32)>,
    /// What is held against it for being hard to play, in seconds.
    pub penalty: f64,
}

/// A run as it was a tick ago.
pub(super) struct Earlier(Motion, Clock, usize);

impl Run {
    pub fn new(motion: Motion, clock: Clock) -> Self {
        Self {
            motion,
            clock,
            steps: SmallVec::new(),
            trail: None,
            entered: SmallVec::new(),
            take_off: None,
            penalty: 0.0,
        }
    }

    #[inline]
    pub fn feet(&self) -> Vec3 {
        self.motion.feet
    }

    pub fn ticks(&self) -> u32 {
        self.steps.iter().map(|step| step.ticks).sum()
    }

    pub fn last_intent(&self) -> Intent {
        self.steps
            .last()
            .map(|step| step.intent)
            .unwrap_or_default()
    }

    #[inline]
    pub(super) fn save(&self) -> Earlier {
        Earlier(self.motion.clone(), self.clock, self.entered.len())
    }

    /// Takes back the one tick that it has played since it was saved.
    pub(super) fn undo(&mut self, Earlier(motion, clock, entered): Earlier) {
        (self.motion, self.clock) = (motion, clock);
        self.entered.truncate(entered);
        self.trail.as_mut().map(Vec::pop);
        if let Some(last) = self.steps.pop().filter(|step| step.ticks > 1) {
            self.steps.push(Step {
                ticks: last.ticks - 1,
                ..last
            });
        }
    }
}

/// The intent of each tick.
pub(crate) fn intents_of(steps: &[Step]) -> impl Iterator<Item = Intent> + '_ {
    steps
        .iter()
        .flat_map(|step| std::iter::repeat_n(step.intent, step.ticks as usize))
}

/// How a tick has left a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Alive,
    Dead,
    /// It has pushed a loose body or been crushed, and what follows cannot be told.
    Unknown,
}

/// Plays a character's rules in a world, and counts what that costs.
pub struct Player<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub dt: f64,
    /// A body below this is dead.
    pub floor: f64,
    pub scale: Scale,
    /// Loose bodies are taken to stay where they are when pushed.
    pub may_push: bool,
    /// The parts that ticks and queries have looked at: a measure of time that is the same on every run.
    pub work: u64,
    pub scratch: &'a mut Scratch,
    pub outcome: &'a mut Outcome,
}

/// What a tick costs beside its parts, in units of work.
const WORK_OF_A_TICK: u64 = 2;

impl<'a> Player<'a> {
    pub fn on(course: &'a Course, scratch: &'a mut Scratch, outcome: &'a mut Outcome) -> Self {
        Self {
            world: &course.world,
            rules: &course.rules,
            dt: course.dt,
            floor: course.floor,
            scale: course.scale,
            may_push: false,
            work: 0,
            scratch,
            outcome,
        }
    }

    pub fn tick(&mut self, run: &mut Run, intent: Intent) -> Fate {
        match run.steps.last_mut() {
            Some(last) if last.intent == intent => last.ticks += 1,
            _ => run.steps.push(Step { intent, ticks: 1 }),
        }
        run.clock = run.clock.advanced(self.dt);
        let (world, motion) = (self.world, &mut run.motion);
        let around = Surroundings {
            world,
            clock: run.clock,
            dt: self.dt,
        };
        self.rules
            .tick(motion, &intent, around, self.scratch, self.outcome);
        self.count_work();
        if let Some(trail) = &mut run.trail {
            trail.push(motion.feet);
        }
        let mut is_dead = self.rules.height_of(motion) < self.floor || motion.mode == Mode::Dead;
        for sensor in motion
            .triggers
            .iter()
            .filter_map(|collider| world.get(*collider))
        {
            let marks = sensor.marks;
            is_dead |= marks.hazard;
            if !(marks.hazard
                || marks.ladder
                || marks.water
                || run.entered.contains(&sensor.collider))
            {
                run.entered.push(sensor.collider);
            }
        }
        if is_dead {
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

    /// Asks the world something, as the character would.
    pub fn ask<T>(&mut self, clock: Clock, question: impl FnOnce(&mut Motor) -> T) -> T {
        let answer = question(
            &mut self
                .rules
                .motor(self.world, clock, self.scratch, Vec3::ZERO),
        );
        self.count_work();
        answer
    }

    /// The first surface within `depth` under a point that is in the open.
    pub fn surface_under(&mut self, point: Vec3, depth: f64, clock: Clock) -> Option<Hit> {
        let hit = self.ask(clock, |motor| motor.ray(point, Vec3::NEG_Y, depth));
        hit.filter(|hit| hit.distance > 0.0)
    }

    pub fn ticks_in(&self, seconds: f64) -> u32 {
        (seconds / self.dt).ceil().max(1.0) as u32
    }

    pub fn is_2d(&self) -> bool {
        self.rules.hull.is_2d
    }

    pub fn spot_of(&self, run: &Run) -> Spot {
        Spot::on(
            self.world,
            run.motion.mode.carrier(),
            run.feet(),
            run.clock.now,
        )
    }

    /// How the body stays where it is, if it can.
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
            (_, Mode::Ground(ground)) => {
                let surface = self.world.surface_of(ground.collider);
                let is_thrown =
                    motion.has_slid || surface.is_some_and(|(surface, _)| surface.bounce > 0.0);
                (!is_thrown).then_some(Stance::Standing)
            }
            _ => None,
        }
    }
}
