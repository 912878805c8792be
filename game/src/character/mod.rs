//! The movement scripts, one to a file, and the rules that they share.
//!
//! A tick is a function: [`Rules::tick`] takes a [`Motion`], an intent and a world. A script only
//! fetches those and writes the result back, so replays, overlays and the route search run the very
//! rules that the player gets.

mod api;
mod controller_2d;
mod driver;
mod events;
mod faults;
mod gait;
mod jump;
mod ladder_climber;
mod live;
mod locomotion;
mod motion;
mod player_2d;
mod player_movement;
mod push_off;
mod rail;
mod requests;
mod rig;
mod rules;
mod runner_jump;
mod setup;
mod shoves;
mod start;
mod tick;
mod view;
mod wall_climber;

pub use api::{find_player, Character, SavedState};
pub use controller_2d::{Collisions, Controller2D, Ray2D};
pub use events::{CharacterEvent, EventKind};
pub(crate) use faults::AddOn;
pub(crate) use gait::Gait;
pub use ladder_climber::LadderClimber;
pub use motion::MovementState;
pub(crate) use motion::{Home, Mode, Motion};
pub use player_2d::Player2D;
pub use player_movement::PlayerMovement;
pub(crate) use rail::Rail;
pub(crate) use rules::{Outcome, Rules, Surroundings};
pub use runner_jump::RunnerJump;
pub use setup::ControlledBy;
pub(crate) use setup::{FootingFields, Setup};
pub(crate) use start::{feet_by_nodes, rules_at_start, starting_feet};
pub use wall_climber::WallClimber;
