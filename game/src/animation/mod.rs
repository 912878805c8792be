//! A character's state into its animation state machine, and root motion back.

mod animator;
mod strides;

pub(crate) use animator::Animator;
pub use animator::ClipNames;
pub(crate) use strides::Strides;
