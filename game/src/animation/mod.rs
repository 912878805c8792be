//! A character's state into its animation state machine, and root motion back.

mod animator;
mod bind_pose;
pub(crate) mod clip_names;
pub(crate) mod clips_file;
pub(crate) mod gait;
mod gestures;
mod mixer;
mod move_clips;
pub(crate) mod names;
pub(crate) mod own_keys;
mod parameters;
mod playback;
mod player;
pub(crate) mod rig;
mod root_motion;
pub(crate) mod sampled_clip;
mod sources;
pub(crate) mod states;
mod strides;
mod switching;
mod timing;

pub use animator::Animator;
pub use animator::AnimatorRecord;
pub(crate) use animator::Showing;
pub use clip_names::ClipNames;
pub(crate) use gestures::Gesture;
pub use player::Detail;
