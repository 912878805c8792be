//! A character's jumps, played by its own rules with nothing in the way.

use fyrox::core::algebra::Vector3;
use surefoot_core::{
    geometry::{Convex, Polygon, Shape},
    math::{horizontal, to_engine, Pose, Vec3},
    motor::Scratch,
    rules::{Intent, Mode, Motion, Mover, Outcome, Rules, Surroundings},
    tolerance::SKIN,
    world::{Clock, Groups, Marks, Mobility, NodeId, Solid, World, LONGEST_TICK},
};

/// Jumps are the same at any tick rate, and this one draws a smooth arc.
const TICK: f64 = 1.0 / 240.0;
/// Long enough for the slowest start to reach full speed, in seconds.
const RUN_UP: f64 = 20.0;
/// In seconds.
pub(crate) const LONGEST_FLIGHT: f64 = 10.0;

/// How the jump button is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JumpKind {
    /// The shortest press.
    Tap,
    /// Held all the way.
    Full,
    /// Pressed again at the top, where there is a second jump.
    Double,
}

/// One jump at full speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Jump {
    /// Which it is.
    pub kind: JumpKind,
    /// The path of the feet in the world, until they are as far under the start as they were over it.
    pub points: Vec<Vector3<f32>>,
    /// Of its peak, in metres.
    pub height: f32,
    /// How far it goes on the level, in metres. There is none if it does not come down.
    pub range: Option<f32>,
}

pub(super) fn of(mut rules: Rules, start: &Motion) -> Vec<Jump> {
    rules.filter.groups = Groups::ALL;
    let kinds: &[_] = match rules.mover {
        Mover::Direct(_) => &[],
        Mover::Runner(runner) if runner.max_jumps > 1 => &[JumpKind::Full, JumpKind::Double],
        Mover::Runner(_) => &[JumpKind::Full],
        Mover::ThirdPerson(_) | Mover::Platformer(_) => &[JumpKind::Tap, JumpKind::Full],
    };
    let facing = to_engine(start.facing);
    let run = Intent::moving(facing.x, -facing.z);
    let mut athlete = Athlete::new(rules, Motion::at(Vec3::Y * SKIN, start.facing));
    let floor = floor(athlete.rules.hull.is_2d);
    for _ in 0..(RUN_UP / LONGEST_TICK) as u32 {
        athlete.tick(run, &floor, LONGEST_TICK);
    }
    let at_speed = athlete.motion.clone();
    let jumps = kinds.iter().map(|&kind| {
        athlete.motion = at_speed.clone();
        Jump::along(kind, &athlete.fly(kind, run), start)
    });
    jumps.filter(|jump| jump.height > 0.0).collect()
}

impl Jump {
    /// `flight` is measured from the take-off of a body at `start`.
    fn along(kind: JumpKind, flight: &[Vec3], start: &Motion) -> Self {
        let landing = flight.windows(2).find_map(|step| {
            let (from, to) = (step[0], step[1]);
            (from.y > 0.0 && to.y <= 0.0).then(|| from.lerp(to, from.y / (from.y - to.y)))
        });
        Self {
            kind,
            points: flight
                .iter()
                .map(|at| to_engine(start.feet + start.tilt.to_world(*at)))
                .collect(),
            height: flight.iter().fold(0.0, |peak, at| at.y.max(peak)) as f32,
            range: landing.map(|at| horizontal(at).length() as f32),
        }
    }
}

pub(super) struct Athlete {
    rules: Rules,
    pub motion: Motion,
    scratch: Scratch,
    outcome: Outcome,
}

impl Athlete {
    /// It plays in its own frame.
    pub fn new(rules: Rules, motion: Motion) -> Self {
        Self {
            rules: Rules {
                up: Vec3::Y,
                ..rules
            },
            motion,
            scratch: Scratch::default(),
            outcome: Outcome::default(),
        }
    }

    pub fn tick(&mut self, intent: Intent, world: &World, dt: f64) {
        let clock = Clock::default();
        self.rules.tick(
            &mut self.motion,
            &intent,
            Surroundings { world, clock, dt },
            &mut self.scratch,
            &mut self.outcome,
        );
    }

    fn fly(&mut self, kind: JumpKind, run: Intent) -> Vec<Vec3> {
        let (take_off, air) = (self.motion.feet, World::default());
        let (mut flight, mut peak) = (vec![Vec3::ZERO], 0.0);
        let mut intent = run.with_jump(kind != JumpKind::Tap);
        intent.jump_pressed = true;
        let mut has_second = kind == JumpKind::Double;
        for _ in 0..(LONGEST_FLIGHT / TICK) as u32 {
            self.tick(intent, &air, TICK);
            let at = self.motion.feet - take_off;
            flight.push(at);
            peak = at.y.max(peak);
            if at.y <= -peak || self.motion.mode == Mode::Dead {
                break;
            }
            intent.jump_pressed = has_second && self.motion.momentum.y <= 1e-9;
            has_second &= !intent.jump_pressed;
        }
        flight
    }
}

/// Level ground at height 0, long enough for the fastest run-up.
pub(super) fn floor(is_2d: bool) -> World {
    let half = Vec3::new(1e5, 1.0, 1e5);
    let shape = if is_2d {
        Convex::Polygon(Polygon::rectangle(half.truncate()))
    } else {
        Convex::cuboid(half)
    };
    let mut world = World::default();
    world.put(Solid {
        collider: NodeId::first(0),
        body: NodeId::NONE,
        shape: Shape::Convex(shape),
        pose: Pose::from_translation(Vec3::NEG_Y),
        mobility: Mobility::Fixed,
        groups: Groups::ALL,
        marks: Marks::default(),
        is_2d,
    });
    world
}
