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
mod move_api;
mod move_memory;
mod movement_state;
mod movers;
mod moves;
mod outcome;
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
pub use move_api::{Flow, Hit, Keeper, LadderView, Memory, Move, MoveInfo, MoveKind, Moves, Tick};
pub use move_memory::{MoveId, MoveMemory};
pub use movement_state::MovementState;
pub use movers::{
    DirectSettings, FootingFields, Mover, PlatformerSettings, RunnerSettings, ThirdPersonSettings,
};
pub use moves::{
    Crouch, Dash, LadderRules, LadderSettings, LedgeGrab, Sprint, Swim, WallRules, WallSettings,
};
pub use outcome::{Collisions, Event, Outcome, Touch};
pub use rays::Ray2D;
pub use root_motion::{ClipCycle, RootMotion, SAMPLES};
pub use settings::Rules;
pub use standing_up::up_against;
pub use state::{Home, Mode, Motion};
