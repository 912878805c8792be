//! Character movement for the Fyrox engine.
//!
//! Add [`MovementPlugin`] to a game and its editor. Then give a kinematic rigid body one collider
//! and one of [`PlayerMovement`], [`Player2D`] or [`RunnerJump`]; [`WallClimber`] and
//! [`LadderClimber`] add to those. Other code reaches any of them through [`Character`], and hears
//! from them through [`CharacterEvent`].

#![warn(missing_docs)]

mod animation;
#[cfg(feature = "app")]
mod app;
mod camera;
mod character;
pub mod check;
mod debug_view;
#[cfg(feature = "editor")]
mod editor;
mod files;
mod geometry;
mod input;
#[doc(hidden)]
pub mod internal;
mod level;
mod math;
mod motor;
mod overlay;
mod physics;
mod pieces;
mod plugin;
mod prefetch;
mod scripts;
mod smoothing;
mod stage;
mod start_place;
pub mod trial;

pub use animation::{ClipNames, SpriteAnimator, SpriteClip, SpritePace};
pub use camera::{FollowCamera, OrbitCamera};
pub use character::{
    find_player, Character, CharacterEvent, Collisions, ControlledBy, Controller2D, EventKind,
    LadderClimber, MovementState, Player2D, PlayerMovement, Ray2D, RunnerJump, SavedState,
    WallClimber,
};
#[cfg(feature = "editor")]
pub use editor::EditorPlugin;
pub use input::{Bindings, Button, InputSwitch, Intent, UnknownButton};
pub use level::{
    CharacterSounds, Checkpoint, Climbable, Goal, Hazard, Ladder, LevelEvent, MovingPlatform,
    OneWay, Parallax, Piece, Respawner, RunnerTrack,
};
pub use pieces::PieceKind;
pub use plugin::MovementPlugin;
