//! The scripts that go on a character: inspector fields in, the core's settings out.

mod controller_2d;
mod fields;
mod machines;
mod move_faults;
mod move_scripts;
mod player_2d;
mod player_movement;
mod runner_jump;
mod setups;
mod sprite_animator;
mod unplayed;

pub use controller_2d::Controller2D;
pub use machines::complete_machine;
pub use move_faults::move_fault;
pub use move_scripts::built_in_moves;
pub use move_scripts::{
    AirJumper, Carrier, Croucher, Dasher, LadderClimber, LedgeGrabber, Slider, Sprinter, Swimmer,
    Vaulter, WallClimber, WallJumper, WallRunner,
};
pub use player_2d::Player2D;
pub use player_movement::PlayerMovement;
pub use runner_jump::RunnerJump;
pub use setups::setups_on;
pub use sprite_animator::{SpriteAnimator, SpriteClip, SpritePace};
pub use unplayed::{feet_by_nodes, find_player, rules_at_start};
pub(crate) use unplayed::{seat_of, starting_feet};
