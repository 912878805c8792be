//! How a character moves. A tick is a function: [`Rules::tick`] takes a [`Motion`], an [`Intent`]
//! and a world, so replays, overlays and the route search run the very rules that the player gets.

mod advance;
mod intent;
mod jump;
mod locomotion;
mod movers;
mod moves;
mod outcome;
mod pushing;
mod rays;
mod root_motion;
mod sensing;
mod settings;
mod state;
mod tick;

pub use advance::Surroundings;
pub use intent::Intent;
pub use movers::{
    DirectSettings, FootingFields, Mover, PlatformerSettings, RunnerSettings, ThirdPersonSettings,
};
pub use moves::{LadderLine, LadderRules, LadderSettings, WallRules, WallSettings};
pub use outcome::{Collisions, Event, Outcome, Touch};
pub use rays::Ray2D;
pub use root_motion::{ClipCycle, RootMotion, SAMPLES};
pub use settings::Rules;
pub use state::{Home, Mode, Motion, MovementState};
