//! Third-person movement in 3D.

use super::FootingFields;
use crate::{
    math::{limited, Spring},
    rules::{
        jump::{Grace, JumpArc, Release},
        tick::RawTick,
        RootMotion,
    },
};

settings! {
    /// The fields of a `PlayerMovement`.
    pub struct ThirdPersonSettings, listed by third_person_fields {
        /// Speed on the ground at full stick, in metres a second, where there is no root motion.
        run_speed: f32 = 5.0, from 0.0 to 1000.0 by 0.1;
        /// The share of the speed that is left while the walk button is held.
        walk_factor: f32 = 0.5, from 0.0 to 1.0 by 0.05;
        /// About how long it takes to get going or to stop on the ground, in seconds. Zero is instant.
        input_smoothing: f32 = 0.05, from 0.0 to 10.0 by 0.01;
        /// How fast the model turns toward the stick, in degrees a second.
        rotation_speed: f32 = 720.0, from 0.0 to 100000.0 by 10.0;
        /// The walk and run clips set the speed on the ground, so that feet do not skate.
        root_motion: bool = true;
        /// The height of a jump with the button held, in metres.
        jump_height: f32 = 2.0, from 0.0 to 1000.0 by 0.1;
        /// Times the scene's gravity. More makes the same jump quicker.
        gravity_multiplier: f32 = 1.5, from 0.0 to 100.0 by 0.1;
        /// Times gravity while rising with the button up. One makes every jump a full one.
        jump_release_gravity: f32 = 2.0, from 1.0 to 100.0 by 0.1;
        /// The speed that the stick gives in the air, in metres a second.
        jump_horizontal_speed: f32 = 3.0, from 0.0 to 1000.0 by 0.1;
        /// In the air the stick gives the run's speed, in place of `jump_horizontal_speed`.
        jump_keeps_speed: bool = false;
        /// The body faces the way that the camera looks, and steps sideways and backward.
        strafe: bool = false;
        /// How long after a ledge, and before a landing, a jump works, in seconds. Zero turns it off.
        jump_grace_period: f32 = 0.2, from 0.0 to 2.0 by 0.01;
        /// Ground this steep or steeper, in degrees, cannot be walked up, stood on or jumped from.
        slope_limit: f32 = 45.0, from 0.0 to 89.0 by 1.0;
        /// The share of its speed that a slide or a shove loses each second on walkable ground.
        slide_decay: f32 = 3.0, from 0.0 to 1000.0 by 0.1;
        /// The highest step that is walked up or down, in metres. Zero turns stepping off.
        step_height: f32 = 0.3, from 0.0 to 10.0 by 0.01;
        /// The fastest fall, in metres a second.
        max_fall_speed: f32 = 55.0, from 0.0 to 1000.0 by 1.0;
        /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
        push_force: f32 = 400.0, from 0.0 to 1000000.0 by 10.0;
    }
}

impl ThirdPersonSettings {
    #[inline]
    pub fn rules(&self, scene_gravity: f32) -> ThirdPersonRules {
        let gravity = limited(-scene_gravity, 0.0, 1e3) * self.gravity_multiplier();
        let grace = self.jump_grace_period();
        ThirdPersonRules {
            run_speed: self.run_speed(),
            air_speed: self.jump_horizontal_speed(),
            walk_factor: self.walk_factor(),
            smoothing: self.input_smoothing(),
            turn_rate: self.rotation_speed().to_radians(),
            slide_decay: self.slide_decay(),
            has_root_motion: self.root_motion,
            jump_keeps_speed: self.jump_keeps_speed,
            strafes: self.strafe,
            arc: JumpArc {
                speed: JumpArc::speed_for_height(self.jump_height(), gravity),
                gravity,
                max_fall_speed: self.max_fall_speed(),
                release: Release::MultipliesGravity(self.jump_release_gravity()),
            },
            grace: Grace {
                coyote: grace,
                buffer: grace,
            },
        }
    }

    #[inline]
    pub fn footing(&self) -> FootingFields {
        FootingFields::new(self.slope_limit(), self.step_height(), 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThirdPersonRules {
    pub run_speed: f64,
    pub air_speed: f64,
    walk_factor: f64,
    pub smoothing: f64,
    pub turn_rate: f64,
    slide_decay: f64,
    has_root_motion: bool,
    jump_keeps_speed: bool,
    strafes: bool,
    pub arc: JumpArc,
    pub grace: Grace,
}

impl ThirdPersonRules {
    #[inline]
    pub(in crate::rules) fn tick(&self, tick: &mut RawTick, root_motion: Option<&RootMotion>) {
        if tick.wants_jump() && tick.has_footing() {
            tick.jump(self.arc.speed);
        }
        let (wish, dt) = (tick.wish, tick.dt);
        let magnitude = wish.strength * if wish.walk { self.walk_factor } else { 1.0 };
        if wish.strength > 0.0 {
            tick.motion.heading = wish.direction * wish.strength.recip();
        }
        if self.strafes {
            tick.turn_toward(wish.view, self.turn_rate);
        } else if wish.strength > 0.0 {
            tick.turn_toward(tick.motion.heading, self.turn_rate);
        }
        // A faster body gets further through its walk cycle, so that its feet do not skate.
        let scaled_dt = dt * tick.speed_factor;
        let motion = &mut *tick.motion;
        let distance = if motion.mode.is_grounded() {
            let mean_magnitude =
                (motion.run.follow(magnitude, self.smoothing, dt) / dt).clamp(0.0, 1.0);
            let (phase, by_speed) = (
                &mut motion.phase,
                mean_magnitude * self.run_speed * scaled_dt,
            );
            match root_motion {
                Some(clips) if self.has_root_motion && clips.run_speed().is_some() => clips
                    .advance(phase, mean_magnitude, scaled_dt)
                    .unwrap_or(by_speed),
                Some(clips) => {
                    clips.keep_pace(phase, mean_magnitude, by_speed, scaled_dt);
                    by_speed
                }
                None => by_speed,
            }
        } else {
            // It lands already running.
            motion.run = Spring::at(magnitude);
            magnitude * self.speed_in_air(root_motion) * scaled_dt
        };
        let arc = tick.arc;
        tick.travel(tick.motion.heading * distance, &arc, self.slide_decay);
    }

    #[inline]
    fn speed_in_air(&self, root_motion: Option<&RootMotion>) -> f64 {
        if !self.jump_keeps_speed {
            return self.air_speed;
        }
        let clips = root_motion.filter(|_| self.has_root_motion);
        clips
            .and_then(RootMotion::run_speed)
            .unwrap_or(self.run_speed)
    }
}
