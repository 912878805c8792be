//! Standing and walking in a crease between surfaces that are each too steep.

use super::{gradient, Ground, Motor};
use crate::{
    math::{horizontal, Vec3},
    tolerance::{NEAR, NO_DIRECTION_SQUARED},
};

impl Motor<'_> {
    /// Along a crease there is no one surface to follow: the body moves, then sinks into it.
    pub(super) fn wedged_substep(&mut self, substep: Vec3, ground: &Ground) -> Option<Ground> {
        if substep != Vec3::ZERO {
            self.air_substep(substep + Vec3::Y * gradient(ground.normal).dot(substep).max(0.0));
        } else if let Some(ground) = self.ground_here() {
            return Some(ground);
        }
        let downhill = horizontal(ground.normal);
        let downhill = if downhill.length_squared() > NO_DIRECTION_SQUARED {
            downhill.normalize()
        } else {
            Vec3::ZERO
        };
        self.snap_down(substep, downhill)
    }

    /// Lowers the body into a crease after a `substep`, if there is one in reach. It may not move
    /// along `downhill` as it does, or it would creep down a sloping one.
    pub(super) fn snap_down(&mut self, substep: Vec3, downhill: Vec3) -> Option<Ground> {
        let aloft = self.feet;
        let drop = substep.length() * self.footing.steepest_grade + NEAR;
        let sinking = Vec3::NEG_Y * drop.min(2.0 * self.hull.max_substep());
        self.slide_substep(sinking, |contact| {
            contact.normal - downhill * downhill.dot(contact.normal)
        });
        let ground = self.ground_here();
        if ground.is_none() {
            self.feet = aloft;
        }
        ground
    }

    /// The direction in which the touched surfaces, together, hold the body up.
    pub(super) fn wedge_normal(&mut self) -> Option<Vec3> {
        let sinking = self.allowed_direction(Vec3::NEG_Y)?;
        (sinking + Vec3::Y).try_normalize()
    }
}
