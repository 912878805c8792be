//! The scripts that a level is made of.

mod claims;
mod collectible;
mod fixed_scenery;
mod gravity_field;
mod marks;
mod mesh_alignment;
mod moving_platform;
mod progress;

mod piece;
#[allow(missing_docs)]
pub mod prism;
mod respawner;
mod safe_place;
mod slopes;

pub(crate) mod solid;
mod sounds;
mod surface;

mod triggers;

pub use claims::{KeepOut, MustReach};
pub use collectible::Collectible;
pub use fixed_scenery::FixedScenery;
pub use gravity_field::GravityField;
pub use marks::{Climbable, Ladder, OneWay, Water};
pub use moving_platform::mirror_at_start;
pub use moving_platform::MovingPlatform;
pub(crate) use progress::{react_unheard, set_progress};

pub use piece::Piece;
pub(crate) use respawner::RespawnMemory;
pub use respawner::Respawner;
pub use safe_place::safe_place;
pub use slopes::{Stairs, Wedge};

pub use solid::SolidLevel;
pub use sounds::CharacterSounds;
pub use surface::Surface;

pub use triggers::{Checkpoint, Goal, Hazard, LevelEvent};
