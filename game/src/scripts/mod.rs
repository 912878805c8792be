//! The scripts that go on a character, one to a file: inspector fields in, the core's settings out.

mod built_in_moves;
mod controller_2d;
mod croucher;
mod dasher;
mod ladder_climber;
mod ledge_grabber;
mod player_2d;
mod player_movement;
mod runner_jump;
mod sprinter;
mod sprite_animator;
mod swimmer;
mod unplayed;
mod wall_climber;

pub use built_in_moves::built_in_moves;
pub use built_in_moves::move_fault;
pub use controller_2d::Controller2D;
pub use croucher::Croucher;
pub use dasher::Dasher;
pub use ladder_climber::LadderClimber;
pub use ledge_grabber::LedgeGrabber;
pub use player_2d::Player2D;
pub use player_movement::PlayerMovement;
pub use runner_jump::RunnerJump;
pub use sprinter::Sprinter;
pub use sprite_animator::{SpriteAnimator, SpriteClip, SpritePace};
pub use swimmer::Swimmer;
pub use unplayed::feet_by_nodes;
pub use unplayed::find_player;
pub use unplayed::rules_at_start;
pub use unplayed::setups_on;
pub(crate) use unplayed::{seat_of, starting_feet};
pub use wall_climber::WallClimber;
