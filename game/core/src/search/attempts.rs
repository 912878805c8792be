//! The moves that the route search tries: short scripts of real input.

use super::{
    explorer::Explorer,
    frontier::{Effort, Task},
    level::WAIT,
    state::State,
};
use crate::{
    math::yaw_of,
    rules::{Intent, Mode, MoveKind, MovementState, Mover},
};

/// A flight, slide or walk that lasts longer than this, in seconds, is given up.
const LONGEST_MOVE: f64 = 12.0;

/// With the camera left where it is.
pub(super) fn no_input(state: &State) -> Intent {
    Intent::default().with_camera_yaw(state.last.intent.camera_yaw)
}

fn pressing(intent: Intent) -> Intent {
    let mut pressed = intent.with_jump(true);
    pressed.jump_pressed = true;
    pressed
}

impl Explorer<'_> {
    /// Whether the body can stay as it is.
    pub(super) fn is_supported(&self, state: &State) -> bool {
        let motion = &state.motion;
        match (motion.mode, motion.moves.active) {
            (Mode::Ladder(ladder), _) if ladder.is_stepping_off() => false,
            (_, Some(active)) => self
                .level
                .rules
                .moves
                .info(active.id)
                .is_some_and(|info| info.kind == MoveKind::Holds),
            (mode, None) => mode.is_grounded(),
        }
    }

    pub(super) fn set_out(&mut self, start: State) {
        if self.is_supported(&start) {
            self.arrive(&start);
        } else {
            self.queue(Effort::Steer, &start, None);
        }
    }

    pub(super) fn try_moves(&mut self, task: &Task) {
        let state = &*task.state;
        match (task.effort, task.heading) {
            (Effort::Walk, _) => self.try_walks(state),
            (Effort::Wait, _) => {
                self.try_walks(state);
                self.wait(state.clone());
            }
            (Effort::Leap, Some(heading)) => {
                self.leap(state.clone(), heading);
                self.leap_with_buttons(state, heading);
            }
            (Effort::Jump, _) => {
                self.try_jumps(state);
                self.set_out_with_buttons(state);
            }
            (Effort::Leap | Effort::Steer, _) => {
                self.try_steering(state);
                self.steer_with_buttons(state);
            }
        }
    }

    pub(super) fn ticks_in(&self, seconds: f64) -> u32 {
        (seconds.min(LONGEST_MOVE) / self.level.dt).ceil().max(1.0) as u32
    }

    /// The full stick, each way that is tried over the ground and through the air.
    pub(super) fn headings(&self, state: &State) -> Vec<Intent> {
        match self.level.rules.mover {
            Mover::ThirdPerson(_) => {
                // Forward with the camera turned, so that running into a wall also climbs it.
                let all_round = (0..self.heading_count)
                    .map(|index| 360.0 * index as f32 / self.heading_count as f32);
                let at_goal = (yaw_of(-self.level.to_goal(&state.motion)).to_degrees() * 10.0)
                    .round() as f32
                    / 10.0;
                std::iter::once(at_goal)
                    .chain(all_round)
                    .map(|yaw| Intent::moving(0.0, 1.0).with_camera_yaw(yaw))
                    .collect()
            }
            Mover::Platformer(_) => vec![Intent::moving(1.0, 0.0), Intent::moving(-1.0, 0.0)],
            Mover::Runner(_) | Mover::Direct(_) => vec![Intent::default()],
        }
    }

    /// Up and down, where a 2D character may be at a ladder.
    fn ladder_sticks(&self) -> Vec<Intent> {
        let rules = &self.level.rules;
        let sticks = [Intent::moving(0.0, 1.0), Intent::moving(0.0, -1.0)];
        sticks
            .into_iter()
            .filter(|_| rules.hull.is_2d && rules.ladder().is_some())
            .collect()
    }

    fn try_walks(&mut self, state: &State) {
        let is_climbing = matches!(
            state.motion.state(),
            MovementState::Climbing | MovementState::Ladder
        );
        if state.motion.moves.active.is_some() && !is_climbing {
            return self.go_on_in_move(state);
        }
        let rules = &self.level.rules;
        let facing_wall = |(right, up): (f32, f32)| {
            Intent::moving(right, up).with_camera_yaw(state.last.intent.camera_yaw)
        };
        let (sticks, speed) = match state.motion.state() {
            MovementState::Climbing => {
                let sticks = [
                    (0.0, 1.0),
                    (1.0, 0.0),
                    (-1.0, 0.0),
                    (0.0, -1.0),
                    (1.0, 1.0),
                    (-1.0, 1.0),
                ];
                (
                    sticks.map(facing_wall).to_vec(),
                    rules.wall().map(|wall| wall.climb_speed),
                )
            }
            MovementState::Ladder => (
                [(0.0, 1.0), (0.0, -1.0)].map(facing_wall).to_vec(),
                rules.ladder().map(|ladder| ladder.climb_speed),
            ),
            _ => ([self.headings(state), self.ladder_sticks()].concat(), None),
        };
        let ticks =
            self.ticks_in(2.0 * self.spacing / speed.unwrap_or(rules.mover.top_speed()) + 0.05);
        for stick in sticks {
            self.walk(state.clone(), stick, ticks);
        }
    }

    /// Goes on until it is clear of the place that it left, is stopped, or leaves its hold.
    pub(super) fn walk(&mut self, mut state: State, stick: Intent, most_ticks: u32) {
        let (start, was_grounded) = (state.clone(), state.motion.mode.is_grounded());
        let mut is_clear = false;
        for _ in 0..most_ticks {
            let before = state.clone();
            if !self.tick(&mut state, stick) {
                // A hazard, perhaps, which a jump might clear.
                if was_grounded {
                    self.offer(Effort::Leap, &start, Some(stick));
                    self.leap(before, stick);
                }
                return;
            }
            if !self.is_supported(&state) {
                // An edge that is known has been run off already.
                let is_edge = before.motion.mode.is_grounded();
                if !is_edge || self.offer(Effort::Leap, &before, Some(stick)) {
                    self.fly(state, stick);
                }
                return;
            }
            is_clear = (state.motion.feet - start.motion.feet).abs().max_element() > self.spacing;
            if is_clear {
                break;
            }
        }
        self.arrive(&state);
        if !is_clear
            && state.motion.mode.is_grounded()
            && (stick.stick.y == 0.0 || !self.level.rules.hull.is_2d)
        {
            self.offer(Effort::Leap, &state, Some(stick));
        }
    }

    fn wait(&mut self, mut state: State) {
        let idle = no_input(&state);
        for _ in 0..self.ticks_in(WAIT) {
            if !self.tick(&mut state, idle) {
                return;
            }
            if !self.is_supported(&state) {
                return self.fly(state, idle);
            }
        }
        self.arrive_later(&state);
    }

    /// Jumps at once, and also at the last moment past an edge that coyote time allows.
    pub(super) fn leap(&mut self, mut state: State, stick: Intent) {
        self.jump(state.clone(), stick, true);
        let (grace, mut latest) = (self.level.rules.mover.grace(), None);
        while self.tick(&mut state, stick)
            && state.motion.mode == Mode::Fall
            && state.motion.jump.has_ground(grace)
        {
            latest = Some(state.clone());
        }
        if let Some(latest) = latest {
            self.jump(latest, stick, true);
        }
    }

    fn jump(&mut self, mut state: State, stick: Intent, is_held: bool) {
        if self.tick(&mut state, pressing(stick)) {
            self.fly(state, stick.with_jump(is_held));
        }
    }

    fn try_jumps(&mut self, state: &State) {
        let idle = no_input(state);
        let is_2d = self.level.rules.hull.is_2d;
        for stick in self.headings(state).into_iter().chain([idle]) {
            self.jump(state.clone(), stick, true);
            if is_2d || self.heading_count > 8 {
                self.jump(state.clone(), stick, false);
            }
        }
        if is_2d {
            self.jump(state.clone(), Intent::moving(0.0, -1.0), false);
        }
    }

    fn try_steering(&mut self, state: &State) {
        let held = state.last.intent;
        let idle = no_input(state);
        let can_jump = match self.level.rules.mover {
            Mover::Runner(runner) => state.motion.jump.count < runner.max_jumps,
            mover => state
                .motion
                .jump
                .wall(mover.grace(), self.level.dt)
                .is_some(),
        };
        for stick in [self.headings(state), self.ladder_sticks(), vec![idle]].concat() {
            self.fly(
                state.clone(),
                Intent {
                    held: held.held,
                    ..stick.with_jump(held.jump_held)
                },
            );
            if can_jump {
                self.jump(state.clone(), stick, true);
            }
        }
        if held.jump_held && state.motion.state() == MovementState::Jumping {
            self.fly(state.clone(), held.with_jump(false));
        }
    }

    /// Holds one intent until the body has a hold again, and notes where it might have changed it.
    pub(super) fn fly(&mut self, mut state: State, intent: Intent) {
        let arc = self.level.rules.mover.arc();
        let between_turns =
            self.ticks_in(arc.speed / arc.gravity * 4.0 / f64::from(self.heading_count));
        let mut had_wall = true;
        for tick in 1..=self.ticks_in(LONGEST_MOVE) {
            let (was_rising, trigger_count) =
                (state.motion.momentum.y > 0.0, state.motion.triggers.len());
            if !self.tick(&mut state, intent) {
                return;
            }
            if self.is_supported(&state) {
                return self.arrive(&state);
            }
            if matches!(state.motion.mode, Mode::Mantle(_) | Mode::Ladder(_)) {
                continue;
            }
            // Meeting a wall or a ladder in 2D, and the top of a rise along a wall, are worth a
            // choice.
            let has_wall = state
                .motion
                .jump
                .wall(Default::default(), self.level.dt)
                .is_some();
            let is_apex = was_rising && state.motion.momentum.y <= 0.0;
            if has_wall && (!had_wall || is_apex)
                || self.level.rules.hull.is_2d && state.motion.triggers.len() > trigger_count
            {
                self.offer(Effort::Leap, &state, None);
            } else if is_apex || tick % between_turns == 0 {
                self.offer(Effort::Steer, &state, None);
            }
            had_wall = has_wall;
        }
    }
}
