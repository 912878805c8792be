//! Character movement for the Fyrox engine.
//!
//! Add [`MovementPlugin`] to a game and its editor. Then give a kinematic rigid body one collider
//! and one of [`PlayerMovement`], [`Player2D`] or [`RunnerJump`]. Moves such as [`Croucher`],
//! [`Dasher`] and [`WallClimber`] add to those, and [`moves`] is for writing your own.
//! Other code reaches any of them through [`Character`], and hears
//! from them through [`CharacterEvent`].

// A module is let off where it is public only through `internal`.
#![warn(missing_docs)]
// The engine asks for `Arc`s of types that are not `Send` in a browser.
#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync))]

#[allow(missing_docs)]
mod animation;
mod camera;
mod character;
mod click_to_move;
mod crowd;
mod debug_view;
mod drop_shadow;
#[allow(missing_docs)]
mod fields;
mod finding;
mod gltf;
#[cfg(any(unix, windows))]
mod hot_plugin;
mod input;
#[doc(hidden)]
pub mod internal;
mod level;
mod limbs;
mod live;
pub mod moves;
mod navigator;
mod parallax;
mod pieces;
mod plugin;
mod prefabs;
mod registry;
mod rollback;
mod runtime;
#[allow(missing_docs)]
mod scene;
mod scripts;
mod smoothing;
mod start_place;
mod track;
pub mod trial;

pub use animation::ClipNames;
pub use camera::{CameraZone, FirstPersonCamera, FollowCamera, OrbitCamera};
pub use character::{
    Character, CharacterEvent, Contact, ControlledBy, EventKind, LevelEvent, OwnEvent, SavedState,
};
pub use click_to_move::ClickToMove;
pub use crowd::{Crowd, CrowdMember};
pub use drop_shadow::DropShadow;
pub use finding::Finding;
#[cfg(any(unix, windows))]
pub use hot_plugin::HotPlugin;
pub use input::{Bindings, Button, Gamepads, InputSwitch, Signal, UnknownButton};
pub use level::{
    link, CharacterSounds, Checkpoint, Climbable, Collectible, Crumbling, Exit, FixedScenery, Gate,
    Goal, GravityField, Hazard, KeepOut, Ladder, LinkError, MovingPart, MovingPlatform, MustReach,
    OneWay, Piece, Pushable, Respawner, SolidLevel, Stairs, Surface, Switch, SwitchAction,
    Teleporter, Unlock, Unlocks, Water, Wedge, WorkedBy,
};
pub use navigator::{NavigationEvent, NavigationMap, NavigationStatus, Navigator, Pace};
pub use parallax::Parallax;
pub use pieces::PieceKind;
pub use rollback::{Snapshot, Timeline};
pub use runtime::{verify_save, FlagChanged, Flags, MovementPlugin, UnreadableSave};
pub use scene::refresh_colliders;
pub use scene::DeclaredEffect;
pub use scripts::{
    find_player, AirJumper, Carrier, Controller2D, Croucher, Dasher, LadderClimber, LedgeGrabber,
    Player2D, PlayerMovement, RunnerJump, Slider, Sprinter, SpriteAnimator, SpriteClip, SpritePace,
    Swimmer, Vaulter, WallClimber, WallJumper, WallRunner,
};
pub use start_place::StartPlace;
pub use surefoot_core::rules::{Collisions, Feel, Intent, MovementState, Ray2D};
pub use track::RunnerTrack;
