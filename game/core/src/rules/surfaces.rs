//! What ice, conveyors and springs do to a body that stands on them.

use super::{tick::RawTick, Event, Mode};
use crate::{
    math::{horizontal, Vec3},
    motor::{Ground, LastMove},
    portable::exp,
    tolerance::SPEED_AT_REST,
    world::World,
};

/// None for ground that is no spring.
#[inline]
pub(super) fn bounce_of(world: &World, ground: &Ground) -> Option<f64> {
    let (surface, _) = world.surface_of(ground.collider)?;
    (surface.bounce > 0.0).then_some(surface.bounce)
}

impl RawTick<'_> {
    /// Takes in the ground that the body begins its own move on.
    #[inline(always)]
    pub(super) fn read_surface(&mut self) {
        let world = self.motor.world;
        if let Mode::Ground(ground) = self.motion.mode {
            if let Some((surface, solid)) = world.surface_of(ground.collider) {
                let rotation = self.motor.pose_of(solid).rotation;
                self.belt = horizontal(rotation * surface.conveyor);
                if self.motor.hull.is_2d {
                    self.belt.z = 0.0;
                }
                self.slip_time = surface.slip_time;
            }
        }
        if self.slip_time == 0.0 {
            self.motion.slip = None;
        }
    }

    /// Of the surface that carries the body now, under its feet: a belt's included.
    pub(super) fn velocity_of_carrier(&self) -> Vec3 {
        let (world, carrier) = (self.motor.world, self.motion.mode.carrier());
        let Some(solid) = carrier.and_then(|collider| world.get(collider)) else {
            return Vec3::ZERO;
        };
        let surface = world
            .surface_of(solid.collider)
            .filter(|_| self.motion.mode.is_grounded());
        let belt = surface.map_or(Vec3::ZERO, |(surface, _)| {
            self.motor.pose_of(solid).rotation * surface.conveyor
        });
        self.motor.carry_of(solid, self.motor.feet) / self.dt + horizontal(belt)
    }

    /// The speed at which the spring that the body stands on will throw it.
    #[inline]
    pub(super) fn spring_underfoot(&self) -> Option<f64> {
        match &self.motion.mode {
            Mode::Ground(ground) => bounce_of(self.motor.world, ground),
            _ => None,
        }
    }

    /// A spring throws a body that stands on it. That is no jump, so no button changes it.
    #[inline]
    pub(super) fn bounce(&mut self) {
        if let Some(speed) = self.spring_underfoot() {
            self.motion.momentum.y = speed;
            self.take_off();
            self.motion.jump.forget_footing();
            (self.motion.has_slid, self.motion.last_move) = (false, LastMove::default());
            self.outcome.events.push(Event::Bounced);
        }
    }

    /// The travel over ice of a body that asks for `own`, exactly, so that the tick rate does not change it.
    pub(super) fn slip(&mut self, own: Vec3) -> Vec3 {
        let arriving = || {
            let velocity = horizontal(self.motion.velocity - self.carry / self.dt) - self.belt;
            // Being got out of a solid is no speed to keep.
            velocity.clamp_length_max(2.0 * self.top_speed * self.speed_factor)
        };
        let momentum = horizontal(self.motion.momentum);
        let velocity = match self.motion.slip {
            Some(slip) => slip + momentum,
            None if momentum != Vec3::ZERO => momentum + own / self.dt,
            None => arriving(),
        };
        (self.motion.momentum, self.motion.has_slid) = (Vec3::ZERO, false);
        let wanted = own / self.dt;
        let mut excess = velocity - wanted;
        if wanted == Vec3::ZERO && excess.length() < SPEED_AT_REST {
            excess = Vec3::ZERO;
        }
        let kept = exp(-self.dt / self.slip_time);
        self.motion.slip = Some(wanted + excess * kept);
        own + excess * (self.slip_time * (1.0 - kept))
    }

    /// A body that has been stopped or turned on its way from `start` keeps only the speed that it made.
    pub(super) fn stop_slip_against_walls(&mut self, start: Vec3) {
        let made = horizontal(self.motor.feet - start) / self.dt;
        let footing = self.motor.footing;
        let mut blockers = self.motor.blockers().iter();
        if blockers.any(|blocker| !footing.is_walkable(blocker.normal)) {
            self.motion.slip = self
                .motion
                .slip
                .map(|slip| (made - self.belt).clamp_length_max(slip.length()));
        }
    }

    /// A body that leaves the ground keeps a belt's speed, and what of its slip the stick will not give it.
    #[inline]
    pub(super) fn keep_speed_of_surface(&mut self) {
        self.motion.momentum += self.belt;
        if let Some(slip) = self.motion.slip.take() {
            let way = self.wish.direction.normalize_or_zero();
            let steered = self.wish.strength * self.top_speed * self.speed_factor;
            self.motion.momentum += slip - way * slip.dot(way).clamp(0.0, steered);
        }
    }
}
