//! How bodies that walk keep out of each other's way. It only chooses velocities: the motor still
//! decides where each body ends up.
//!
//! Each body publishes a [`Signal`], and reads its neighbours' from the last tick in the [`Traffic`].
//! So the result does not depend on the order in which bodies are steered.
//!
//! There are three layers, and each overrules the one before it:
//!
//! 1. Manners make the traffic flow: `keeping_right`, and passing and filing in `avoider`. Nothing
//!    depends on their working.
//! 2. Where they fail, `right_of_way` says which of any two goes first, and the other gets out of its
//!    lane (`making_way`). That order holds until the two are past each other, so somebody gets on.
//! 3. Nobody walks into a body or off the ground. Standing still is always allowed.
//!
//! In 2D those layers only take a body past a player. Navigators get past each other by a `timetable`.

mod avoider;
mod berth;
mod booking;
mod entry;
mod grid;
mod keeping_right;
mod making_way;
mod orca;
mod right_of_way;
mod signal;
mod survey;
#[cfg(test)]
mod tests;
mod timetable;
mod traffic;
mod walker;

pub use avoider::Avoider;
pub use booking::{Ask, Booking, Hop, Notice, Reserve};
pub use orca::{HalfPlane, HalfPlanes};
pub use signal::{Activity, Agent, Claim, Passage, Priority, Signal};
pub use survey::Survey;
pub use timetable::Timetable;
pub use traffic::{Neighbour, Neighbours, Traffic, SIGHT};
pub use walker::{Terrain, Walker};
