//! What a move is.

use super::{Memory, Tick};
use crate::{
    math::Vec3,
    rules::{MoveButton, MoveId, MovementState},
};

/// Something that a character can do beside running and jumping. The type holds its settings, which
/// are copied on every tick, so they should be plain numbers.
///
/// All that it remembers must be in its [`State`](Self::State), and all that it knows must come
/// from the [`Tick`]. Then saves, replays and the level check play it as the player does.
pub trait Move: Clone + std::fmt::Debug + Send + Sync + 'static {
    /// Its name in traces, trials and events. `"gliding"` sets the state machine's `isGliding`.
    const NAME: &'static str;
    /// Whether it takes the body over, or only changes how it runs and jumps.
    const KIND: MoveKind = MoveKind::TakesOver;
    /// A move takes the body from one with a lower priority. Higher ones are asked first, and
    /// equal ones in the order of their names.
    const PRIORITY: i32 = 0;
    /// The buttons that it reads. They can be bound and named in trials, and the search tries each.
    const BUTTONS: &'static [MoveButton] = &[];
    /// The character's state while this move has the body.
    const MOVEMENT_STATE: MovementState = MovementState::Custom;
    /// Whether it goes beside `Player2D`, as well as beside `PlayerMovement`.
    const WORKS_IN_2D: bool = true;

    /// The clip that is played while it is on, where the state machine has no rule for it. Its root
    /// motion is the [`Tick::root_motion`].
    const CLIP: &'static str = Self::NAME;

    /// What it remembers for each character, whether it is on or not. It starts as zeros.
    type State: Memory;

    /// Asked on each tick in which it is off and may start. If it does, it is updated at once.
    fn wants_to_start(&self, state: &mut Self::State, tick: &mut Tick) -> bool;

    /// Plays one tick while it is on.
    fn update(&self, state: &mut Self::State, tick: &mut Tick) -> Flow;

    /// Runs first on every tick, whether it is on or not: for a cooldown.
    fn every_tick(&self, _state: &mut Self::State, _tick: &mut Tick) {}

    /// Asked after a tick in which the body ran or fell `from` a place further off than its radius:
    /// for what it would pass between two ticks. If it does, it has the body from the next tick.
    fn catches(&self, _state: &mut Self::State, _tick: &mut Tick, _from: Vec3) -> bool {
        false
    }

    /// How much further than a jump it can take the body, in metres, if it needs a wall or a mark
    /// to start. The level check and navigators try it across gaps that are so much wider.
    fn extra_distance(&self) -> f64 {
        0.0
    }
}

/// How a move relates to running and jumping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveKind {
    /// It moves the body in their place, gravity included, as a dash does. One such move is on at a time.
    TakesOver,
    /// The same, and the body can stay in it at will, as in swimming. The search rests and turns there.
    Holds,
    /// It changes their numbers or the body's height, as a sprint does. Any number may be on.
    Modifies,
}

/// What becomes of a move after an update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// It stays on.
    Continue,
    /// It has played this tick, and ends.
    Done,
    /// It ends without having moved the body, which runs or falls in this tick.
    HandBack,
}

impl Flow {
    /// [`Self::Done`] if `is_done`, or else [`Self::Continue`].
    pub fn until(is_done: bool) -> Self {
        if is_done {
            Self::Done
        } else {
            Self::Continue
        }
    }
}

/// The constants of a [`Move`], which describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveInfo {
    /// [`Move::NAME`].
    pub name: &'static str,
    /// [`Move::KIND`].
    pub kind: MoveKind,
    /// [`Move::PRIORITY`].
    pub priority: i32,
    /// [`Move::BUTTONS`].
    pub buttons: &'static [MoveButton],
    /// [`Move::WORKS_IN_2D`].
    pub works_in_2d: bool,
    /// [`Move::CLIP`].
    pub clip: &'static str,
    /// [`Move::MOVEMENT_STATE`].
    pub state: MovementState,
    pub(crate) id: MoveId,
}

impl MoveInfo {
    /// Those of `M`.
    pub const fn of<M: Move>() -> Self {
        Self {
            name: M::NAME,
            kind: M::KIND,
            priority: M::PRIORITY,
            buttons: M::BUTTONS,
            works_in_2d: M::WORKS_IN_2D,
            clip: M::CLIP,
            id: MoveId::of(M::NAME),
            state: M::MOVEMENT_STATE,
        }
    }
}
