//! The scripts that a level is made of.

mod collectible;
mod marks;
mod moving_platform;

mod piece;
mod respawner;

pub(crate) mod solid;
mod sounds;
mod surface;

mod triggers;

pub use collectible::Collectible;
pub use marks::{Climbable, Ladder, OneWay, Water};
pub(crate) use moving_platform::mirror_at_start;
pub use moving_platform::MovingPlatform;

pub use piece::Piece;
pub use respawner::Respawner;

pub use solid::SolidLevel;
pub use sounds::CharacterSounds;
pub use surface::Surface;

pub use triggers::{Checkpoint, Goal, Hazard, LevelEvent};
