//! Plans over places and flags together, by playing the level's own step.
//!
//! A [`Stage`] is a game in progress. A step takes it to a switch, a teleporter or the goal, by the map
//! of the level as it then is. Stages that have the same flags and can walk to each other count as one.

mod atlas;
mod playing;
mod search;
mod stage;
mod steps;

pub use search::{Quest, SoftLock};
pub use stage::{Stage, Step};
