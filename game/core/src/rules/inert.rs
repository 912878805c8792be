//! A body that takes no input: a dead one falls and lies, and a limp one goes where its ragdoll does.

use super::{locomotion::SLIDE_DECAY, sensing::note_triggers, tick::RawTick, Mode, Motion, Rules};
use crate::{
    math::Vec3,
    motor::Scratch,
    tolerance::SKIN,
    world::{Clock, World},
};

impl Rules {
    #[cold]
    pub(super) fn tick_inert(&self, tick: &mut RawTick) {
        let is_dead = tick.motion.mode == Mode::Dead;
        let mut start = tick.motor.feet;
        if tick.motion.is_limp() {
            tick.motor.feet += tick.motion.momentum * tick.dt;
            if !is_dead {
                note_triggers(tick, start);
            }
        } else {
            start = self.fall_dead(tick);
        }
        tick.motion.feet = tick.motor.feet;
        tick.motion.velocity = (tick.motor.feet - start) * tick.dt.recip();
        tick.outcome.collisions = Default::default();
    }

    /// Moves as a living body with no input does, and tells of none of it. Returns where it started.
    fn fall_dead(&self, tick: &mut RawTick) -> Vec3 {
        let Some(mut remains) = tick.motion.remains.take() else {
            // So that whoever hears of a death finds the body where it died.
            tick.motion.remains = Some(Box::new(Mode::Fall));
            return tick.motor.feet;
        };
        tick.motor.ignore_characters();
        // A crushed body lies where it is until the solid has passed, and is not squeezed out of it.
        if tick.motion.is_crushed && !tick.motor.fits(tick.motor.feet) {
            tick.motion.remains = Some(remains);
            return tick.motor.feet;
        }
        tick.motion.mode = *remains;
        let start = self.yield_to_world(tick);
        let (own_start, mode_before) = (tick.motor.feet, tick.motion.mode);
        tick.motor
            .begin_own_move(&mut tick.motion.last_move, tick.dt);
        tick.read_surface();
        tick.travel(Vec3::ZERO, &self.mover.arc(), SLIDE_DECAY);
        tick.keep_still(own_start, mode_before);
        tick.outcome.events.clear();
        *remains = std::mem::replace(&mut tick.motion.mode, Mode::Dead);
        tick.motion.remains = Some(remains);
        start
    }

    /// Where a limp body's feet belong: on the ground under its hips, or else where they would hang.
    pub fn feet_under(
        &self,
        hips: Vec3,
        motion: &Motion,
        (world, clock): (&World, Clock),
        scratch: &mut Scratch,
    ) -> Vec3 {
        let mut motor = self.motor_of(world, clock, scratch, motion);
        motor.ignore_characters();
        let legs = 0.6 * self.hull.height;
        let ground = motor.ray(motion.tilt.to_own(hips), Vec3::NEG_Y, legs);
        hips - motion.tilt.up() * ground.map_or(legs, |ground| ground.distance - SKIN)
    }
}
