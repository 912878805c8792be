//! A platformer: runs, jumps, slides down walls and leaps from them.

use super::FootingFields;
use crate::{
    math::{Spring, Vec2, Vec3},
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

settings! {
    /// The fields of a `Player2D`.
    pub struct PlatformerSettings, listed by platformer_fields {
        /// Speed at full stick, in metres a second.
        move_speed: f32 = 6.0, from 0.0 to 1000.0 by 0.1;
        /// About how long a change of speed takes on the ground, in seconds. Zero is instant.
        acceleration_time_grounded: f32 = 0.1, from 0.0 to 10.0 by 0.01;
        /// About how long a change of speed takes in the air, in seconds. Zero is instant.
        acceleration_time_airborne: f32 = 0.2, from 0.0 to 10.0 by 0.01;
        /// The height of a jump with the button held, in metres.
        jump_height: f32 = 4.0, from 0.01 to 1000.0 by 0.1;
        /// How long a full jump rises, in seconds. With the height it sets gravity.
        time_to_jump_apex: f32 = 0.4, from 0.05 to 10.0 by 0.01;
        /// The height of the shortest tap, in metres.
        min_jump_height: f32 = 1.0, from 0.0 to 1000.0 by 0.1;
        /// How long after leaving a ledge a jump still works, in seconds. Zero turns it off.
        coyote_time: f32 = 0.1, from 0.0 to 2.0 by 0.01;
        /// How long before landing a press is remembered, in seconds. Zero turns it off.
        jump_buffer_time: f32 = 0.1, from 0.0 to 2.0 by 0.01;
        /// A head that clips a corner by less than this, in metres, is moved round it. Zero turns it
        /// off.
        corner_nudge: f32 = 0.2, from 0.0 to 2.0 by 0.01;
        /// The fastest fall while pushing into a wall, in metres a second.
        wall_slide_speed: f32 = 3.0, from 0.0 to 1000.0 by 0.1;
        /// The leap from a wall, in metres a second: away from it, and up. Zero turns it off.
        wall_jump_velocity: Vector2<f32> = Vector2::new(10.0, 18.0), from 0.0 to 1000.0 by 0.5;
        /// The fastest fall, in metres a second.
        max_fall_speed: f32 = 55.0, from 0.0 to 1000.0 by 1.0;
        /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
        push_force: f32 = 400.0, from 0.0 to 1000000.0 by 10.0;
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
    }
}

impl PlatformerSettings {
    #[inline]
    pub fn rules(&self) -> PlatformerRules {
        let time_to_apex = self.time_to_jump_apex();
        let speed = 2.0 * self.jump_height() / time_to_apex;
        let gravity = speed / time_to_apex;
        let tap_speed = JumpArc::speed_for_height(self.min_jump_height(), gravity);
        PlatformerRules {
            move_speed: self.move_speed(),
            ground_smoothing: self.acceleration_time_grounded(),
            air_smoothing: self.acceleration_time_airborne(),
            wall_slide_speed: self.wall_slide_speed(),
            wall_jump: self.wall_jump_velocity(),
            arc: JumpArc {
                speed,
                gravity,
                max_fall_speed: self.max_fall_speed(),
                release: Release::LimitsSpeedTo(tap_speed),
            },
            grace: Grace {
                coyote: self.coyote_time(),
                buffer: self.jump_buffer_time(),
            },
            rays: RayLayout::new(
                self.skin_width(),
                self.horizontal_ray_count(),
                self.vertical_ray_count(),
            ),
        }
    }

    #[inline]
    pub fn footing(&self) -> FootingFields {
        FootingFields::new(self.slope_limit(), self.step_height(), self.corner_nudge())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlatformerRules {
    pub move_speed: f64,
    pub ground_smoothing: f64,
    pub air_smoothing: f64,
    wall_slide_speed: f64,
    pub wall_jump: Vec2,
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
        if push != 0.0 && !tick.is_turned_by_move {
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
