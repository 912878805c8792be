//! How a character moves. A tick is a function: [`Rules::tick`] takes a [`Motion`], an [`Intent`]
//! and a world, so replays, overlays and the planners run the very rules that the player gets.

#[macro_use]
mod fields;

mod advance;
mod buttons;
mod inert;
mod intent;
mod jump;
mod ladder_line;
mod locomotion;
mod mantle;
mod meter;
mod move_api;
mod move_memory;
mod movement_state;
mod movers;
mod moves;
mod outcome;
mod plane_lock;
mod pushing;
mod rays;
mod root_motion;
mod sensing;
mod settings;
mod standing_up;
mod state;
mod surfaces;
mod tick;

pub use advance::Surroundings;
pub use buttons::{Buttons, MoveButton};
pub use fields::Field;
pub use intent::Intent;
pub use ladder_line::LadderLine;
pub use meter::Meter;
pub use move_api::{
    move_state, BodyPart, Flow, Hit, Keeper, LadderView, Load, Mark, Memory, Move, MoveInfo,
    MoveKind, Moves, NodeId, Tick,
};
pub use move_memory::{MoveId, MoveMemory};
pub use movement_state::MovementState;
pub use movers::{
    DirectSettings, Feel, FootingFields, Mover, MoverFields, PlatformerSettings, RunnerSettings,
    ThirdPersonSettings,
};
pub use moves::{
    AirJump, Carry, Crouch, Dash, LadderRules, LadderSettings, LedgeGrab, Slide, Sprint, Swim,
    Vault, WallJump, WallRules, WallRun, WallSettings,
};
pub use outcome::{Collisions, Event, LoadOrder, Outcome, Touch};
pub use rays::Ray2D;
pub use root_motion::{ClipCycle, MoveClip, RootMotion, SAMPLES};
pub use settings::Rules;
pub use standing_up::up_against;
pub use state::{Home, Mode, Motion};
