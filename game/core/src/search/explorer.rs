//! One pass of the route search: plays real input by the real rules, and remembers where it has been.

use super::{
    frontier::{Effort, Frontier, Task},
    roaming::Roaming,
    state::{Link, State},
    Level, Limit,
};
use crate::{
    math::Vec3,
    motor::Scratch,
    rules::{Buttons, Intent, Mode, Motion, MoveId, Mover, Outcome, Surroundings},
    world::Mobility,
};
use rustc_hash::FxHashSet;

/// States with the same key count as one.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    effort: Effort,
    cell: [i32; 3],
    mode: std::mem::Discriminant<Mode>,
    /// In the round of the platforms nearby, where that matters.
    moment: Option<i32>,
    /// A platformer's speed, or a runner's lag.
    pace: i32,
    climb: i32,
    /// Those that a runner has used.
    jumps: u32,
    /// The camera's yaw and the stick's side.
    heading: Option<[i32; 2]>,
    active_move: Option<MoveId>,
    /// Those that are down in the air.
    buttons: Buttons,
}

pub(super) struct Explorer<'a> {
    pub level: &'a Level,
    /// The spacing of the places that are told apart, in metres.
    pub spacing: f64,
    pub heading_count: u32,
    /// The least distance to the goal so far, and the feet there.
    pub closest: (f64, Vec3),
    pub work: u64,
    /// With one, it goes everywhere, and does not steer in the air.
    pub roaming: Option<Roaming>,
    pass: u32,
    avoids_loose_bodies: bool,
    frontier: Frontier,
    seen: FxHashSet<Key>,
    pub links: Vec<Link>,
    arrival: Option<Link>,
    ticks: u64,
    scratch: Scratch,
    outcome: Outcome,
}

impl<'a> Explorer<'a> {
    pub fn new(
        level: &'a Level,
        start: State,
        pass: u32,
        avoids_loose_bodies: bool,
        roaming: Option<Roaming>,
    ) -> Self {
        let mut explorer = Self {
            roaming,
            level,
            spacing: 2.4 * level.rules.hull.radius / f64::from(1 << pass),
            heading_count: 8 << pass,
            closest: (f64::MAX, start.motion.feet),
            pass,
            avoids_loose_bodies,
            frontier: Frontier::default(),
            seen: FxHashSet::default(),
            links: Vec::new(),
            work: 0,
            arrival: None,
            ticks: 0,
            scratch: Scratch::default(),
            outcome: Outcome::default(),
        };
        explorer.set_out(start);
        explorer
    }

    /// The intent of each tick of a route, or what ended the search for one.
    pub fn explore(
        &mut self,
        poll: &mut impl FnMut() -> Result<(), Limit>,
        memory_limit: usize,
        most_work: u64,
    ) -> Result<Vec<Intent>, Limit> {
        while self.arrival.is_none() {
            poll()?;
            if self.memory() > memory_limit {
                return Err(Limit::Memory);
            }
            let task = self
                .frontier
                .pop()
                .filter(|_| self.work < most_work)
                .ok_or(Limit::Exhausted)?;
            let ticks_before = self.ticks;
            self.try_moves(&task);
            self.frontier.charge(task.effort, self.ticks - ticks_before);
        }
        Ok(Link::intents(self.arrival, &self.links))
    }

    /// About how many bytes it holds.
    fn memory(&self) -> usize {
        self.frontier.len() * size_of::<State>()
            + self.seen.len() * size_of::<Key>()
            + self.links.len() * size_of::<Link>()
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
        let Level { world, dt, .. } = self.level;
        state.last.ticks += 1;
        state.clock = state.clock.advanced(*dt);
        self.ticks += 1;
        let around = Surroundings {
            world,
            clock: state.clock,
            dt: *dt,
        };
        let (motion, rules) = (&mut state.motion, &self.level.rules);
        rules.tick(
            motion,
            &intent,
            around,
            &mut self.scratch,
            &mut self.outcome,
        );

        self.work += 2 + self.scratch.nearby.work();
        let entered = motion.triggers.iter();
        let is_dead = rules.height_of(motion) < self.level.floor
            || motion.mode == Mode::Dead
            || entered
                .filter_map(|collider| world.get(*collider))
                .any(|solid| solid.marks.hazard);
        let has_arrived = self.level.is_at_target(motion);
        if let Some(roaming) = &mut self.roaming {
            roaming.note_tick(state, is_dead, has_arrived);
        }
        let motion = &state.motion;
        if is_dead || self.is_lost(motion) {
            return false;
        }
        let distance = self.level.to_goal(motion).length();
        if distance < self.closest.0 {
            self.closest = (distance, motion.feet);
        }
        if has_arrived && self.roaming.is_none() {
            self.arrival.get_or_insert(state.last);
        }
        self.arrival.is_none()
    }

