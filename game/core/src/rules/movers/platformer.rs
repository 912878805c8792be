//! A platformer: runs, jumps, slides down walls and leaps from them.

use super::FootingFields;
use crate::{
    math::{limited, Spring, Vec2, Vec3},
    rules::{
        jump::{Grace, JumpArc, Release},
        locomotion::SLIDE_DECAY,
        rays::RayLayout,
        state::TouchedSurface,
        tick::RawTick,
        Mode,
    },
    tolerance::{FIRM_PUSH, HEAD_ON, POINTING},
};
use nalgebra::Vector2;
use serde::Deserialize;

/// The fields of a `Player2D`, which describes each.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub struct PlatformerSettings {
    pub move_speed: f32,
    pub acceleration_time_grounded: f32,
    pub acceleration_time_airborne: f32,
    pub jump_height: f32,
    pub time_to_jump_apex: f32,
    pub min_jump_height: f32,
    pub coyote_time: f32,
    pub jump_buffer_time: f32,
    pub corner_nudge: f32,
    pub wall_slide_speed: f32,
    pub wall_jump_velocity: Vector2<f32>,
    pub max_fall_speed: f32,
    pub push_force: f32,
    pub skin_width: f32,
    pub horizontal_ray_count: u32,
    pub vertical_ray_count: u32,
    pub slope_limit: f32,
    pub step_height: f32,
}

impl Default for PlatformerSettings {
    fn default() -> Self {
        Self {
            move_speed: 6.0,
            acceleration_time_grounded: 0.1,
            acceleration_time_airborne: 0.2,
            jump_height: 4.0,
            time_to_jump_apex: 0.4,
            min_jump_height: 1.0,
            coyote_time: 0.1,
            jump_buffer_time: 0.1,
            corner_nudge: 0.2,
            wall_slide_speed: 3.0,
            wall_jump_velocity: Vector2::new(10.0, 18.0),
            max_fall_speed: 55.0,
            push_force: 400.0,
            skin_width: 0.015,
            horizontal_ray_count: 4,
            vertical_ray_count: 4,
            slope_limit: 50.0,
            step_height: 0.05,
        }
    }
}

impl PlatformerSettings {
    #[inline]
    pub fn rules(&self) -> PlatformerRules {
        let time_to_apex = limited(self.time_to_jump_apex, 0.05, 10.0);
        let speed = 2.0 * limited(self.jump_height, 0.01, 1e3) / time_to_apex;
        let gravity = speed / time_to_apex;
        let tap_speed = JumpArc::speed_for_height(limited(self.min_jump_height, 0.0, 1e3), gravity);
        PlatformerRules {
            move_speed: limited(self.move_speed, 0.0, 1e3),
            ground_smoothing: limited(self.acceleration_time_grounded, 0.0, 10.0),
            air_smoothing: limited(self.acceleration_time_airborne, 0.0, 10.0),
            wall_slide_speed: limited(self.wall_slide_speed, 0.0, 1e3),
            wall_jump: Vec2::new(
                limited(self.wall_jump_velocity.x, 0.0, 1e3),
                limited(self.wall_jump_velocity.y, 0.0, 1e3),
            ),
            arc: JumpArc {
                speed,
                gravity,
                max_fall_speed: limited(self.max_fall_speed, 0.0, 1e3),
                release: Release::LimitsSpeedTo(tap_speed),
            },
            grace: Grace {
                coyote: limited(self.coyote_time, 0.0, 2.0),
                buffer: limited(self.jump_buffer_time, 0.0, 2.0),
            },
            rays: RayLayout::new(
                self.skin_width,
                self.horizontal_ray_count,
                self.vertical_ray_count,
            ),
        }
    }

    #[inline]
    pub fn footing(&self) -> FootingFields {
        FootingFields::new(self.slope_limit, self.step_height, self.corner_nudge)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PlatformerRules {
    pub move_speed: f64,
    pub ground_smoothing: f64,
    pub air_smoothing: f64,
    wall_slide_speed: f64,
    wall_jump: Vec2,
    pub arc: JumpArc,
    pub grace: Grace,
    pub rays: RayLayout,
}

impl PlatformerRules {
    pub(in crate::rules) fn tick(&self, tick: &mut RawTick) {
        if tick.wants_jump() {
            self.try_jump(tick);
        }
        let push = tick.wish.stick.x;
        if push != 0.0 {
            tick.motion.facing = Vec3::X * push.signum();
        }
        let smoothing = if tick.motion.mode.is_grounded() {
            self.ground_smoothing
        } else {
            self.air_smoothing
        };
        let distance = tick.motion.run.follow(
            push * self.move_speed * tick.speed_factor,
            smoothing,
            tick.dt,
        );
        let mut arc = tick.arc;
        if matches!(tick.motion.mode, Mode::WallSlide(_)) {
            arc.max_fall_speed = arc.max_fall_speed.min(self.wall_slide_speed);
        }
        tick.travel(Vec3::X * distance, &arc, SLIDE_DECAY);
        tick.advance_walk_cycle(distance);
        self.meet_wall(tick);
    }

    fn try_jump(&self, tick: &mut RawTick) {
        if tick.motion.mode.is_grounded()
            && tick.wish.stick.y < -POINTING
            && tick.motor.drop_through()
        {
            tick.take_off();
            tick.motion.jump.spend();
        } else if tick.has_footing() {
            tick.jump(self.arc.speed);
        } else if let Some(side) = tick
            .motion
            .jump
            .wall(self.grace, tick.dt)
            .filter(|_| self.wall_jump != Vec2::ZERO)
        {
            tick.jump(self.wall_jump.y);
            tick.motion.run = Spring::at(-side * self.wall_jump.x);
            tick.motion.facing = Vec3::X * -side;
        }
    }

    fn meet_wall(&self, tick: &mut RawTick) {
        let side = tick.motion.run.value.signum();
        let is_blocked = tick
            .motor
            .touching()
            .any(|contact| contact.normal.x * side < -HEAD_ON);
        let is_pushing = tick.wish.stick.x * side > 0.0;
        // Speed is kept while the stick still pushes, so that clearing the wall's top loses none.
        if is_blocked && !is_pushing {
            tick.motion.run = Spring::default();
        }
        let is_off_ground =
            tick.motion.mode.is_airborne() || matches!(tick.motion.mode, Mode::WallSlide(_));
        let is_on_wall = is_blocked && is_off_ground && tick.wish.stick.x * side > FIRM_PUSH;
        match is_on_wall
            .then(|| self.rays.wall(&mut tick.motor, side))
            .flatten()
        {
            Some(hit) => {
                tick.motion.jump.note_wall(side);
                if tick.motion.momentum.y <= 0.0 {
                    tick.motion.momentum.x = 0.0;
                    tick.motion.mode = Mode::WallSlide(TouchedSurface {
                        collider: tick.motor.collider_of(hit.part),
                        normal: hit.normal,
                    });
                }
            }
            None if matches!(tick.motion.mode, Mode::WallSlide(_)) => tick.let_go(),
            None => {}
        }
    }
}
