//! The scripts that go on a character, one to a file: inspector fields in, the core's settings out.

mod add_on;
mod controller_2d;
mod ladder_climber;
mod player_2d;
mod player_movement;
mod runner_jump;
mod sprite_animator;
mod unplayed;
mod wall_climber;

pub(crate) use add_on::AddOn;
pub use controller_2d::Controller2D;
pub use ladder_climber::LadderClimber;
pub use player_2d::Player2D;
pub use player_movement::PlayerMovement;
pub use runner_jump::RunnerJump;
pub use sprite_animator::{SpriteAnimator, SpriteClip, SpritePace};
pub use unplayed::find_player;
pub(crate) use unplayed::{feet_by_nodes, rules_at_start, setups_on, starting_feet};
pub use wall_climber::WallClimber;
