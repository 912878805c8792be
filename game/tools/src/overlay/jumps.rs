//! A character's jumps, played by its own rules with nothing in the way but what a move needs.

use fyrox::core::algebra::Vector3;
use surefoot_core::{
    geometry::{Convex, Polygon, Shape},
    math::{horizontal, to_engine, yaw_of, Pose, Quat, Vec3},
    motor::Scratch,
    rules::{
        AirJump, Intent, Mode, Motion, MovementState, Mover, Outcome, Rules, Slide, Surroundings,
        Vault, WallJump, WallRun,
    },
    tolerance::SKIN,
    world::{Clock, Groups, Marks, Mobility, NodeId, Solid, World, LONGEST_TICK},
};

/// Jumps are the same at any tick rate, and this one draws a smooth arc.
const TICK: f64 = 1.0 / 240.0;
/// Long enough for the slowest start to reach full speed, in seconds.
const RUN_UP: f64 = 20.0;
/// In seconds.
pub(crate) const LONGEST_FLIGHT: f64 = 10.0;

/// How the jump button is used, or the move that is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JumpKind {
    /// The shortest press.
    Tap,
    /// Held all the way.
    Full,
    /// Pressed again at the top, where there is a second jump.
    Double,
    /// Off a wall that is met at the top of a full jump.
    OffWall,
    /// A full jump beside a wall, and the run along it.
    WallRun,
    /// Over the highest rail that it vaults.
    Vault,
    /// Out of a sprint, on level ground.
    Slide,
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
    let kinds = kinds_of(&rules);
    // A body that is locked to a plane may face out of it, but runs only along it.
    let way = rules.mover.plane_normal().map_or(start.facing, |normal| {
        let along = start.facing.reject_from_normalized(normal);
        along.normalize_or(Vec3::Y.cross(normal))
    });
    let run = Intent::moving(way.x as f32, -way.z as f32);
    let mut athlete = Athlete::new(rules, Motion::at(Vec3::Y * SKIN, way));
    let floor = floor(athlete.rules.hull.is_2d);
    for _ in 0..(RUN_UP / LONGEST_TICK) as u32 {
        athlete.tick(run, &floor, LONGEST_TICK);
    }
    let at_speed = athlete.motion.clone();
    let jumps = kinds.iter().map(|&kind| {
        athlete.motion = at_speed.clone();
        let path = match kind {
            JumpKind::Vault | JumpKind::Slide => athlete.go_on_foot(kind, run),
            _ => athlete.fly(kind, run),
        };
        Jump::along(kind, &path, start)
    });
    let is_made =
        |jump: &Jump| jump.height > 0.0 || jump.kind == JumpKind::Slide && jump.range.is_some();
    jumps.filter(is_made).collect()
}

fn kinds_of(rules: &Rules) -> Vec<JumpKind> {
    let own: &[_] = match rules.mover {
        Mover::Direct(_) => &[],
        Mover::Runner(runner) if runner.max_jumps > 1 => &[JumpKind::Full, JumpKind::Double],
        Mover::Runner(_) => &[JumpKind::Full],
        Mover::ThirdPerson(_) | Mover::Platformer(_) => &[JumpKind::Tap, JumpKind::Full],
    };
    let moves = &rules.moves;
    let of_moves = [
        moves.get::<AirJump>().map(|_| JumpKind::Double),
        moves.get::<WallJump>().map(|_| JumpKind::OffWall),
        moves.get::<WallRun>().map(|_| JumpKind::WallRun),
        moves.get::<Vault>().map(|_| JumpKind::Vault),
        moves.get::<Slide>().map(|_| JumpKind::Slide),
    ];
    own.iter()
        .copied()
        .chain(of_moves.into_iter().flatten())
        .collect()
}

