//! One pass of the route search: plays real input by the real rules, and remembers where it has been.

use super::frontier::{Effort, Frontier, Task};
use crate::{
    character::{Gait, Mode, Motion, Outcome, Rules, Surroundings},
    geometry::Bounds,
    math::Vec3,
    motor::Scratch,
    physics::{Clock, Mobility, World},
    Intent,
};
use fyrox::fxhash::FxHashSet;
use std::rc::Rc;

/// The seconds between the moments of a platform's round that are told apart.
pub(super) const WAIT: f64 = 0.4;
/// A platform that never comes back is waited for this long, in seconds.
const PATIENCE: f64 = 60.0;
/// Time matters this near to a platform's route, in metres.
const PLATFORM_RANGE: f64 = 6.0;
const NO_LINK: u32 = u32::MAX;

/// A level that holds still, but for its platforms' routes.
pub(super) struct Level {
    pub world: World,
    pub rules: Rules,
    pub dt: f64,
    goals: Vec<Bounds>,
    /// Below this there is nothing to land on.
    floor: f64,
    /// Where each moving platform goes, and the seconds after which it repeats.
    platforms: Vec<(Bounds, f64)>,
}

impl Level {
    pub fn new(world: World, rules: Rules, dt: f64, goals: Vec<Bounds>, floor: f64) -> Self {
        let platforms = world.solids().filter_map(|solid| {
            let Mobility::Routed(route) = &solid.mobility else {
                return None;
            };
            let turn = if route.spin == Vec3::ZERO {
                0.0
            } else {
                std::f64::consts::TAU / route.spin.length()
            };
            let period = if route.drift == Vec3::ZERO {
                route.period().max(turn)
            } else {
                PATIENCE
            };
            (period > 0.0).then(|| {
                (
                    solid.envelope().grown(PLATFORM_RANGE),
                    period.min(4.0 * PATIENCE),
                )
            })
        });
        Self {
            platforms: platforms.collect(),
            world,
            rules,
            dt,
            goals,
            floor,
        }
    }

    /// From the middle of the body to the nearest point of the nearest goal.
    pub fn to_goal(&self, feet: Vec3) -> Vec3 {
        let centre = self.rules.hull.centre(feet);
        let ways = self
            .goals
            .iter()
            .map(|goal| centre.max(goal.min).min(goal.max) - centre);
        ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or(Vec3::splat(1e9))
    }

    /// The moment in the longest round of the platforms near a state, if there are any.
    fn moment(&self, state: &State) -> Option<i32> {
        let body = self.rules.hull.bounds(state.motion.feet);
        let period = self
            .platforms
            .iter()
            .filter(|(range, _)| range.meets(&body))
            .map(|(_, period)| *period)
            .reduce(f64::max)?;
        Some((state.clock.now % period / WAIT) as i32)
    }
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub motion: Motion,
    pub clock: Clock,
    /// The input that led here: its last stretch, and the link to the rest.
    pub last: Link,
}

/// One intent, held for some ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub intent: Intent,
    ticks: u32,
    earlier: u32,
}

impl State {
    pub fn first(motion: Motion, clock: Clock) -> Self {
        Self {
            motion,
            clock,
            last: Link {
                intent: Intent::default(),
                ticks: 0,
                earlier: NO_LINK,
            },
        }
    }
}

/// States with the same key count as one.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    effort: Effort,
    cell: [i32; 3],
    mode: std::mem::Discriminant<Mode>,
    detail: [i32; 4],
}

pub(super) struct Explorer<'a> {
    pub level: &'a Level,
    /// The spacing of the places that are told apart, in metres.
    pub spacing: f64,
    pub heading_count: u32,
    /// The least distance to the goal so far, and the feet there.
    pub closest: (f64, Vec3),
    pass: u32,
    avoids_loose_bodies: bool,
    frontier: Frontier,
    seen: FxHashSet<Key>,
    links: Vec<Link>,
    arrival: Option<Link>,
    ticks: u64,
    scratch: Scratch,
    outcome: Outcome,
}

impl<'a> Explorer<'a> {
    pub fn new(level: &'a Level, start: State, pass: u32, avoids_loose_bodies: bool) -> Self {
        let mut explorer = Self {
            level,
            spacing: 2.4 * level.rules.hull.radius / f64::from(1 << pass),
            heading_count: 8 << pass,
            closest: (f64::MAX, start.motion.feet),
            pass,
            avoids_loose_bodies,
            frontier: Frontier::default(),
            seen: FxHashSet::default(),
            links: Vec::new(),
            arrival: None,
            ticks: 0,
            scratch: Scratch::default(),
            outcome: Outcome::default(),
        };
        explorer.set_out(start);
        explorer
    }

    /// The intent of each tick of a route, unless the moves run out or `may_go_on` says to stop.
    pub fn explore(&mut self, mut may_go_on: impl FnMut() -> bool) -> Option<Vec<Intent>> {
        while self.arrival.is_none() && may_go_on() {
            let task = self.frontier.pop()?;
            let ticks_before = self.ticks;
            self.try_moves(&task);
            self.frontier.charge(task.effort, self.ticks - ticks_before);
        }
        let links = std::iter::successors(self.arrival, |link| {
            self.links.get(link.earlier as usize).copied()
        });
        let mut intents: Vec<_> = links
            .flat_map(|link| std::iter::repeat_n(link.intent, link.ticks as usize))
            .collect();
        intents.reverse();
        self.arrival.map(|_| intents)
    }

