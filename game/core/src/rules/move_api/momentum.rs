//! How a move takes the body's speed over from running and jumping, and hands it back.

use super::Tick;
use crate::{
    math::{horizontal, Spring, Vec2, Vec3},
    rules::Mover,
};

impl Tick<'_> {
    /// Its velocity over the last tick, relative to the ground, the belt or the hold that carries it.
    pub fn relative_velocity(&self) -> Vec3 {
        self.raw.motion.relative_velocity
    }

    /// The speed that the full stick gives it now, on the ground or in the air.
    pub fn stick_speed(&self) -> f64 {
        self.mover.stick_speed(self.is_grounded(), self.clips) * self.raw.speed_factor
    }

    /// A body with inertia leaves a move at that move's speed, as far as it could run so fast.
    #[inline]
    pub(super) fn run_on_at(&mut self, velocity: Vec3) {
        if let Mover::ThirdPerson(rules) = self.mover {
            if rules.inertia.is_some() {
                self.raw.motion.run_velocity =
                    horizontal(velocity).clamp_length_max(self.raw.top_speed);
            }
        }
    }

    /// Makes the body continue at `velocity` after the move ends, counting what the stick
    /// contributes. Call it last, or just before [`Self::jump`].
    pub fn keep_velocity(&mut self, velocity: Vec3) {
        let Some(velocity) = self.speed(velocity) else {
            return;
        };
        let stays_down = self.is_grounded() && velocity.y <= 0.0 && !self.wants_jump();
        let (level, wish) = (horizontal(velocity), self.raw.wish);
        let has_inertia = self.mover.acceleration(stays_down).is_some();
        let is_on_ice = stays_down && self.raw.slip_time > 0.0;
        let run = if has_inertia || is_on_ice || self.is_2d() {
            level
        } else {
            let speed = self.mover.stick_speed(stays_down, self.clips) * self.raw.speed_factor;
            let way = wish.direction.normalize_or_zero();
            way * level.dot(way).clamp(0.0, wish.strength * speed)
        };
        self.raw.motion.slip = is_on_ice.then_some(level);
        self.set_momentum(velocity - run);
        self.raw.motion.run = Spring::at(if self.is_2d() { run.x } else { wish.strength });
        self.run_on_at(run);
        if has_inertia {
            self.raw.motion.run_velocity = run;
        }
        self.has_kept_velocity = true;
    }

    /// The seconds for which the last press of jump is still remembered.
    pub fn jump_buffer_left(&self) -> f64 {
        self.raw.motion.jump.buffer_left(self.raw.grace)
    }

    /// Says, in [`every_tick`](super::Move::every_tick), that this move would answer a press of jump
    /// from a wall now. Then no air jump is spent on it, and the map tries one here.
    pub fn offer_jump(&mut self) {
        self.is_jump_offered = true;
        if !self.is_2d() {
            self.raw.motion.jump.note_wall(0.0);
        }
    }

    /// Whether a press of jump would make an ordinary jump from the ground or a wall, either now or
    /// within the jump buffer.
    pub fn is_jump_served(&mut self) -> bool {
        let has_wall_jump =
            matches!(self.mover, Mover::Platformer(rules) if rules.wall_jump != Vec2::ZERO);
        let is_by_wall = self
            .raw
            .motion
            .jump
            .wall(self.raw.grace, self.dt())
            .is_some();
        if self.has_footing() || self.is_jump_offered || has_wall_jump && is_by_wall {
            return true;
        }
        // It jumps in the tick after it has landed.
        let seconds = self.jump_buffer_left() - self.dt();
        if seconds <= 0.0 {
            return false;
        }
        let (rise, _) = self.raw.arc.advance(self.momentum().y, seconds, None);
        let ahead = (horizontal(self.velocity()) * seconds)
            .with_y(rise)
            .clamp_length_max(100.0);
        match self.sweep(ahead, ahead.length()) {
            Some(hit) if hit.is_walkable => true,
            Some(hit) => {
                has_wall_jump && self.is_pushing(-hit.normal)
                    || self
                        .sweep(Vec3::NEG_Y, -ahead.y)
                        .is_some_and(|ground| ground.is_walkable)
            }
            None => false,
        }
    }
}
