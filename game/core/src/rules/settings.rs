//! A character's settings, as the rules read them.

use super::{LadderRules, Motion, Mover, Moves, RootMotion, WallRules};
use crate::{
    geometry::Hull,
    math::Vec3,
    motor::{Footing, Motor, Scratch},
    world::{Clock, Filter, World},
};
use std::sync::Arc;

/// A character's settings, made safe.
#[derive(Clone, Debug)]
pub struct Rules {
    pub hull: Hull,
    pub filter: Filter,
    pub footing: Footing,
    pub mover: Mover,
    pub moves: Moves,
    pub root_motion: Option<Arc<RootMotion>>,
    /// In newtons, as it was typed.
    pub push_force: f32,
}

impl Rules {
    pub fn wall(&self) -> Option<&WallRules> {
        self.moves.get()
    }

    pub fn ladder(&self) -> Option<&LadderRules> {
        self.moves.get()
    }

    /// The body's shape now: a move may have lowered it.
    #[inline]
    pub fn hull_of(&self, motion: &Motion) -> Hull {
        motion
            .moves
            .lowered
            .map_or(self.hull, |(_, height)| self.hull.lowered_to(height))
    }

    /// The same with no moves, and the shape that the body has now. That takes no allocation.
    pub fn for_body_of(&self, motion: &Motion) -> Self {
        Self {
            hull: self.hull_of(motion),
            moves: Moves::default(),
            root_motion: self.root_motion.clone(),
            ..*self
        }
    }

    #[inline(always)]
    pub fn motor<'a>(
        &self,
        world: &'a World,
        clock: Clock,
        scratch: &'a mut Scratch,
        feet: Vec3,
    ) -> Motor<'a> {
        Motor::new(
            world,
            clock,
            scratch,
            self.filter,
            self.hull,
            self.footing,
            feet,
        )
    }
}
