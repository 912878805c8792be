//! Humanoids: which of a rig's joints are the trunk and the limbs, and one's pose on another.
//!
//! [`Mapping::find`] maps the joints of a [`RestPose`]. A [`Build`] measures them, reads a frame of
//! a clip as a [`Posture`], which is the same for every rig, and poses its own rig by any posture.

mod bones;
mod build;
mod built_in;
mod feet;
mod finding;
mod hands;
mod limb_search;
mod names;
mod posture;
mod rest_pose;
mod retargeting;
#[cfg(test)]
mod tests;

pub use bones::{Bone, Humanoid, LimbBones, Mapping};
pub use build::Build;
pub use built_in::{built_in_clip, BuiltInClip};
pub use names::{has_word, words};
pub use posture::Posture;
pub use rest_pose::{RestJoint, RestPose};
