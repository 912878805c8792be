//! The scripts that a level is made of.

mod collectible;
mod fixed_scenery;
mod goal;
mod gravity_field;
pub(crate) mod logic;
mod marks;
mod mesh_alignment;
mod moving_platform;
pub(crate) mod parts;
mod piece;
#[allow(missing_docs)]
pub mod prism;
mod respawner;
mod slopes;
pub(crate) mod solid;
mod sounds;
mod surface;

pub use collectible::Collectible;
pub use fixed_scenery::FixedScenery;
pub use goal::Goal;
pub use gravity_field::GravityField;
pub use logic::{
    link, Crumbling, Exit, Gate, LinkError, MovingPart, Pushable, Switch, SwitchAction, Teleporter,
    Unlock, Unlocks, WorkedBy,
};
pub use marks::{Checkpoint, Climbable, Hazard, KeepOut, Ladder, MustReach, OneWay, Water};
pub use moving_platform::mirror_at_start;
pub use moving_platform::MovingPlatform;
pub use piece::Piece;
pub use respawner::Respawner;
pub use slopes::{Stairs, Wedge};
pub use solid::SolidLevel;
pub use sounds::CharacterSounds;
pub use surface::Surface;
