//! Runs along a line, and leaps from each place on it in each way that the character has.

use super::lines::Line;
use crate::{
    math::{horizontal, Vec3},
    motor::Scratch,
    plan::simulator::{Run, Simulator},
    rules::{Event, Intent, Mode, Motion, MoveKind, Mover, Outcome, Rules},
    tolerance::{SKIN, TOUCH},
    world::{Clock, World},
};

const TICK: f64 = 1.0 / 60.0;
/// An attempt is given up after this many ticks, or this many in one place.
const LONGEST: u32 = 1200;
const PATIENCE: u32 = 20;
/// The run-up is at most this many strides of this many metres.
const STRIDES: u32 = 16;
const STRIDE: f64 = 0.4;

/// What took a character onto a body.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Technique {
    pub jumps: u32,
    pub bounces: bool,
    /// The names of the moves that it used.
    pub moves: Vec<&'static str>,
    /// It needs more than the stick, or a spring.
    pub leaps: bool,
}

#[derive(Default)]
pub(super) struct Attempt {
    pub path: Vec<Vec3>,
    pub way: Option<Technique>,
}

/// What is done with the buttons.
#[derive(Clone, Copy, Default, PartialEq)]
struct Plan {
    /// Down all the way, as for a sprint.
    held: Option<&'static str>,
    jumps: bool,
    /// Pressed after this many ticks, and again as often.
    pressed: Option<(&'static str, u32)>,
    aims_up: bool,
    kicks_off_walls: bool,
}

#[derive(Clone)]
struct State {
    run: Run,
    way: Technique,
}

pub(super) struct Athlete<'a> {
    rules: &'a Rules,
    /// From the simplest. The one that worked last comes first.
    plans: Vec<Plan>,
    scratch: Scratch,
    outcome: Outcome,
}