impl Jump {
    /// `flight` is measured from the take-off of a body at `start`.
    fn along(kind: JumpKind, flight: &[Vec3], start: &Motion) -> Self {
        let landing = flight.windows(2).find_map(|step| {
            let (from, to) = (step[0], step[1]);
            (from.y > 0.0 && to.y <= 0.0).then(|| from.lerp(to, from.y / (from.y - to.y)))
        });
        let landing = match kind {
            JumpKind::Vault | JumpKind::Slide => flight.last().copied(),
            _ => landing,
        };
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
        let (take_off, air) = (self.motion.feet, self.walls_for(kind, run));
        let (mut flight, mut peak) = (vec![Vec3::ZERO], 0.0);
        let mut intent = run.with_jump(kind != JumpKind::Tap);
        intent.jump_pressed = true;
        let mut has_second = matches!(kind, JumpKind::Double | JumpKind::OffWall);
        for _ in 0..(LONGEST_FLIGHT / TICK) as u32 {
            self.tick(intent, &air, TICK);
            let at = self.motion.feet - take_off;
            flight.push(at);
            peak = at.y.max(peak);
            if at.y <= -peak || self.motion.mode == Mode::Dead {
                break;
            }
            let is_due = match kind {
                JumpKind::OffWall => self.motion.state() == MovementState::WallSliding,
                _ => self.motion.momentum.y <= 1e-9,
            };
            intent.jump_pressed = has_second && is_due;
            has_second &= !intent.jump_pressed;
            if kind == JumpKind::OffWall && intent.jump_pressed {
                intent = Intent::default().with_jump(true);
                intent.jump_pressed = true;
            }
        }
        flight
    }

    /// What a jump from here needs beside the air.
    fn walls_for(&mut self, kind: JumpKind, run: Intent) -> World {
        let (start, mut world) = (self.motion.clone(), World::default());
        let offset = match kind {
            JumpKind::OffWall => {
                let flight = self.fly(JumpKind::Full, run).into_iter();
                let top = flight
                    .max_by(|a, b| a.y.total_cmp(&b.y))
                    .unwrap_or_default();
                horizontal(top) + start.facing * (self.radius() + 1.0)
            }
            JumpKind::WallRun => start.facing.cross(Vec3::Y) * (self.radius() + 1.0 + 2.0 * SKIN),
            _ => return world,
        };
        self.motion = start;
        let half = match kind {
            JumpKind::OffWall => Vec3::new(1e3, 1e3, 1.0),
            _ => Vec3::new(1.0, 1e3, 1e3),
        };
        world.put(self.obstacle(offset, half));
        world
    }

    fn radius(&self) -> f64 {
        self.rules.hull.bounds(Vec3::ZERO).half().x
    }

    /// A box whose Z is the way that it faces, at an offset from its feet.
    fn obstacle(&self, offset: Vec3, half: Vec3) -> Solid {
        let turn = Quat::from_rotation_y(yaw_of(self.motion.facing));
        let pose = Pose::from_parts(self.motion.feet + offset, turn);
        fixed(1, Convex::cuboid(half), pose, false)
    }

    /// The path of a vault or a slide, from where it begins. It is empty if none does.
    fn go_on_foot(&mut self, kind: JumpKind, run: Intent) -> Vec<Vec3> {
        let mut world = floor(self.rules.hull.is_2d);
        let (mut intent, mut state) = (run, MovementState::Vaulting);
        if let (JumpKind::Vault, Some(vault)) = (kind, self.rules.moves.get::<Vault>()) {
            let height = f64::from(vault.max_height) - 2.0 * SKIN;
            let offset = self.motion.facing * (self.radius() + 5.0);
            world.put(self.obstacle(offset, Vec3::new(1e3, height.max(SKIN), 0.1)));
        } else {
            intent = run.with_button("sprint", true);
            (0..(RUN_UP / LONGEST_TICK) as u32)
                .for_each(|_| self.tick(intent, &world, LONGEST_TICK));
            (intent, state) = (
                intent.with_button("crouch", true),
                MovementState::GroundSliding,
            );
        }
        let mut path = Vec::new();
        for _ in 0..(LONGEST_FLIGHT / TICK) as u32 {
            let before = self.motion.feet;
            self.tick(intent, &world, TICK);
            let is_on = self.motion.state() == state;
            if is_on || !path.is_empty() {
                path.push(before);
            }
            if !is_on && !path.is_empty() && matches!(self.motion.mode, Mode::Ground(_)) {
                break;
            }
        }
        path.iter().map(|at| *at - path[0]).collect()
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
    world.put(fixed(0, shape, Pose::from_translation(Vec3::NEG_Y), is_2d));
    world
}

fn fixed(number: u32, shape: Convex, pose: Pose, is_2d: bool) -> Solid {
    Solid {
        collider: NodeId::first(number),
        body: NodeId::NONE,
        shape: Shape::Convex(shape),
        pose,
        mobility: Mobility::Fixed,
        groups: Groups::ALL,
        marks: Marks::default(),
        is_2d,
    }
}
