//! What a move may do.

use super::Tick;
use crate::{
    geometry::Hull,
    math::{horizontal, Vec3},
    motor::{Ground, Motor},
    rules::{surfaces::bounce_of, Event, Mode},
    tolerance::FASTEST_MOVE,
};

/// The most that speed or gravity is multiplied by.
const LARGEST_FACTOR: f64 = 100.0;
/// In metres a second squared: over any that a script's fields give.
const STRONGEST_GRAVITY: f64 = 1e6;
/// Up is fixed for a tick, so a walk goes no further round a planet in one: the cosine of 30 degrees.
const FURTHEST_ROUND: f64 = 0.866;

impl Tick<'_> {
    pub(super) fn speed(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.checked_move(velocity, FASTEST_MOVE)
    }

    /// A velocity or a travel, in the plane that the body is locked to.
    pub(super) fn checked_move(&mut self, vector: Vec3, most: f64) -> Option<Vec3> {
        let vector = self.checked(vector, most, "gave a speed over 1,000 m/s, or not a number")?;
        let lock = self.raw.motor.plane_normal;
        Some(lock.map_or(vector, |normal| vector.reject_from_normalized(normal)))
    }

    fn factor(&mut self, factor: f64) -> f64 {
        let checked = self.checked(
            Vec3::X * factor,
            LARGEST_FACTOR,
            "gave a factor over 100, or not a number",
        );
        checked.map_or(1.0, |factor| factor.x.max(0.0))
    }

    /// Goes through the air, or water, at `velocity` for this tick, with no gravity. The body slides
    /// along what it meets, and lands on ground. The upward part becomes its momentum.
    pub fn fly(&mut self, velocity: Vec3) {
        let Some(velocity) = self.speed(velocity) else {
            return;
        };
        self.run_on_at(velocity);
        let raw = &mut self.raw;
        let was_grounded = raw.motion.mode.is_grounded();
        raw.effort = horizontal(velocity);
        let flight = raw.motor.fly(velocity * raw.dt);
        raw.motor.overlook_slight_sinking();
        let is_stopped = flight.ground.is_some() || flight.has_hit_ceiling;
        raw.motion.momentum = Vec3::Y * if is_stopped { 0.0 } else { velocity.y };
        if velocity.y > 0.0 {
            raw.motion.jump.forget_footing();
        }
        if flight.ground.is_some() && !was_grounded {
            raw.outcome.events.push(Event::Landed {
                speed: velocity.y.abs() as f32,
            });
        }
        self.stand_on(flight.ground);
    }

    /// Goes at the horizontal part of `velocity` for this tick: over the ground, with its slopes and
    /// stairs, or else level through the air. However fast it goes, it does not skip a spring.
    pub fn walk(&mut self, velocity: Vec3) {
        let Some(velocity) = self.speed(velocity).map(horizontal) else {
            return;
        };
        self.run_on_at(velocity);
        let raw = &mut self.raw;
        let Mode::Ground(ground) = raw.motion.mode else {
            return self.fly(velocity);
        };
        (raw.effort, raw.motion.momentum) = (velocity, Vec3::ZERO);
        let is_in_field = raw.motion.is_in_field;
        let has_arrived = |motor: &Motor, ground: &Ground| {
            bounce_of(motor.world, ground).is_some()
                || is_in_field && motor.up_of_field().is_some_and(|up| up.y < FURTHEST_ROUND)
        };
        let ground = raw
            .motor
            .walk_until((velocity + raw.belt) * raw.dt, ground, &has_arrived);
        self.stand_on(ground);
    }

    fn stand_on(&mut self, ground: Option<Ground>) {
        self.raw.motion.mode = ground.map_or(Mode::Fall, Mode::Ground);
        self.raw.motion.has_slid = false;
    }

    /// Jumps, at an upward speed. A move that has the body then returns
    /// [`Flow::HandBack`](super::Flow::HandBack).
    pub fn jump(&mut self, speed: f64) {
        if let Some(velocity) = self.speed(Vec3::Y * speed) {
            self.raw.jump(velocity.y);
        }
    }

    /// Sets the speed that the body goes on with once no move has it. The stick's is added to that.
    pub fn set_momentum(&mut self, velocity: Vec3) {
        let Some(velocity) = self.speed(velocity) else {
            return;
        };
        if self.raw.motion.taken_by() == Some(self.asking) && horizontal(velocity) != Vec3::ZERO {
            self.raw.motion.run_velocity = Vec3::ZERO;
        }
        if self.is_grounded() && velocity.y > 0.0 {
            self.raw.take_off();
            self.raw.motion.jump.forget_footing();
        }
        self.raw.motion.momentum = if self.is_grounded() {
            horizontal(velocity)
        } else {
            velocity
        };
    }

    /// Turns toward a direction, as fast as the character turns when it runs. Running does not turn
    /// it back in this tick.
    pub fn turn_toward(&mut self, direction: Vec3) {
        let Some(direction) = self.place(direction) else {
            return;
        };
        self.raw.is_turned_by_move |= horizontal(direction) != Vec3::ZERO;
        if self.is_2d() {
            self.raw.motion.face(direction);
        } else {
            self.raw.turn_toward(
                horizontal(direction).normalize_or_zero(),
                self.raw.turn_rate,
            );
        }
    }

    /// Multiplies the speed of running, and of steering in the air, for this tick.
    pub fn scale_speed(&mut self, factor: f64) {
        self.raw.speed_factor = (self.raw.speed_factor * self.factor(factor)).min(LARGEST_FACTOR);
    }

    /// Multiplies gravity for this tick.
    pub fn scale_gravity(&mut self, factor: f64) {
        self.raw.arc.gravity = (self.raw.arc.gravity * self.factor(factor)).min(STRONGEST_GRAVITY);
    }

    /// Makes the body this high, with its feet where they are, or returns false if there is no room.
    /// It is never taller than its collider, or a capsule lower than it is wide. Once the move has
    /// ended, it stands up as soon as it can.
    pub fn set_height(&mut self, height: f64) -> bool {
        let Some(height) = self.place(Vec3::Y * height) else {
            return false;
        };
        let (motor, motion) = (&mut self.raw.motor, &mut *self.raw.motion);
        let (before, hull) = (motor.hull, self.standing.lowered_to(height.y));
        let grows = hull.height > before.height;
        if grows && (motion.is_crushed || motion.resized_at.is_some()) || !motor.try_hull(hull) {
            return false;
        }
        if grows {
            motion.clear_at = None;
        }
        motion.moves.lowered = (hull != self.standing).then_some((self.asking, hull.height));
        true
    }

    /// Tells the state machine at what share of its full speed the move goes, from -1 to 1, for
    /// this tick. That is its `Pace`, and `isMoving` is true unless it is zero.
    pub fn show_pace(&mut self, share: f64) {
        self.raw.motion.climb_rate = if share.is_nan() {
            0.0
        } else {
            share.clamp(-1.0, 1.0)
        };
    }

    /// Sends the character's scripts a `Cue` event, for a sound or an effect.
    pub fn cue(&mut self, name: &'static str) {
        self.raw.outcome.events.push(Event::Cue { name });
    }
}

impl Hull {
    /// As near to `height` as it can be made.
    #[inline]
    pub(in crate::rules) fn lowered_to(self, height: f64) -> Self {
        let least = self.radius * if self.is_2d { 0.5 } else { 2.0 };
        Self {
            height: height.max(least).min(self.height),
            ..self
        }
    }
}
