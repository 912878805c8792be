//! The scenes of a game, and the exits that join them.

use crate::{
    level::{LevelState, RespawnMemory, Solo},
    math::{to_engine, Vec3},
    rules::Motion,
    world::{Clock, NodeId},
};
use std::collections::BTreeMap;

/// A node of one of a game's scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GameNode {
    pub scene: usize,
    pub node: NodeId,
}

/// Where an exit leads.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub scene: usize,
    /// The feet and the way that they face. With none, the scene's player is left at its start.
    pub entrance: Option<[Vec3; 2]>,
}

#[derive(Clone, Debug)]
pub struct QuestScene {
    /// After its first tick.
    pub solo: Solo,
    /// Its player before that tick.
    pub start: Motion,
    /// By their owners. An exit that is not here counts as a way on.
    pub exits: BTreeMap<NodeId, Passage>,
}

impl QuestScene {
    /// One that is never entered again.
    pub fn alone(solo: Solo) -> Self {
        Self {
            start: solo.motion.clone(),
            exits: BTreeMap::new(),
            solo,
        }
    }

    /// As it is loaded, before its first tick.
    pub(super) fn entered(&self, entrance: Option<[Vec3; 2]>, state: LevelState) -> Solo {
        let mut solo = Solo {
            state,
            motion: self.start.clone(),
            requests: Default::default(),
            clock: Clock::default(),
            ..self.solo.clone()
        };
        solo.level.show(&solo.state, &mut solo.world);
        if let Some([feet, facing]) = entrance {
            solo.requests.teleport_to(feet);
            solo.requests.facing = Some(facing);
        }
        if let Some((_, memory)) = &mut solo.respawn {
            *memory = RespawnMemory::default();
            memory.place = Some(to_engine(
                entrance.map_or(self.start.feet, |[feet, _]| feet),
            ));
        }
        solo
    }
}
