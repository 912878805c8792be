//! The scripts that a level is made of.

mod marks;
mod moving_platform;
mod parallax;
mod piece;
mod respawner;
mod shift;
mod sounds;
mod track;
mod triggers;

pub(crate) use marks::marks_of;
pub use marks::{Climbable, Ladder, OneWay};
pub use moving_platform::MovingPlatform;
pub use parallax::Parallax;
pub(crate) use piece::resized_collider;
pub use piece::Piece;
pub use respawner::Respawner;
pub(crate) use shift::shift;
pub use sounds::CharacterSounds;
pub use track::RunnerTrack;
pub use triggers::{Checkpoint, Goal, Hazard, LevelEvent};
