//! What is saved of a character.

use super::{bones::LimpModel, contact::ContactRecord};
use crate::animation::AnimatorRecord;
use fyrox::core::algebra::Vector3;
use serde::{Deserialize, Serialize};
use surefoot_core::{
    level::Requests,
    math::{stored, Vec3},
    rules::{Intent, Motion},
    world::NodeId,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedCharacter {
    pub(super) state: SavedState,
    pub(super) intent: Intent,
    /// Above, below, left and right.
    pub(super) touches: [bool; 4],
    pub(super) touches_front_and_back: [bool; 2],
    pub(super) contacts: Vec<ContactRecord>,
    #[serde(with = "stored")]
    pub(super) shifted: Vec3,
    /// A shift that is still to be made, and the level that goes with it.
    #[serde(with = "stored")]
    pub(super) shift: Vec3,
    pub(super) level: NodeId,
    /// Its node's own position at its last update.
    pub seen_at: Option<Vector3<f32>>,
    pub animator: Option<AnimatorRecord>,
    pub(super) limp_model: Option<Box<LimpModel>>,
}

impl SavedCharacter {
    pub fn motion(&self) -> &Motion {
        &self.state.motion
    }
}

/// All that a character remembers, in mid-play. It is plain `serde` data, good for the scene and
/// the version of Surefoot that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedState {
    pub(super) motion: Motion,
    pub(super) requests: Requests,
}
