//! Third-person movement in 3D.

use super::{inertia::Inertia, FootingFields};
use crate::{
    math::{horizontal, limited, Spring, Vec3},
    rules::{
        jump::{Grace, JumpArc, Release},
        tick::RawTick,
        Event, RootMotion,
    },
};
use nalgebra::Vector3;

settings! {
    /// The fields of a `PlayerMovement`.
    pub struct ThirdPersonSettings, listed by third_person_fields {
        /// Speed on the ground at full stick, in metres a second, where there is no root motion. On
        /// a slope, this is the horizontal speed.
        run_speed: f32 = 5.0, from 0.0 to 1000.0 by 0.1;
        /// The share of the speed that is left while the walk button is held, on the ground and in
        /// the air.
        walk_factor: f32 = 0.5, from 0.0 to 1.0 by 0.05;
        /// About how long it takes to get going or to stop on the ground, in seconds. Zero is instant.
        input_smoothing: f32 = 0.05, from 0.0 to 10.0 by 0.01;
        /// How quickly the velocity on the ground approaches what the stick asks for, in metres a
        /// second squared. It replaces `input_smoothing`. Zero turns it off.
        acceleration: f32 = 0.0, from 0.0 to 10000.0 by 1.0;
        /// How quickly it slows when the stick is released, and in a skid, in metres a second
        /// squared. Zero uses `acceleration`.
        braking: f32 = 0.0, from 0.0 to 10000.0 by 1.0;
        /// With `acceleration`, a run turns in a circle of this radius, in metres, and skids to turn
        /// back. Zero turns it off.
        turn_radius: f32 = 0.0, from 0.0 to 100.0 by 0.1;
        /// How quickly the velocity in the air approaches what the stick asks for, in metres a
        /// second squared. Releasing the stick then keeps the speed. Zero is instant.
        air_acceleration: f32 = 0.0, from 0.0 to 10000.0 by 1.0;
        /// With `air_acceleration`, the stick only adds speed, up to this many metres a second in
        /// its own direction, so that turning in the air gains speed. Zero turns it off.
        air_strafe_speed: f32 = 0.0, from 0.0 to 100.0 by 0.05;
        /// For 2.5D: the body stays in the upright plane through its start that has this normal.
        /// Zero leaves it free.
        plane_normal: Vector3<f32> = Vector3::zeros(), from -1000.0 to 1000.0 by 1.0;
        /// How fast the model turns toward the stick, in degrees a second.
        rotation_speed: f32 = 720.0, from 0.0 to 100000.0 by 10.0;
        /// The walk and run clips set the speed on the ground, so that feet do not skate.
        root_motion: bool = true;
        /// The height of a jump with the button held, in metres.
        jump_height: f32 = 2.0, from 0.0 to 1000.0 by 0.1;
        /// Multiplies the scene's gravity. More makes a jump of the same height quicker.
        gravity_multiplier: f32 = 1.5, from 0.0 to 100.0 by 0.1;
        /// Multiplies gravity while it rises with the button released. At 2, a tap jumps half as
        /// high. At 1, every jump is a full one.
        jump_release_gravity: f32 = 2.0, from 1.0 to 100.0 by 0.1;
        /// The speed that the stick gives in the air, in metres a second. Speed from a platform or
        /// an impulse is added to it.
        jump_horizontal_speed: f32 = 3.0, from 0.0 to 1000.0 by 0.1;
        /// In the air the stick gives the run's speed, in place of `jump_horizontal_speed`.
        jump_keeps_speed: bool = false;
        /// The body faces the way that the camera looks, and steps sideways and backward.
        strafe: bool = false;
        /// Coyote time and the jump buffer: how long after leaving a ledge, and how long before
        /// landing, a press of jump works, in seconds. Zero turns both off.
        jump_grace_period: f32 = 0.2, from 0.0 to 2.0 by 0.01;
        /// Ground this steep or steeper, in degrees, cannot be walked up, stood on or jumped from.
        slope_limit: f32 = 45.0, from 0.0 to 89.0 by 1.0;
        /// The share of its speed that a slide or a shove loses each second on walkable ground. The
        /// slide ends at 1 metre a second.
        slide_decay: f32 = 3.0, from 0.0 to 1000.0 by 0.1;
        /// The highest step that is walked up or down, in metres. Zero turns stepping off. There is
        /// no stepping in the air.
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
            inertia: self.inertia(),
            plane_normal: (self.plane_normal != Vector3::zeros())
                .then(|| horizontal(self.plane_normal()).try_normalize())
                .flatten(),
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
    fn inertia(&self) -> Option<Inertia> {
        let has_any = self.acceleration > 0.0 || self.braking > 0.0 || self.air_acceleration > 0.0;
        has_any.then(|| Inertia {
            acceleration: self.acceleration(),
            braking: if self.braking > 0.0 {
                self.braking()
            } else {
                self.acceleration()
            },
            turn_radius: self.turn_radius(),
            air_acceleration: self.air_acceleration(),
            air_strafe_speed: self.air_strafe_speed(),
        })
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
    pub walk_factor: f64,
    pub smoothing: f64,
    pub turn_rate: f64,
    slide_decay: f64,
    has_root_motion: bool,
    jump_keeps_speed: bool,
    pub strafes: bool,
    pub inertia: Option<Inertia>,
    pub plane_normal: Option<Vec3>,
    pub arc: JumpArc,
    pub grace: Grace,
}

impl ThirdPersonRules {
    #[inline(always)]
    pub(in crate::rules) fn tick(&self, tick: &mut RawTick, clips: Option<&RootMotion>) {
        if tick.wants_jump() && tick.has_footing() {
            tick.jump(self.arc.speed);
        }
        let (wish, heading_before) = (tick.wish, tick.motion.heading);
        let magnitude = wish.strength * if wish.walk { self.walk_factor } else { 1.0 };
        let heading = if wish.strength > 0.0 {
            horizontal(wish.heading)
        } else {
            horizontal(heading_before)
        };
        tick.motion.heading = heading;
        if let Some(inertia) = &self.inertia {
            return self.run_with(inertia, tick, magnitude, heading_before, clips);
        }
        self.turn(tick, heading);
        let (distance, arc) = (self.distance(tick, magnitude, clips), tick.arc);
        tick.travel(heading * distance, &arc, self.slide_decay);
    }

    #[inline(always)]
    fn turn(&self, tick: &mut RawTick, way: Vec3) {
        if tick.is_turned_by_move {
            return;
        }
        if self.strafes {
            tick.turn_toward(tick.wish.view, self.turn_rate);
        } else if tick.wish.strength > 0.0 {
            tick.turn_toward(way, self.turn_rate);
        }
    }

    /// How far a body with no inertia goes along its heading in this tick.
    #[inline(always)]
    fn distance(&self, tick: &mut RawTick, magnitude: f64, clips: Option<&RootMotion>) -> f64 {
        // A faster body gets further through its walk cycle, so that its feet do not skate.
        let (dt, scaled_dt) = (tick.dt, tick.dt * tick.speed_factor);
        let motion = &mut *tick.motion;
        if !motion.mode.is_grounded() {
            // It lands already running.
            motion.run = Spring::at(magnitude);
            return magnitude * self.stick_speed(false, clips) * scaled_dt;
        }
        let magnitude = (motion.run.follow(magnitude, self.smoothing, dt) / dt).clamp(0.0, 1.0);
        let (phase, by_speed) = (&mut motion.phase, magnitude * self.run_speed * scaled_dt);
        match clips {
            Some(clips) if self.has_root_motion && clips.run_speed().is_some() => clips
                .advance(phase, magnitude, scaled_dt)
                .unwrap_or(by_speed),
            Some(clips) => {
                clips.keep_pace(phase, magnitude, by_speed, scaled_dt);
                by_speed
            }
            None => by_speed,
        }
    }

    #[inline(never)]
    fn run_with(
        &self,
        inertia: &Inertia,
        tick: &mut RawTick,
        magnitude: f64,
        heading_before: Vec3,
        clips: Option<&RootMotion>,
    ) {
        let (dt, heading, is_grounded) =
            (tick.dt, tick.motion.heading, tick.motion.mode.is_grounded());
        let top = self.stick_speed(is_grounded, clips) * tick.speed_factor;
        let wanted = (magnitude > 0.0).then(|| heading * (magnitude * top));
        let mut velocity = tick.motion.run_velocity;
        if is_grounded
            && inertia.skids(velocity, wanted)
            && !inertia.skids(velocity, Some(heading_before))
        {
            tick.outcome.events.push(Event::Cue { name: "skid" });
        }
        let is_circling = is_grounded && inertia.circles(velocity, wanted);
        // Ice has an inertia of its own.
        let grips = !is_grounded || tick.slip_time == 0.0;
        let travel = match grips
            .then(|| inertia.advance(&mut velocity, wanted, is_grounded, dt))
            .flatten()
        {
            Some(travel) => {
                let share = (travel.length() / (top * dt).max(f64::EPSILON)).min(1.0);
                tick.motion.run = Spring::at(share);
                if let Some(clips) = clips.filter(|_| is_grounded) {
                    clips.keep_pace(&mut tick.motion.phase, share, travel.length(), dt);
                }
                travel
            }
            None => {
                velocity = heading * (self.distance(tick, magnitude, clips) / dt);
                velocity * dt
            }
        };
        self.turn(
            tick,
            if is_circling {
                velocity.normalize_or(heading)
            } else {
                heading
            },
        );
        let (start, momentum, arc) = (tick.motor.feet, tick.motion.momentum, tick.arc);
        tick.travel(travel, &arc, self.slide_decay);
        let is_blocked = (grips || tick.motion.slip.is_none())
            && tick.lose_speed_into_walls(&mut velocity, start);
        if is_grounded && grips {
            tick.stay_if_wedged(start);
        }
        if let Some(slip) = tick.motion.slip.filter(|_| !grips) {
            velocity = heading * slip.dot(heading).clamp(0.0, velocity.length());
        } else if is_blocked {
            // It leans on a crate as hard as a body with no inertia does.
            tick.effort += wanted.map_or(Vec3::ZERO, |wanted| wanted - travel / dt);
        }
        let has_landed = !is_grounded && tick.motion.mode.is_grounded() && !tick.motion.has_slid;
        if has_landed && inertia.acceleration > 0.0 {
            velocity += horizontal(momentum - tick.velocity_of_carrier());
        }
        tick.motion.run_velocity = velocity;
    }

    /// What the full stick asks for, in metres a second.
    #[inline]
    pub fn stick_speed(&self, is_grounded: bool, clips: Option<&RootMotion>) -> f64 {
        if !is_grounded && !self.jump_keeps_speed {
            return self.air_speed;
        }
        clips
            .filter(|_| self.has_root_motion)
            .and_then(RootMotion::run_speed)
            .unwrap_or(self.run_speed)
    }
}
