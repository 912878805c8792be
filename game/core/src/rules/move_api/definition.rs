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
///
/// ```
/// use surefoot::moves::{Flow, Move, MoveButton, Tick};
///
/// /// Stops in the air for a moment, once in each jump.
/// #[derive(Clone, Debug)]
/// struct Hover {
///     seconds: f64,
/// }
///
/// impl Move for Hover {
///     const NAME: &'static str = "hovering";
///     const BUTTONS: &'static [MoveButton] = &[MoveButton::new("hover", "Hover", &["H"])];
///     /// The seconds that it has hovered for since it left the ground.
///     type State = f64;
///
///     fn every_tick(&self, used: &mut f64, tick: &mut Tick) {
///         if tick.is_grounded() {
///             *used = 0.0;
///         }
///     }
///
///     fn wants_to_start(&self, used: &mut f64, tick: &mut Tick) -> bool {
///         tick.is_pressed("hover") && tick.is_in_air() && *used == 0.0
///     }
///
///     fn update(&self, used: &mut f64, tick: &mut Tick) -> Flow {
///         *used += tick.dt();
///         tick.fly(tick.stick_direction());
///         Flow::until(*used >= self.seconds)
///     }
/// }
/// ```
pub trait Move: Clone + std::fmt::Debug + Send + Sync + 'static {
    /// Its name in traces, trials and events. `"gliding"` sets the state machine's `isGliding`.
    const NAME: &'static str;
    /// Whether it controls the body, or only changes how the character runs and jumps.
    const KIND: MoveKind = MoveKind::TakesOver;
    /// A move can interrupt one with a lower priority. Higher ones are asked to start first, and
    /// equal ones in the order of their names.
    const PRIORITY: i32 = 0;
    /// The buttons that it reads. They can be rebound and named in trials, and the level check and
    /// navigators try each.
    const BUTTONS: &'static [MoveButton] = &[];
    /// The character's state while this move has the body.
    const MOVEMENT_STATE: MovementState = MovementState::Custom;
    /// Whether it goes beside `Player2D`, as well as beside `PlayerMovement`.
    const WORKS_IN_2D: bool = true;

    /// The clip that is played while it is on. If the character has one of this name, in any letter
    /// case, its state machine gets a state for it. Its root motion is the [`Tick::root_motion`].
    const CLIP: &'static str = Self::NAME;
    /// The part of the body that plays that clip.
    const CLIP_PART: BodyPart = BodyPart::Whole;

    /// What it remembers for each character, whether it is on or not. It starts as zeros, and goes
    /// back to zeros after a death or a teleport, but not when the move ends.
    type State: Memory;

    /// Called on each tick in which the move is off and may start. If it returns true, the move
    /// starts, and [`Self::update`] is called in the same tick.
    fn wants_to_start(&self, state: &mut Self::State, tick: &mut Tick) -> bool;

    /// Plays one tick while it is on.
    fn update(&self, state: &mut Self::State, tick: &mut Tick) -> Flow;

    /// Runs first on every tick, whether the move is on or not. Use it for a cooldown.
    fn every_tick(&self, _state: &mut Self::State, _tick: &mut Tick) {}

    /// Called after a tick in which the body ran or fell further than its radius, starting at
    /// `from`. Use it to grab what a fast body would pass between two ticks. If it returns true,
    /// the move controls the body from the next tick.
    fn catches(&self, _state: &mut Self::State, _tick: &mut Tick, _from: Vec3) -> bool {
        false
    }

    /// How much further than a jump it can take the body, in metres, if it needs a wall or a mark
    /// to start. The level check and navigators try it across gaps that are so much wider.
    fn extra_distance(&self) -> f64 {
        0.0
    }
}

/// The part of a body that plays a clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyPart {
    /// Every bone.
    #[default]
    Whole,
    /// The spine, the head and the arms. The hips and the legs go on as they would have.
    UpperBody,
}

/// How a move relates to running and jumping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveKind {
    /// It controls the body in place of running, jumping and gravity, as a dash does. Only one move
    /// controls the body at a time.
    TakesOver,
    /// It controls the body, and the player can stay in it at will, as in swimming. The level check
    /// treats it as somewhere to rest and change direction.
    Holds,
    /// Running and jumping go on, and it changes their speed or gravity or the body's height, as a
    /// sprint does. Any number may be on.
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
    /// [`Move::CLIP_PART`].
    pub clip_part: BodyPart,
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
            clip_part: M::CLIP_PART,
            id: MoveId::of(M::NAME),
            state: M::MOVEMENT_STATE,
        }
    }
}
