//! What a character may do beside running and jumping, one move to a file.

mod ladder;
mod ladder_line;
mod push_off;
mod wall;

pub use ladder::{LadderRules, LadderSettings};
pub use ladder_line::LadderLine;
pub use wall::{WallRules, WallSettings};