impl<'a> Athlete<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            plans: plans_for(rules),
            scratch: Scratch::default(),
            outcome: Outcome::default(),
        }
    }

    pub fn arrives(&mut self, world: &World, line: &Line) -> bool {
        self.best(world, line).way.is_some()
    }

    /// The first attempt that arrives, or else the one that comes nearest.
    pub fn best(&mut self, world: &World, line: &Line) -> Attempt {
        let start = State {
            run: Run::new(
                Motion::at(self.start_of_run_up(world, line), line.way),
                Clock::default(),
            ),
            way: Technique::default(),
        };
        let mut run_ups: Vec<(Option<&str>, Vec<State>)> = Vec::new();
        let mut nearest = (f64::MAX, Attempt::default());
        for (index, plan) in self.plans.clone().into_iter().enumerate() {
            let known = run_ups.iter().position(|(held, _)| *held == plan.held);
            let (mut take_offs, held) = (Vec::new(), plan.held);
            if known.is_none() {
                let run = Plan {
                    held,
                    ..Plan::default()
                };
                let attempt = self.play(world, line, start.clone(), run, Some(&mut take_offs));
                if attempt.way.is_some() {
                    return attempt;
                }
                run_ups.push((held, thinned(take_offs)));
            }
            for take_off in &run_ups[known.unwrap_or(run_ups.len() - 1)].1 {
                let attempt = self.play(world, line, take_off.clone(), plan, None);
                if attempt.way.is_some() {
                    self.plans[..=index].rotate_right(1);
                    return attempt;
                }
                let misses = attempt.path.iter().map(|feet| feet.distance(line.aim));
                let least = misses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
                if let Some((tick, miss)) = least.filter(|(_, miss)| *miss < nearest.0) {
                    nearest = (miss, attempt);
                    nearest.1.path.truncate(tick + 1);
                }
            }
        }
        nearest.1
    }

    fn start_of_run_up(&mut self, world: &World, line: &Line) -> Vec3 {
        let mut feet = line.start;
        let mut motor = self
            .rules
            .motor(world, Clock::default(), &mut self.scratch, feet);
        for _ in (0..STRIDES).filter(|_| !line.is_climb) {
            let over = feet + Vec3::Y * 1.5 * STRIDE;
            let back = over - line.way * STRIDE;
            let ground = motor.ray(back, Vec3::NEG_Y, 3.0 * STRIDE);
            let is_same_body = ground.is_some_and(|hit| world.at(hit.part.slot).body == line.from);
            let is_level = ground.is_some_and(|hit| (hit.point.y + SKIN - feet.y).abs() < 0.05);
            match motor.ledge(back, back, 3.0 * STRIDE) {
                Some(next) if (is_same_body || is_level) && motor.is_path_clear(over, back) => {
                    feet = next;
                }
                _ => break,
            }
        }
        feet
    }

    /// A run-up notes the states from which a jump could be made in `take_offs`.
    fn play(
        &mut self,
        world: &World,
        line: &Line,
        State { mut run, mut way }: State,
        plan: Plan,
        mut take_offs: Option<&mut Vec<State>>,
    ) -> Attempt {
        let Rules { hull, mover, .. } = self.rules;
        let floor = line.start.y.min(line.aim.y).min(run.feet().y) - 2.0 * hull.height;
        let buffers = (&mut self.scratch, &mut self.outcome);
        let mut simulator = Simulator::new(world, self.rules, TICK, floor, buffers);
        let (mut path, mut last_kick) = (vec![run.feet()], f64::MIN);
        let (mut ticks_still, mut has_flown, mut has_climbed) = (0, false, false);
        for tick in 0..LONGEST {
            let (motion, before) = (&run.motion, run.feet());
            let is_hanging = ticks_still > 2 && !motion.mode.is_grounded();
            let has_wall = motion.jump.wall(Default::default(), TICK).is_some();
            let kicks = plan.kicks_off_walls && has_wall && motion.momentum.y <= 0.0;
            // Kicks that gain no height would go on until the time is up.
            if kicks && std::mem::replace(&mut last_kick, before.y) > before.y {
                break;
            }
            let stick = stick(&simulator, line, motion, plan.aims_up, has_climbed);
            let is_alive =
                simulator.hold(&mut run, plan.intent(stick, tick, is_hanging || kicks), 1);
            let (motion, feet) = (&run.motion, run.feet());
            path.push(feet);
            way.note(&simulator.outcome.events);

            let under = motion.mode.carrier().filter(|_| motion.mode.is_grounded());
            let under = under.and_then(|collider| Some(world.get(collider)?.body));
            if under == Some(line.to) {
                way.leaps = way.jumps > 0 || way.bounces || plan != Plan::default();
                let way = Some(way);
                return Attempt { path, way };
            }
            ticks_still = (ticks_still + 1) * u32::from(before.distance(feet) < TOUCH);
            has_climbed |= matches!(motion.mode, Mode::Ladder(_));
            let is_under_way = (feet - line.start).dot(line.way) > hull.radius;
            // What it reaches by way of a third body is that body's approach.
            let has_strayed =
                is_under_way && !line.is_climb && under.is_some_and(|body| body != line.from);
            let has_landed = under.is_some() && has_flown && take_offs.is_none();
            if !is_alive || ticks_still > PATIENCE || has_strayed || has_landed {
                break;
            }
            has_flown |= under.is_none();
            if let Some(take_offs) = &mut take_offs {
                if under.is_some() || motion.jump.has_ground(mover.grace()) {
                    let (run, way) = (run.afresh(), way.clone());
                    take_offs.push(State { run, way });
                }
            }
            if under.is_some() && (feet - line.aim).dot(line.way) > line.depth && !line.is_climb {
                break;
            }
        }
        Attempt { path, way: None }
    }
}

