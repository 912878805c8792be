//! Standing and walking in a crease between surfaces that are each too steep.

use super::{air::LEAST_SHARE, gradient, step::Steps, Ground, Motor};
use crate::{
    math::{horizontal, Vec3},
    tolerance::{NO_DIRECTION_SQUARED, SLOP, STILL},
};

impl Motor<'_> {
    /// Along a crease there is no one surface to follow: the body moves, then sinks into it.
    pub(super) fn wedged_substep(&mut self, substep: Vec3, ground: &Ground) -> Option<Ground> {
        if substep != Vec3::ZERO {
            let steps = &mut Steps::ahead(self.feet.y + ground.contact_height, substep);
            if let Some((at, Some(step))) = self.plan_ground_substep(substep, ground, steps, false)
            {
                if at.y > self.feet.y + SLOP {
                    self.arrive(at);
                    return Some(self.ground_at(&step, at));
                }
            }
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
    fn snap_down(&mut self, substep: Vec3, downhill: Vec3) -> Option<Ground> {
        let aloft = self.feet;
        let drop = self.drop_after(substep);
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

    /// In 2D, a box passes a corner that it overlaps by less than a seam's width, and so does not
    /// touch it. That corner bears it all the same where a slope keeps it from passing.
    pub(super) fn is_caught_on_corner(&mut self) -> bool {
        let sinking = Vec3::NEG_Y * LEAST_SHARE * 2.0 * self.hull.max_substep();
        self.hull.is_2d
            && self.what_if(self.feet, |motor| {
                let feet = motor.feet;
                let end = motor.resolve(feet + sinking, motor.hull.max_substep(), |contact| {
                    contact.normal
                });
                end.is_some_and(|end| end.distance_squared(feet) < STILL * STILL)
            })
    }

    /// The direction in which the touched surfaces, together, hold the body up.
    pub(super) fn wedge_normal(&mut self) -> Option<Vec3> {
        let sinking = self.allowed_direction(Vec3::NEG_Y)?;
        (sinking + Vec3::Y).try_normalize()
    }
}
