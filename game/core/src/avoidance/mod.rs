//! How bodies that walk keep out of each other's way. It only chooses velocities: the motor still
//! decides where each body ends up.
//!
//! Each body publishes a [`Signal`], and reads its neighbours' from the last tick in the [`Traffic`].
//! So the result does not depend on the order in which bodies are steered.

mod avoider;
mod orca;
mod right_of_way;
mod signal;
#[cfg(test)]
mod tests;
mod traffic;
mod walker;

pub use avoider::Avoider;
pub use orca::{HalfPlane, HalfPlanes};
pub use signal::{Activity, Agent, Passage, Plea, Priority, Signal};
pub use traffic::{Neighbour, Neighbours, Traffic};
pub use walker::{Terrain, Walker};