/// Along the line, and back toward the aim from beyond it.
fn stick(
    simulator: &Simulator,
    line: &Line,
    motion: &Motion,
    aims_up: bool,
    has_climbed: bool,
) -> Intent {
    let to_aim = horizontal(line.aim + line.way * line.depth - motion.feet);
    let is_beyond = motion.mode.is_airborne() && to_aim.dot(line.way) < 0.0;
    let way = if is_beyond { to_aim } else { line.way };
    let mut intent = simulator.toward(way, 1.0, Intent::default());
    if simulator.is_2d() {
        let is_climbing = matches!(motion.mode, Mode::Ladder(_)) || line.is_climb && !has_climbed;
        intent.stick.x *= f32::from(!is_climbing);
        intent.stick.y = f32::from(is_climbing || aims_up);
    }
    intent
}

impl Plan {
    /// `intent` with the buttons of a tick.
    fn intent(self, mut intent: Intent, tick: u32, must_jump: bool) -> Intent {
        intent.jump_pressed = self.jumps && tick == 0 || must_jump;
        intent.jump_held = self.jumps || intent.jump_pressed;
        if let Some(button) = self.held {
            intent = intent.with_button(button, true);
        }
        match self.pressed.filter(|(_, delay)| tick >= *delay) {
            Some(("jump", delay)) => intent.jump_pressed |= tick.is_multiple_of(delay),
            Some((button, delay)) => {
                intent =
                    intent.with_button(button, delay == 0 || !(tick + 1).is_multiple_of(delay));
            }
            None => {}
        }
        intent
    }
}

impl Technique {
    fn note(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::Jumped => self.jumps += 1,
                Event::Bounced => self.bounces = true,
                Event::MoveStarted { name } if !self.moves.contains(&name) => self.moves.push(name),
                _ => {}
            }
        }
    }
}

/// The last state on the ground, the last of all, and then one for each stride back.
fn thinned(states: Vec<State>) -> Vec<State> {
    let on_ground = states
        .iter()
        .rfind(|state| state.run.motion.mode.is_grounded());
    let mut kept: Vec<_> = on_ground
        .into_iter()
        .chain(states.last())
        .cloned()
        .collect();
    for state in states.into_iter().rev() {
        let is_apart =
            |other: &State| other.run.motion.feet.distance(state.run.motion.feet) > STRIDE;
        if kept.len() < STRIDES as usize && kept.iter().all(is_apart) {
            kept.push(state);
        }
    }
    kept
}

/// As the map does, it knows a move only by its buttons.
fn plans_for(rules: &Rules) -> Vec<Plan> {
    let buttons = |modifies: bool| {
        let infos = rules.moves.infos();
        let infos = infos.filter(|info| (info.kind == MoveKind::Modifies) == modifies);
        let mut names: Vec<_> = infos
            .filter(|info| info.kind != MoveKind::Holds)
            .flat_map(|info| info.buttons.iter().map(|button| button.name))
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    };
    let mut pressed = buttons(false);
    if matches!(rules.mover, Mover::Runner(runner) if runner.max_jumps > 1) {
        pressed.push("jump");
    }
    let arc = rules.mover.arc();
    let to_apex = (arc.speed / arc.gravity / TICK).clamp(4.0, 120.0);

    let jump = Plan {
        jumps: true,
        ..Plan::default()
    };
    let mut plans = vec![jump];
    for &button in &pressed {
        for delay in [1.0, 1.5, 1.9, 0.5].map(|share| (share * to_apex) as u32) {
            let pressed = Some((button, delay.max(2)));
            let aims = [false, true].into_iter();
            plans.extend(
                aims.filter(|up| !up || rules.hull.is_2d)
                    .map(|aims_up| Plan {
                        pressed,
                        aims_up,
                        ..jump
                    }),
            );
        }
        plans.extend((button != "jump").then_some(Plan {
            pressed: Some((button, 0)),
            ..Plan::default()
        }));
    }
    if matches!(rules.mover, Mover::Platformer(_)) {
        plans.push(Plan {
            kicks_off_walls: true,
            ..jump
        });
    }
    let holds = buttons(true).into_iter().map(Some);
    let holds = std::iter::once(None).chain(holds);
    holds
        .flat_map(|held| plans.iter().map(move |plan| Plan { held, ..*plan }))
        .collect()
}
