//! The state of the machine that goes with what a body is doing.

use super::Footwork;
use crate::rules::{self, Mode, Motion, Move as _, MoveId, MovementState, Mover, Rules};
use strum_macros::IntoStaticStr;

/// Off a ledge, the fall is shown only from this speed, in metres a second, so a kerb does not flicker.
const VISIBLE_FALL_SPEED: f64 = 2.5;

/// The states that a character knows by name. A move's own state has the name of its clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum BodyState {
    Move,
    Sprint,
    Crouch,
    StrafeLeft,
    StrafeRight,
    Back,
    Land,
    Jump,
    Fall,
    Slide,
    Dash,
    Climb,
    Ladder,
    Mantle,
    Hang,
    Shimmy,
    Tread,
    Swim,
    Dead,
}

/// What the choice of a state depends on.
pub struct Situation<'a> {
    pub motion: &'a Motion,
    /// From [`shown_state`], or from [`nearest_state`] in a move that the machine has no rule for.
    pub shown: MovementState,
    pub is_moving: bool,
    pub footwork: Footwork,
    /// The choice in the last tick.
    pub before: Option<BodyState>,
    pub has_landing_ended: bool,
}

impl Situation<'_> {
    /// The states that would do, the best first.
    pub fn choices(&self) -> impl Iterator<Item = BodyState> {
        use BodyState::*;
        let is_on = |name| self.motion.moves.is_on(MoveId::of(name));
        let low = is_on(rules::Crouch::NAME).then_some(Crouch);
        let of_move = match self.motion.state() {
            MovementState::Dashing => Some(Dash),
            MovementState::Swimming => Some(if self.is_moving { Swim } else { Tread }),
            MovementState::Hanging => Some(if self.is_moving { Shimmy } else { Hang }),
            _ => None,
        };
        let is_landing = match self.before {
            Some(Jump | Fall) => true,
            Some(Land) => !self.has_landing_ended,
            _ => false,
        };
        let of_body = match self.shown {
            MovementState::Grounded if !self.is_moving => {
                [low, is_landing.then_some(Land), Some(Move)]
            }
            MovementState::Grounded => {
                let sprint = is_on(rules::Sprint::NAME).then_some(Sprint);
                [low, self.footwork.state().or(sprint), Some(Move)]
            }
            MovementState::Jumping => [low, Some(Jump), Some(Fall)],
            MovementState::Falling => [low, Some(Fall), None],
            MovementState::Sliding => [Some(Slide), Some(Fall), None],
            MovementState::Climbing => [Some(Climb), Some(Ladder), None],
            MovementState::Ladder => [Some(Ladder), Some(Climb), None],
            MovementState::Mantling => [Some(Mantle), Some(Jump), None],
            MovementState::Dead => [Some(Dead), Some(Fall), None],
            _ => [Some(Fall), None, None],
        };
        of_move.into_iter().chain(of_body.into_iter().flatten())
    }
}

/// The body's state, without the falls that are too short to show.
pub fn shown_state(motion: &Motion, before: MovementState) -> MovementState {
    let is_slow = motion.momentum.y > -VISIBLE_FALL_SPEED;
    match (motion.mode, before) {
        _ if motion.moves.active.is_some() => motion.state(),
        (Mode::Fall, _) if motion.momentum.y > VISIBLE_FALL_SPEED => MovementState::Jumping,
        (Mode::Fall, MovementState::Grounded) if is_slow => before,
        (Mode::Fall, MovementState::Sliding) if is_slow && motion.has_slid => before,
        _ => motion.state(),
    }
}

/// Of the states that every machine is told of, the one that is most like what a move is doing.
pub fn nearest_state(motion: &Motion, is_2d: bool) -> MovementState {
    match (motion.state(), motion.mode) {
        (MovementState::GroundSliding, _) => MovementState::Sliding,
        (MovementState::Vaulting, _) => MovementState::Jumping,
        (MovementState::WallRunning, _) | (_, Mode::Ground(_)) => MovementState::Grounded,
        (_, Mode::Ladder(_)) => MovementState::Ladder,
        (_, Mode::Hold(_)) if is_2d => MovementState::WallSliding,
        (_, Mode::Hold(_)) => MovementState::Climbing,
        _ if motion.momentum.y > 0.0 => MovementState::Jumping,
        _ => MovementState::Falling,
    }
}

/// From 0 when standing to 1 at a run.
pub fn stick_magnitude(motion: &Motion, rules: &Rules) -> f64 {
    let full = match rules.mover {
        Mover::ThirdPerson(_) => 1.0,
        _ => rules.mover.top_speed().max(1e-6),
    };
    (motion.run.value.abs() / full).min(1.0)
}
