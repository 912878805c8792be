//! Which animation a body shows, and how one gives way to the next. It reads the rules' state and
//! never changes it.

mod choice;
mod footwork;
mod inertializer;
#[cfg(test)]
mod tests;

pub use choice::{nearest_state, shown_state, stick_magnitude, BodyState, Situation};
pub use footwork::Footwork;
pub use inertializer::{Inertializer, JointPose};
