//! A character's state into its animation state machine, and root motion back.

mod animator;

mod root_motion;

pub use animator::ClipNames;
pub(crate) use animator::{Animator, AnimatorRecord};
