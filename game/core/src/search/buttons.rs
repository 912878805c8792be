//! What the route search tries of a character's moves. It knows them only by their buttons.

use super::{attempts::no_input, explorer::Explorer, state::State};
use crate::rules::{Intent, MoveKind};

/// A move is taken to go at least this fast, in metres a second.
const SLOWEST_MOVE: f64 = 0.5;

impl Explorer<'_> {
    /// The buttons of the moves of some kinds, but for jump, which is tried anyway.
    fn buttons_of(&self, is_wanted: impl Fn(MoveKind) -> bool) -> Vec<&'static str> {
        let moves = self
            .level
            .rules
            .moves
            .infos()
            .filter(|info| is_wanted(info.kind));
        let buttons = moves
            .flat_map(|info| info.buttons)
            .filter(|button| button.name != "jump");
        let mut names: Vec<_> = buttons.map(|button| button.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The headings and, in 2D, the ways up that a move may be aimed in.
    fn aims(&self, state: &State) -> Vec<Intent> {
        let mut aims = self.headings(state);
        if self.level.rules.hull.is_2d {
            aims.extend([-1.0, 0.0, 1.0].map(|right| Intent::moving(right, 1.0)));
        }
        aims
    }

    fn ticks_for_a_step(&self) -> u32 {
        self.ticks_in(self.spacing / SLOWEST_MOVE)
    }

    /// Where a run has met an edge or a wall, it goes on with each button, and leaps with each.
    pub(super) fn leap_with_buttons(&mut self, state: &State, heading: Intent) {
        for button in self.buttons_of(|_| true) {
            self.go_with(state.clone(), heading.with_button(button, true));
            self.leap(state.clone(), heading.with_button(button, true));
        }
    }

    /// From a hold, it tries each way of starting a move that takes the body over.
    pub(super) fn set_out_with_buttons(&mut self, state: &State) {
        for button in self.buttons_of(|kind| kind == MoveKind::TakesOver) {
            for aim in self.aims(state) {
                self.go_with(state.clone(), aim.with_button(button, true));
            }
        }
    }

    /// In the air, it presses each button that is up, and lets go of each that is down.
    pub(super) fn steer_with_buttons(&mut self, state: &State) {
        let before = state.last.intent;
        for button in self.buttons_of(|kind| kind != MoveKind::Modifies) {
            for aim in self.aims(state) {
                let intent = Intent {
                    held: before.held,
                    ..aim.with_jump(before.jump_held)
                };
                self.fly(
                    state.clone(),
                    intent.with_button(button, !before.is_held(button)),
                );
            }
        }
    }

    /// In a move that holds the body, it goes each way with each of that move's buttons, and with none.
    pub(super) fn go_on_in_move(&mut self, state: &State) {
        let active = self.level.rules.moves.active(&state.motion);
        let buttons = active.map_or(&[][..], |info| info.buttons);
        for stick in [self.headings(state), vec![no_input(state)]].concat() {
            let with_buttons = buttons
                .iter()
                .map(|button| stick.with_button(button.name, true));
            for intent in with_buttons.chain([stick]) {
                self.walk(state.clone(), intent, self.ticks_for_a_step());
            }
        }
    }

    /// Holds an intent until the body is clear of where it was, or is stopped.
    fn go_with(&mut self, mut state: State, intent: Intent) {
        let start = state.motion.feet;
        for tick in 0..self.ticks_for_a_step() {
            let before = state.motion.feet;
            if !self.tick(&mut state, intent) {
                return;
            }
            if !self.is_supported(&state) {
                return self.fly(state, intent);
            }
            let feet = state.motion.feet;
            if (feet - start).abs().max_element() > self.spacing || tick > 0 && feet == before {
                break;
            }
        }
        self.arrive(&state);
    }
}
