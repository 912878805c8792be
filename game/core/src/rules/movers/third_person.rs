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
use serde::Deserialize;

/// The fields of a `PlayerMovement`, which describes each.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub struct ThirdPersonSettings {
    pub run_speed: f32,
    pub walk_factor: f32,
    pub input_smoothing: f32,
    pub rotation_speed: f32,
    pub root_motion: bool,
    pub jump_height: f32,
    pub gravity_multiplier: f32,
    pub jump_release_gravity: f32,
    pub jump_horizontal_speed: f32,
    pub jump_keeps_speed: bool,
    pub strafe: bool,
    pub jump_grace_period: f32,
    pub slope_limit: f32,
    pub slide_decay: f32,
    pub step_height: f32,
    pub max_fall_speed: f32,
    pub push_force: f32,
}

impl Default for ThirdPersonSettings {
    fn default() -> Self {
        Self {
            run_speed: 5.0,
            walk_factor: 0.5,
            input_smoothing: 0.05,
            rotation_speed: 720.0,
            root_motion: true,
            jump_height: 2.0,
            gravity_multiplier: 1.5,
            jump_release_gravity: 2.0,
            jump_horizontal_speed: 3.0,
            jump_keeps_speed: false,
            strafe: false,
            jump_grace_period: 0.2,
            slope_limit: 45.0,
            slide_decay: 3.0,
            step_height: 0.3,
            max_fall_speed: 55.0,
            push_force: 400.0,
        }
    }
}

impl ThirdPersonSettings {
    #[inline]
    pub fn rules(&self, scene_gravity: f32) -> ThirdPersonRules {
        let gravity =
            limited(-scene_gravity, 0.0, 1e3) * limited(self.gravity_multiplier, 0.0, 100.0);
        let grace = limited(self.jump_grace_period, 0.0, 2.0);
        ThirdPersonRules {
            run_speed: limited(self.run_speed, 0.0, 1e3),
            air_speed: limited(self.jump_horizontal_speed, 0.0, 1e3),
            walk_factor: limited(self.walk_factor, 0.0, 1.0),
            smoothing: limited(self.input_smoothing, 0.0, 10.0),
            turn_rate: limited(self.rotation_speed, 0.0, 1e5).to_radians(),
            slide_decay: limited(self.slide_decay, 0.0, 1e3),
            has_root_motion: self.root_motion,
            jump_keeps_speed: self.jump_keeps_speed,
            strafes: self.strafe,
            arc: JumpArc {
                speed: JumpArc::speed_for_height(limited(self.jump_height, 0.0, 1e3), gravity),
                gravity,
                max_fall_speed: limited(self.max_fall_speed, 0.0, 1e3),
                release: Release::MultipliesGravity(limited(self.jump_release_gravity, 1.0, 100.0)),
            },
            grace: Grace {
                coyote: grace,
                buffer: grace,
            },
        }
    }

    #[inline]
    pub fn footing(&self) -> FootingFields {
        FootingFields::new(self.slope_limit, self.step_height, 0.0)
    }
}

#[derive(Clone, Copy, Debug)]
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
