//! A 2D box that goes where it is sent, with no gravity or feel.

use super::FootingFields;
use crate::{
    math::{from_engine, horizontal, Vec3},
    rules::{rays::RayLayout, tick::RawTick, Event, Mode},
};
use nalgebra::Vector2;

settings! {
    /// The fields of a `Controller2D`.
    pub struct DirectSettings, listed by direct_fields {
        /// How far inside the box its rays start, in metres.
        skin_width: f32 = 0.015, from 0.001 to 0.2 by 0.005;
        /// Rays that feel to each side. A wall must meet half of them to be slid down or jumped from.
        horizontal_ray_count: u32 = 4, from 2.0 to 64.0 by 1.0;
        /// Rays that feel above and below.
        vertical_ray_count: u32 = 4, from 2.0 to 64.0 by 1.0;
        /// Ground this steep or steeper, in degrees, cannot be stood on.
        slope_limit: f32 = 50.0, from 0.0 to 89.0 by 1.0;
        /// The highest lip that is walked over, in metres. Zero turns stepping off.
        step_height: f32 = 0.05, from 0.0 to 10.0 by 0.01;
        /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
        push_force: f32 = 400.0, from 0.0 to 1000000.0 by 10.0;
    }
}

impl DirectSettings {
    #[inline]
    pub fn rules(&self, travel: Vector2<f32>) -> DirectRules {
        DirectRules {
            travel: from_engine(travel.push(0.0)),
            rays: RayLayout::new(
                self.skin_width(),
                self.horizontal_ray_count(),
                self.vertical_ray_count(),
            ),
        }
    }

    #[inline]
    pub fn footing(&self) -> FootingFields {
        FootingFields::new(self.slope_limit(), self.step_height(), 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DirectRules {
    pub travel: Vec3,
    pub rays: RayLayout,
}

impl DirectRules {
    pub(in crate::rules) fn tick(&self, tick: &mut RawTick) {
        tick.effort = horizontal(self.travel) / tick.dt;
        let (start, mut rest) = (tick.motor.feet, self.travel);
        let mut ground = None;
        if let (Mode::Ground(before), true) = (tick.motion.mode, self.travel.y <= 0.0) {
            ground = tick
                .motor
                .walk(horizontal(self.travel) + tick.belt * tick.dt, before);
            rest.x = 0.0;
        }
        if ground.is_none() {
            let flight = tick.motor.fly(rest);
            ground = flight.ground;
            if flight.has_hit_ceiling && tick.motor.feet.y > start.y {
                tick.outcome.events.push(Event::HeadBumped);
            }
            if ground.is_some() && !tick.motion.mode.is_grounded() {
                let speed = (-self.travel.y / tick.dt) as f32;
                tick.outcome.events.push(Event::Landed { speed });
            }
        }
        tick.motion.mode = ground.map_or(Mode::Fall, Mode::Ground);
        tick.motion.momentum = Vec3::Y
            * if ground.is_some() {
                0.0
            } else {
                (tick.motor.feet.y - tick.motion.feet.y) / tick.dt
            };
        tick.motion.face(self.travel);
    }
}
