//! What a character may do beside running and jumping, one move to a file.

mod air_jump;
mod carry;
mod crouch;
mod dash;
mod ladder;
mod ledge;
mod push_off;
mod slide;
mod sprint;
mod swim;
mod vault;
mod wall;
mod wall_jump;
mod wall_run;
mod walls;

pub use air_jump::AirJump;
pub use carry::Carry;
pub use crouch::Crouch;
pub use dash::Dash;
pub use ladder::{LadderRules, LadderSettings};
pub use ledge::LedgeGrab;
pub use slide::Slide;
pub use sprint::Sprint;
pub use swim::Swim;
pub use vault::Vault;
pub use wall::{WallRules, WallSettings};
pub use wall_jump::WallJump;
pub use wall_run::WallRun;
