//! An endless runner, which keeps up with a home point.

use super::FootingFields;
use crate::{
    math::{limited, Spring, Vec3},
    rules::{
        jump::{Grace, JumpArc, Release},
        locomotion::SLIDE_DECAY,
        tick::RawTick,
        Home,
    },
    tolerance::ROUNDING_32,
};
use serde::Deserialize;

/// The fields of a `RunnerJump`, which describes each.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub struct RunnerSettings {
    pub run_speed: f32,
    pub jump_speed: f32,
    pub gravity: f32,
    pub max_jumps: u32,
    pub recover_speed: f32,
    pub max_lag: f32,
    pub fall_limit: f32,
    pub coyote_time: f32,
    pub jump_buffer_time: f32,
    pub max_fall_speed: f32,
    pub push_force: f32,
    pub slope_limit: f32,
    pub step_height: f32,
}

impl Default for RunnerSettings {
    fn default() -> Self {
        Self {
            run_speed: 8.0,
            jump_speed: 12.0,
            gravity: 36.0,
            max_jumps: 2,
            recover_speed: 2.0,
            max_lag: 6.0,
            fall_limit: 10.0,
            coyote_time: 0.1,
            jump_buffer_time: 0.1,
            max_fall_speed: 55.0,
            push_force: 400.0,
            slope_limit: 50.0,
            step_height: 0.05,
        }
    }
}

impl RunnerSettings {
    #[inline]
    pub fn rules(&self) -> RunnerRules {
        RunnerRules {
            run_speed: limited(self.run_speed, 0.0, 1e3),
            recover_speed: limited(self.recover_speed, 0.0, 1e3),
            max_lag: limited(self.max_lag, 0.0, 1e4),
            fall_limit: limited(self.fall_limit, 0.0, 1e4),
            max_jumps: (self.max_jumps).min(100),
            arc: JumpArc {
                speed: limited(self.jump_speed, 0.0, 1e3),
                gravity: limited(self.gravity, 0.0, 1e4),
                max_fall_speed: limited(self.max_fall_speed, 0.0, 1e3),
                release: Release::Nothing,
            },
            grace: Grace {
                coyote: limited(self.coyote_time, 0.0, 2.0),
                buffer: limited(self.jump_buffer_time, 0.0, 2.0),
            },
        }
    }

    #[inline]
    pub fn footing(&self) -> FootingFields {
        FootingFields::new(self.slope_limit, self.step_height, 0.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RunnerRules {
    pub run_speed: f64,
    pub recover_speed: f64,
    pub max_lag: f64,
    pub fall_limit: f64,
    pub max_jumps: u32,
    pub arc: JumpArc,
    pub grace: Grace,
}

impl RunnerRules {
    pub(in crate::rules) fn tick(&self, tick: &mut RawTick) {
        let is_in_air = tick.motion.mode.is_airborne() && !tick.has_footing();
        let jumps_used = tick.motion.jump.count.max(is_in_air.into());
        if tick.wants_jump() && (is_in_air || tick.has_footing()) && jumps_used < self.max_jumps {
            tick.motion.jump.count = jumps_used;
            tick.jump(self.arc.speed);
        }

        let (way, dt) = (tick.motion.heading.x.signum(), tick.dt);
        tick.motion.home.x += way * self.run_speed * dt;
        let Home {
            x: home,
            start_height,
        } = tick.motion.home;
        let drift = tick.motion.momentum.x * dt - tick.double_counted.x;
        let behind = (home - tick.motor.feet.x - drift) * way;
        let distance = behind.clamp(
            (self.run_speed - self.recover_speed).max(0.0) * dt,
            (self.run_speed + self.recover_speed) * dt,
        );
        tick.motion.run = Spring::at(way * distance / dt);
        tick.travel(Vec3::X * (way * distance), &self.arc, SLIDE_DECAY);
        tick.advance_walk_cycle(distance);

        let feet = tick.motor.feet;
        if (home - feet.x) * way > self.max_lag + ROUNDING_32
            || start_height - feet.y > self.fall_limit
        {
            tick.die();
        }
    }
}
