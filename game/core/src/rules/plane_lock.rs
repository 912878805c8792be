//! Keeps a 3D body in one upright plane.

use super::tick::RawTick;
use crate::{math::Vec3, tolerance::NO_DISTANCE};

impl RawTick<'_> {
    /// Brings back a body that the world has moved off its plane, and keeps its own move in that.
    #[cold]
    pub(super) fn lock_to_plane(&mut self, normal: Vec3, start: Vec3) {
        let tilt = self.motor.tilt;
        let origin = *self.motion.plane_origin.get_or_insert(tilt.to_world(start));
        let off_plane = (self.motor.feet - tilt.to_own(origin)).dot(normal);
        if off_plane.abs() > NO_DISTANCE {
            let most = self.motor.hull.radius.max(self.motor.feet.distance(start));
            self.motor
                .move_level(normal * -off_plane.clamp(-most, most));
        }
        self.motor.plane_normal = Some(normal);
        let motion = &mut *self.motion;
        for vector in [
            &mut self.wish.direction,
            &mut self.carry,
            &mut self.belt,
            &mut motion.momentum,
            &mut motion.run_velocity,
        ] {
            *vector = vector.reject_from_normalized(normal);
        }
        self.wish.strength = self.wish.direction.length();
        self.wish.heading = self.wish.direction * self.wish.strength.recip();
        if self.wish.strength < NO_DISTANCE {
            (self.wish.direction, self.wish.strength) = (Vec3::ZERO, 0.0);
        }
        motion.heading = motion
            .heading
            .reject_from_normalized(normal)
            .normalize_or_zero();
    }
}