    /// Plays one tick. False where the attempt is over: dead, lost, or at the goal.
    pub fn tick(&mut self, state: &mut State, intent: Intent) -> bool {
        if state.last.intent != intent {
            self.links.push(state.last);
            state.last = Link {
                intent,
                ticks: 0,
                earlier: self.links.len() as u32 - 1,
            };
        }
        let Level {
            world,
            rules,
            dt,
            floor,
            ..
        } = self.level;
        state.last.ticks += 1;
        state.clock = state.clock.advanced(*dt);
        self.ticks += 1;
        let motion = &mut state.motion;
        rules.tick(
            motion,
            &intent,
            Surroundings {
                world,
                clock: state.clock,
                dt: *dt,
            },
            &mut self.scratch,
            &mut self.outcome,
        );

        let mut marks = motion
            .triggers
            .iter()
            .filter_map(|collider| world.get(*collider))
            .map(|solid| solid.marks);
        let is_on_loose_body = || {
            let carrier = motion
                .mode
                .carrier()
                .and_then(|collider| world.get(collider));
            carrier.is_some_and(|solid| {
                !matches!(solid.mobility, Mobility::Fixed | Mobility::Routed(_))
            })
        };
        // A push would move something that the snapshot cannot.
        let is_lost = motion.feet.y < *floor
            || !self.outcome.pushes.is_empty()
            || self.avoids_loose_bodies && is_on_loose_body();
        if is_lost
            || motion.is_crushed
            || motion.mode == Mode::Dead
            || marks.clone().any(|marks| marks.hazard)
        {
            return false;
        }
        let distance = self.level.to_goal(motion.feet).length();
        if distance < self.closest.0 {
            self.closest = (distance, motion.feet);
        }
        if marks.any(|marks| marks.goal) {
            self.arrival.get_or_insert(state.last);
        }
        self.arrival.is_none()
    }

    /// Queues a kind of move from a state, unless one much like it has had that already.
    pub fn offer(&mut self, effort: Effort, state: &State, heading: Option<Intent>) -> bool {
        let is_new = self.seen.insert(self.key(effort, state, heading));
        if is_new {
            self.queue(effort, state, heading);
        }
        is_new
    }

    pub fn queue(&mut self, effort: Effort, state: &State, heading: Option<Intent>) {
        let distance = self.level.to_goal(state.motion.feet).length();
        self.frontier.push(
            Task {
                effort,
                state: Rc::new(state.clone()),
                heading,
            },
            distance,
        );
    }

    /// Queues all that can be done from a state that stands or hangs on something.
    pub fn arrive(&mut self, state: &State) {
        if self.offer(Effort::Step, state, None) {
            self.queue(Effort::Jump, state, None);
            if self.level.moment(state).is_some() {
                self.offer(Effort::Wait, state, None);
            }
        }
    }

    /// Queues a state that differs from a known one only by the time that it has waited.
    pub fn arrive_later(&mut self, state: &State) {
        if self.level.moment(state).is_none() || self.is_riding(state) {
            self.arrive(state);
        } else if self.offer(Effort::Wait, state, None) {
            self.queue(Effort::Jump, state, None);
        }
    }

    fn is_riding(&self, state: &State) -> bool {
        let carrier = state
            .motion
            .mode
            .carrier()
            .and_then(|collider| self.level.world.get(collider));
        carrier.is_some_and(|solid| matches!(solid.mobility, Mobility::Routed(_)))
    }

    fn key(&self, effort: Effort, state: &State, heading: Option<Intent>) -> Key {
        let (motion, rules) = (&state.motion, &self.level.rules);
        let spacing = if effort == Effort::Steer {
            1.5 * self.spacing
        } else {
            self.spacing
        };
        let is_timed = effort == Effort::Wait
            || self.is_riding(state)
            || self.pass > 0 && effort == Effort::Leap;
        let moment = if is_timed {
            self.level.moment(state)
        } else {
            None
        };
        let pace = match rules.gait {
            Gait::Platformer(_) => {
                (motion.run.value / rules.gait.top_speed() * 1.1 * f64::from(1 << self.pass)) as i32
            }
            Gait::Runner(_) => ((motion.home[0] - motion.feet.x) / spacing) as i32,
            _ => 0,
        };
        let climb = (motion.momentum.y / rules.gait.arc().speed.max(1.0)
            * f64::from(2 << self.pass))
        .round() as i32;
        let heading = heading.map_or(0, |intent| {
            (f64::from(intent.camera_yaw) * f64::from(self.heading_count) / 360.0).round() as i32
                * 4
                + intent.stick.x as i32
        });
        let cell = (motion.feet / Vec3::new(spacing, 0.7 * spacing, spacing))
            .floor()
            .as_ivec3()
            .to_array();
        Key {
            effort,
            cell,
            mode: std::mem::discriminant(&motion.mode),
            detail: [
                moment.unwrap_or(-1),
                pace,
                climb * 8
                    + motion.jump.count.min(7) as i32
                        * i32::from(matches!(rules.gait, Gait::Runner(_))),
                heading,
            ],
        }
    }
}
