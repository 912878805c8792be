//! A character's state into its animation state machine, and root motion back.

mod animator;
mod sprite;
mod strides;

pub(crate) use animator::Animator;
pub use animator::ClipNames;
pub use sprite::{SpriteAnimator, SpriteClip, SpritePace};
pub(crate) use strides::Strides;
