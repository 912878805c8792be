//! What a character may do beside running and jumping, one move to a file.

mod crouch;
mod dash;
mod ladder;

mod ledge;
mod push_off;
mod sprint;
mod swim;
mod wall;

pub use crouch::Crouch;
pub use dash::Dash;
pub use ladder::{LadderRules, LadderSettings};

pub use ledge::LedgeGrab;
pub use sprint::Sprint;
pub use swim::Swim;
pub use wall::{WallRules, WallSettings};
