//! An endless runner, which keeps up with a home point.

use super::FootingFields;
use crate::{
    math::{Spring, Vec3},
    rules::{
        jump::{Grace, JumpArc, Release},
        locomotion::SLIDE_DECAY,
        tick::RawTick,
        Home,
    },
    tolerance::ROUNDING_32,
};

settings! {
    /// The fields of a `RunnerJump`.
    pub struct RunnerSettings, listed by runner_fields {
        /// The speed of the home point, in metres a second.
        run_speed: f32 = 8.0, from 0.0 to 1000.0 by 0.1;
        /// The upward speed that each jump sets, in metres a second.
        jump_speed: f32 = 12.0, from 0.0 to 1000.0 by 0.1;
        /// Its gravity, in metres a second squared. A jump is `jump_speed² / (2 gravity)` high.
        gravity: f32 = 36.0, from 0.0 to 10000.0 by 0.5;
        /// Jumps before it must land. The first is lost by running off a ledge.
        max_jumps: u32 = 2, from 0.0 to 100.0 by 1.0;
        /// How much faster than home it runs to get back there, in metres a second.
        recover_speed: f32 = 2.0, from 0.0 to 1000.0 by 0.1;
        /// This far behind home, in metres, the run is over.
        max_lag: f32 = 6.0, from 0.0 to 10000.0 by 0.1;
        /// This far below the start, in metres, the run is over.
        fall_limit: f32 = 10.0, from 0.0 to 10000.0 by 0.5;
        /// How long after leaving a ledge a jump still works, in seconds. Zero turns it off.
        coyote_time: f32 = 0.1, from 0.0 to 2.0 by 0.01;
        /// How long before landing a press is remembered, in seconds. Zero turns it off.
        jump_buffer_time: f32 = 0.1, from 0.0 to 2.0 by 0.01;
        /// The fastest fall, in metres a second.
        max_fall_speed: f32 = 55.0, from 0.0 to 1000.0 by 1.0;
        /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
        push_force: f32 = 400.0, from 0.0 to 1000000.0 by 10.0;
        /// Ground this steep or steeper, in degrees, cannot be stood on.
        slope_limit: f32 = 50.0, from 0.0 to 89.0 by 1.0;
        /// The highest lip that is walked over, in metres. Zero turns stepping off.
        step_height: f32 = 0.05, from 0.0 to 10.0 by 0.01;
    }
}

impl RunnerSettings {
    #[inline]
    pub fn rules(&self) -> RunnerRules {
        RunnerRules {
            run_speed: self.run_speed(),
            recover_speed: self.recover_speed(),
            max_lag: self.max_lag(),
            fall_limit: self.fall_limit(),
            max_jumps: self.max_jumps(),
            arc: JumpArc {
                speed: self.jump_speed(),
                gravity: self.gravity(),
                max_fall_speed: self.max_fall_speed(),
                release: Release::Nothing,
            },
            grace: Grace {
                coyote: self.coyote_time(),
                buffer: self.jump_buffer_time(),
            },
        }
    }

    #[inline]
    pub fn footing(&self) -> FootingFields {
        FootingFields::new(self.slope_limit(), self.step_height(), 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