    fn is_lost(&self, motion: &Motion) -> bool {
        let is_loose =
            |carrier: &Mobility| !matches!(carrier, Mobility::Fixed | Mobility::OnPath(_));
        motion.is_crushed
            // A push would move something that the snapshot cannot.
            || !self.outcome.pushes.is_empty()
            || self.avoids_loose_bodies && self.level.carrier(motion).is_some_and(is_loose)
    }

    /// Queues a kind of move from a state, unless one much like it has had that already.
    pub fn offer(&mut self, effort: Effort, state: &State, heading: Option<Intent>) -> bool {
        let is_wanted = effort != Effort::Steer || self.roaming.is_none();
        let is_new = is_wanted && self.seen.insert(self.key(effort, state, heading));
        if is_new {
            self.queue(effort, state, heading);
        }
        is_new
    }

    pub fn queue(&mut self, effort: Effort, state: &State, heading: Option<Intent>) {
        let distance = self.level.to_goal(&state.motion).length();
        let task = Task {
            effort,
            state: Box::new(state.clone()),
            heading,
        };
        self.frontier.push(task, distance);
    }

    /// Queues all that can be done from a state that stands or hangs on something.
    pub fn arrive(&mut self, state: &State) {
        let placed = self
            .roaming
            .as_mut()
            .map(|roaming| roaming.note_arrival(state));
        let state = placed.as_ref().unwrap_or(state);
        if self.offer(Effort::Walk, state, None) {
            self.queue(Effort::Jump, state, None);
            if self.moment(state).is_some() {
                self.offer(Effort::Wait, state, None);
            }
        }
    }

    /// Queues a state that differs from a known one only by the time that it has waited.
    pub fn arrive_later(&mut self, state: &State) {
        if self.moment(state).is_none() || self.is_riding(state) {
            self.arrive(state);
        } else if self.offer(Effort::Wait, state, None) {
            self.queue(Effort::Jump, state, None);
        }
    }

    fn moment(&self, state: &State) -> Option<i32> {
        self.level.moment(state.motion.feet, state.clock)
    }

    fn is_riding(&self, state: &State) -> bool {
        matches!(self.level.carrier(&state.motion), Some(Mobility::OnPath(_)))
    }

    fn key(&self, effort: Effort, state: &State, heading: Option<Intent>) -> Key {
        let (motion, mover) = (&state.motion, &self.level.rules.mover);
        let fineness = f64::from(1 << self.pass);
        let spacing = self.spacing * if effort == Effort::Steer { 1.5 } else { 1.0 };
        let cell = motion.feet / Vec3::new(spacing, 0.7 * spacing, spacing);
        let is_timed = effort == Effort::Wait
            || self.is_riding(state)
            || self.pass > 0 && effort == Effort::Leap;
        let (pace, jumps) = match mover {
            Mover::Platformer(_) => (motion.run.value / mover.top_speed() * 1.1 * fineness, 0),
            Mover::Runner(_) => ((motion.home.x - motion.feet.x) / spacing, motion.jump.count),
            _ => (0.0, 0),
        };
        let climb = motion.momentum.y / mover.arc().speed.max(1.0) * 2.0 * fineness;
        let way_of = |intent: Intent| {
            let turn = f64::from(intent.camera_yaw) * f64::from(self.heading_count) / 360.0;
            [turn.round() as i32, intent.stick.x as i32]
        };
        Key {
            effort,
            cell: cell.floor().as_ivec3().to_array(),
            mode: std::mem::discriminant(&motion.mode),
            moment: is_timed.then(|| self.moment(state)).flatten(),
            pace: pace as i32,
            climb: climb.round() as i32,
            jumps: jumps.min(7),
            heading: heading.map(way_of),
            active_move: motion.moves.active.map(|active| active.id),
            buttons: if effort == Effort::Steer {
                state.last.intent.held
            } else {
                Buttons::NONE
            },
        }
    }
}
