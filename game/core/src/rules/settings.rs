//! A character's settings, as the rules read them.

use super::{LadderRules, Motion, Mover, Moves, RootMotion, WallRules};
use crate::{
    geometry::Hull,
    math::Vec3,
    motor::{Footing, Motor, Scratch},
    tilt::Tilt,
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
    /// The unit vector that is up where no gravity field holds the body.
    pub up: Vec3,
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

    /// A motor in a body's own frame.
    pub fn motor_of<'a>(
        &self,
        world: &'a World,
        clock: Clock,
        scratch: &'a mut Scratch,
        motion: &Motion,
    ) -> Motor<'a> {
        let mut motor = self.motor(world, clock, scratch, motion.tilt.to_own(motion.feet));
        motor.tilt = motion.tilt;
        motor
    }

    /// A motor in the frame of a body that is put at a place in the world.
    pub fn motor_at<'a>(
        &self,
        world: &'a World,
        clock: Clock,
        scratch: &'a mut Scratch,
        place: Vec3,
    ) -> Motor<'a> {
        let tilt = self.tilt_at(world, clock, place);
        let mut motor = self.motor(world, clock, scratch, tilt.to_own(place));
        motor.tilt = tilt;
        motor
    }

    pub fn tilt_at(&self, world: &World, clock: Clock, place: Vec3) -> Tilt {
        world.tilt_at(place, self.up, &self.filter, clock.now)
    }

    /// What a limit to falling is held against. A body in a gravity field is not falling out of the level.
    #[inline]
    pub fn height_of(&self, motion: &Motion) -> f64 {
        if motion.is_in_field {
            f64::MAX
        } else {
            motion.feet.dot(self.up)
        }
    }

    /// A motor in the world's frame.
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
