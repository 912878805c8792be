//! What a level remembers, and what it tells of.

use crate::world::NodeId;
use serde::{Deserialize, Serialize};

/// All that has changed in a level since it started, apart from its bodies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LevelState {
    /// Each goal that has been reached and collectible that is taken, with the body that did it.
    pub progress: Vec<[NodeId; 2]>,
}

impl LevelState {
    /// Returns false where some body has been there before.
    pub fn note_progress(&mut self, owner: NodeId, body: NodeId) -> bool {
        let is_new = self.progress.iter().all(|[done, _]| *done != owner);
        self.progress.extend(is_new.then_some([owner, body]));
        is_new
    }

    pub fn undo_progress(&mut self, owner: NodeId) {
        self.progress.retain(|[done, _]| *done != owner);
    }
}

/// What a body has done to a level in a tick. Each names the owner of a trigger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelEvent {
    CheckpointReached(NodeId),
    GoalReached(NodeId),
    Collected(NodeId),
}
