//! What a level remembers, and what it tells of.

use super::flags::Flags;
use crate::{
    math::{stored, Vec3},
    rules::MoveId,
    world::{NodeId, Timing},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// All that has changed in a level since it started, apart from its bodies. Each part of the level is
/// known by the node that owns it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LevelState {
    /// Each goal that has been reached and collectible that is taken, with the body that did it.
    pub progress: Vec<[NodeId; 2]>,
    pub flags: Flags,
    /// The switches that act only once, and have.
    pub used: BTreeSet<NodeId>,
    pub timers: Vec<Timer>,
    /// Each switch whose button a body holds down, with that body.
    pub(super) pressing: BTreeSet<[NodeId; 2]>,
    /// The gates that are shut off, and what has crumbled.
    pub absent: BTreeSet<NodeId>,
    /// Those of them that are due back, each with whether a body was in its way in the last tick.
    pub(super) returning: Vec<(NodeId, bool)>,
    /// The seconds since each crumbling solid was first stood on.
    pub crumbling: Vec<(NodeId, f64)>,
    pub timings: Vec<(NodeId, Timing)>,
    /// The time at the end of the last tick, which those go by.
    pub(super) timed_at: f64,
    pub blocks: Vec<(NodeId, BlockState)>,
    /// Each body's moves that the level forbids.
    pub(super) locked: Vec<(NodeId, MoveId)>,
}

/// A change of a flag that is to be taken back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub switch: NodeId,
    pub flag: String,
    pub seconds_left: f64,
    /// The count to go back to. With none, one is taken off.
    pub(super) earlier: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockState {
    #[serde(with = "stored")]
    pub centre: Vec3,
    /// In metres a second.
    pub(super) fall_speed: f64,
    /// The way that it was pushed in the last tick, or zero.
    #[serde(with = "stored")]
    pub(super) push: Vec3,
    /// What it stands on.
    pub(super) ground: NodeId,
    /// Its velocity while it is carried or thrown, or zero.
    #[serde(with = "stored")]
    pub(super) flight: Vec3,
    /// The body that has carried it in the last tick.
    pub(super) carrier: NodeId,
}

impl BlockState {
    /// One that is lost does not count.
    pub fn is_falling(&self) -> bool {
        self.fall_speed > 0.0 && !self.is_lost()
    }

    /// Whether it has left the level, and falls for ever.
    pub fn is_lost(&self) -> bool {
        self.fall_speed >= 30.0
    }
}

/// The value that a list has for a node.
pub(super) fn entry<T>(list: &mut [(NodeId, T)], node: NodeId) -> Option<&mut T> {
    list.iter_mut()
        .find(|(own, _)| *own == node)
        .map(|(_, value)| value)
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

    /// Whether it has nothing but progress, which a goal and a collectible remember for themselves.
    pub fn is_blank(&self) -> bool {
        self.flags.iter().next().is_none()
            && self.used.is_empty()
            && self.timers.is_empty()
            && self.absent.is_empty()
            && self.crumbling.is_empty()
            && self.timings.is_empty()
            && self.blocks.is_empty()
            && self.locked.is_empty()
    }

    /// What is left of it when the player has gone to another scene and comes back. The flags go with the player.
    #[must_use]
    pub fn left_behind(&self) -> Self {
        Self {
            progress: self.progress.clone(),
            used: self.used.clone(),
            timers: self.timers.clone(),
            crumbling: self.crumbling.clone(),
            blocks: self.blocks.clone(),
            timings: self.timings.clone(),
            timed_at: self.timed_at,
            ..Self::default()
        }
    }

    /// Whether the level, and not the game, forbids a body a move.
    pub fn is_locked(&self, body: NodeId, name: MoveId) -> bool {
        self.locked.contains(&(body, name))
    }

    /// Whether a solid waits for a body to leave its place.
    pub fn has_returning(&self) -> bool {
        !self.returning.is_empty()
    }

    /// Each platform that is on its way to stay somewhere, with the seconds from `now` until it is there.
    pub fn sliding(&self, now: f64) -> impl Iterator<Item = (NodeId, f64)> + '_ {
        self.timings.iter().filter_map(move |(owner, timing)| {
            let end = timing.limits?[usize::from(timing.rate > 0.0)];
            let left = (end - timing.seconds_at(now)).abs();
            (left > 0.0).then_some((*owner, left))
        })
    }

    pub fn block(&self, body: NodeId) -> Option<&BlockState> {
        self.blocks
            .iter()
            .find(|(own, _)| *own == body)
            .map(|(_, block)| block)
    }
}

/// What a body has done to a level in a tick. Each names the owner of a trigger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelEvent {
    CheckpointReached(NodeId),
    GoalReached(NodeId),
    Collected(NodeId),
    Switched(NodeId),
    Teleported(NodeId),
    ExitReached(NodeId),
}
