//! A character's state into its animation state machine, and root motion back.

mod animator;
mod bind_pose;
mod clip_names;
pub(crate) mod clips_file;
pub(crate) mod gait;
mod move_clips;
pub(crate) mod names;
pub(crate) mod own_keys;
mod playback;
pub(crate) mod rig;
mod root_motion;
pub(crate) mod sampled_clip;
mod strides;

pub use animator::Animator;
pub use animator::AnimatorRecord;
pub use clip_names::ClipNames;
