//! A character's settings, as the rules read them.

use super::{LadderRules, Mover, RootMotion, WallRules};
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
    pub wall: Option<WallRules>,
    pub ladder: Option<LadderRules>,
    pub root_motion: Option<Arc<RootMotion>>,
    /// In newtons, as it was typed.
    pub push_force: f32,
}

impl Rules {
    #[inline]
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
