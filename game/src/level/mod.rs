//! The scripts that a level is made of.

mod claims;
mod collectible;
mod marks;
mod moving_platform;

mod piece;
pub(crate) mod prism;
mod respawner;
mod safe_place;
mod slopes;

pub(crate) mod solid;
mod sounds;
mod surface;

mod triggers;

pub use claims::{KeepOut, MustReach};
pub use collectible::Collectible;
pub use marks::{Climbable, Ladder, OneWay, Water};
pub(crate) use moving_platform::mirror_at_start;
pub use moving_platform::MovingPlatform;

pub use piece::Piece;
pub use respawner::Respawner;
pub(crate) use safe_place::safe_place;
pub use slopes::{Stairs, Wedge};

pub use solid::SolidLevel;
pub use sounds::CharacterSounds;
pub use surface::Surface;

pub use triggers::{Checkpoint, Goal, Hazard, LevelEvent};
