//! A run that takes time to start, to stop and to turn. Velocities are horizontal, and relative to
//! what carries the body.

use crate::{
    math::{horizontal, turn_between, Vec3},
    portable::turn_about,
    rules::tick::RawTick,
    tolerance::{CEILING, SLOP, SPEED_AT_REST, TOUCH},
};

/// Under this speed, in metres a second, a body turns on the spot.
const SLOWEST_CIRCLE: f64 = 1.0;
/// A stick that is further than this from the run starts a skid: the cosine of 120 degrees.
const SKID: f64 = -0.5;
/// Strafing gains no more from this speed on, in metres a second.
const FASTEST_STRAFE: f64 = 100.0;

/// The fields of a `PlayerMovement` of these names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inertia {
    pub acceleration: f64,
    pub braking: f64,
    pub turn_radius: f64,
    pub air_acceleration: f64,
    pub air_strafe_speed: f64,
}

impl Inertia {
    /// Moves `velocity` on by a tick, and returns the travel. None where the change is made at once.
    /// `wanted` is none for a stick that is let go.
    pub(super) fn advance(
        &self,
        velocity: &mut Vec3,
        wanted: Option<Vec3>,
        is_grounded: bool,
        dt: f64,
    ) -> Option<Vec3> {
        let before = *velocity;
        let (target, rate) = match wanted {
            None if is_grounded => (Vec3::ZERO, self.braking),
            None => (before, self.air_acceleration),
            Some(wanted) if !is_grounded => {
                (self.target_in_air(before, wanted), self.air_acceleration)
            }
            Some(_) if self.skids(before, wanted) => (Vec3::ZERO, self.braking),
            Some(target) if self.circles(before, wanted) => {
                let most = before.length() / self.turn_radius * dt;
                let turn = turn_between(before, target).clamp(-most, most);
                let along = before.normalize() * target.length();
                let travel = close_on(velocity, along, self.acceleration, dt);
                *velocity = turn_about(Vec3::Y, turn) * *velocity;
                return Some(turn_about(Vec3::Y, 0.5 * turn) * travel);
            }
            Some(target) => (target, self.acceleration),
        };
        (rate > 0.0).then(|| close_on(velocity, target, rate, dt))
    }

    fn target_in_air(&self, velocity: Vec3, wanted: Vec3) -> Vec3 {
        if self.air_strafe_speed == 0.0 {
            return wanted;
        }
        let way = wanted.normalize_or_zero();
        let gain = wanted.length().min(self.air_strafe_speed) - velocity.dot(way);
        (velocity + way * gain.max(0.0)).clamp_length_max(FASTEST_STRAFE)
    }

    /// The cosine of the turn that is asked of a run which cannot turn on the spot.
    fn turn_asked(&self, velocity: Vec3, wanted: Option<Vec3>) -> Option<f64> {
        let has_circle = self.turn_radius > 0.0 && self.acceleration > 0.0;
        (has_circle && velocity.length() > SLOWEST_CIRCLE)
            .then(|| Some(wanted?.try_normalize()?.dot(velocity.normalize())))?
    }

    pub(super) fn skids(&self, velocity: Vec3, wanted: Option<Vec3>) -> bool {
        self.turn_asked(velocity, wanted)
            .is_some_and(|cosine| cosine < SKID)
    }

    pub(super) fn circles(&self, velocity: Vec3, wanted: Option<Vec3>) -> bool {
        self.turn_asked(velocity, wanted)
            .is_some_and(|cosine| cosine >= SKID)
    }
}

/// Returns the travel, exactly, so that the tick rate does not change it.
fn close_on(velocity: &mut Vec3, target: Vec3, rate: f64, dt: f64) -> Vec3 {
    let (before, needed) = (*velocity, velocity.distance(target) / rate);
    *velocity = if needed > dt {
        before.lerp(target, dt / needed)
    } else {
        target
    };
    let changing = needed.min(dt);
    (before + *velocity) * (0.5 * changing) + *velocity * (dt - changing)
}

impl RawTick<'_> {
    /// Takes out of `velocity` what has been stopped on the way from `start`, and says if any was.
    pub(super) fn lose_speed_into_walls(&self, velocity: &mut Vec3, start: Vec3) -> bool {
        let made = horizontal(self.motor.feet - start) / self.dt;
        let mut is_blocked = made == Vec3::ZERO && self.effort.length() * self.dt > TOUCH;
        if is_blocked && self.belt == Vec3::ZERO {
            *velocity = Vec3::ZERO;
        }
        for blocker in self.motor.blockers() {
            let inward = -horizontal(blocker.normal).normalize_or_zero();
            let is_wall =
                blocker.normal.y >= CEILING && !self.motor.footing.is_walkable(blocker.normal);
            // The edge of a stair that it has gone up has stopped nothing.
            if is_wall && (self.effort - made).dot(inward) > SPEED_AT_REST {
                // It keeps what it takes to stay at the wall against a belt.
                let kept = (made.dot(inward).max(0.0) - self.belt.dot(inward)).max(0.0);
                *velocity -= inward * (velocity.dot(inward) - kept).max(0.0);
                is_blocked = true;
            }
        }
        is_blocked
    }

    /// A wedged body pushes harder in each tick until it is stopped, and each push would settle it
    /// in a slightly different place.
    pub(super) fn stay_if_wedged(&mut self, start: Vec3) {
        let (made, asked) = (self.motor.feet - start, self.effort * self.dt);
        if made.length() < SLOP && made.dot(asked) < 0.5 * asked.length_squared() {
            self.motor.feet = start;
        }
    }
}
