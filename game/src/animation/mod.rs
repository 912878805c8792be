//! A character's state into its animation state machine, and root motion back.

mod animator;
mod clip_names;
pub(crate) mod clips_file;
pub(crate) mod figure;
pub(crate) mod gait;
pub(crate) mod names;
pub(crate) mod own_keys;
mod root_motion;
mod strides;
pub(crate) mod take;

pub(crate) use animator::{Animator, AnimatorRecord};
pub use clip_names::ClipNames;
