//! Character movement for the Fyrox engine, in 3D and 2D.
//!
//! This is the reference for Surefoot's scripts, their inspector fields and their functions. The
//! tutorial, the recipes and the rest of the manual start at `docs/README.md` in the repository.
//!
//! # Setting up
//!
//! Add [`MovementPlugin`] to your executor and your editor. It registers the scripts and reads the
//! keyboard, the mouse and gamepads.
//!
//! ```no_run
//! # fn set_up(executor: &mut fyrox::engine::executor::Executor) {
//! executor.add_plugin(surefoot::MovementPlugin::default());
//! # }
//! ```
//!
//! A character is a kinematic rigid body with one collider and one movement script, such as
//! [`PlayerMovement`]. Further scripts on the same node give it moves, such as a [`Dasher`].
//!
//! # Controlling a character
//!
//! [`Character`] is the same API for every movement script. Scripts learn what happens to a
//! character through [`CharacterEvent`] and [`OwnEvent`].
//!
//! ```no_run
//! use fyrox::{core::algebra::Vector3, scene::graph::Graph};
//! use surefoot::{find_player, Character};
//!
//! fn launch_player(graph: &mut Graph) -> Option<()> {
//!     let player = find_player(graph)?;
//!     Character::of_mut(&mut graph[player])?.add_impulse(Vector3::new(0.0, 12.0, 0.0));
//!     Some(())
//! }
//! ```
//!
//! # Where to look
//!
//! | For | See |
//! | --- | --- |
//! | Running and jumping | [`PlayerMovement`], [`Player2D`], [`Controller2D`], [`RunnerJump`] |
//! | Moves on the ground | [`Croucher`], [`Sprinter`], [`Dasher`], [`Slider`], [`Vaulter`], [`Carrier`] |
//! | Moves in the air | [`AirJumper`], [`WallJumper`], [`WallRunner`] |
//! | Climbing and swimming | [`WallClimber`], [`LadderClimber`], [`LedgeGrabber`], [`Swimmer`] |
//! | A move of your own | [`moves`] |
//! | Cameras | [`OrbitCamera`], [`FirstPersonCamera`], [`FollowCamera`], [`CameraZone`] |
//! | NPCs | [`Navigator`], [`NavigationMap`], [`Crowd`] |
//! | Levels | [`MovingPlatform`], [`Surface`], [`Checkpoint`], [`Hazard`], [`Goal`], [`Respawner`], [`SolidLevel`] |
//! | Keys and doors | [`Flags`], [`Switch`], [`Gate`], [`Teleporter`], [`Exit`] |
//! | Input | [`Bindings`], [`Intent`], [`InputSwitch`] |
//! | Tests, replays and rollback | [`trial`], [`Timeline`] |
//!
//! The level check, the imports and the editor plugin are in the crate `surefoot_tools`.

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
mod root;
mod runtime;
#[allow(missing_docs)]
mod scene;
mod scripts;
mod sight;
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
pub use root::find_root;
pub use runtime::{verify_save, FlagChanged, Flags, MovementPlugin, UnreadableSave};
pub use scene::refresh_colliders;
pub use scene::DeclaredEffect;
pub use scripts::{
    find_player, AirJumper, Carrier, Controller2D, Croucher, Dasher, LadderClimber, LedgeGrabber,
    Player2D, PlayerMovement, RunnerJump, Slider, Sprinter, SpriteAnimator, SpriteClip, SpritePace,
    Swimmer, Vaulter, WallClimber, WallJumper, WallRunner,
};
pub use start_place::StartPlace;
pub use surefoot_core::rules::{BodyPart, Collisions, Feel, Intent, MovementState, Ray2D};
pub use track::RunnerTrack;
