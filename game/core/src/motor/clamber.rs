//! Getting over what has stopped a walk, by trying the whole body on it: up, across and down.
//!
//! `step` judges each edge alone, by rays, which is quick and lets a body slide as it climbs. Only
//! the body's own shape tells whether it passes over a heap or a notch of several edges.

use super::{Contact, Ground, Hit, Motor};
use crate::{
    geometry::Hull,
    math::Vec3,
    tolerance::{NO_DISTANCE, SEAM, SKIN, SLOP, STEEPEST_FOLLOWED, STEP_ALLOWANCE, WALL},
};

/// The way must be open for this many of the body's radii: until it is past an edge that it touches.
const ACROSS: f64 = 1.25;
/// The shares of its highest step that it tries, where something is overhead.
const RISES: [f64; 3] = [1.0, 0.5, 0.2];

impl Motor<'_> {
    /// Makes a `substep` from `from` over what has blocked it, and returns the ground at its end.
    /// None where there is no way over, and the body is left where it is.
    pub(super) fn clamber(&mut self, from: Vec3, substep: Vec3) -> Option<Ground> {
        let heading = substep.try_normalize().filter(|_| !self.is_idle)?;
        let highest = from + Vec3::Y * self.footing.step_height;
        if self.footing.step_height <= 0.0 || self.is_walled_at(highest + substep) {
            return None;
        }
        let (feet, contact) = self.what_if(from, |motor| {
            let over = motor.way_over(heading)? + substep;
            let drop = motor.sweep(
                over,
                Vec3::NEG_Y,
                over.y - from.y + motor.drop_after(substep),
            )?;
            motor.feet = over - Vec3::Y * drop.distance;
            let bearing =
                |one: &&Contact, other: &&Contact| one.normal.y.total_cmp(&other.normal.y);
            let contact = *motor.contacts(0.0).iter().max_by(bearing)?;
            motor.feet.y -= contact.clearance.min(0.0) / contact.normal.y.max(STEEPEST_FOLLOWED);
            motor.fits(motor.feet).then_some((motor.feet, contact))
        })?;
        self.feet = feet;
        self.scratch.blockers.clear();
        self.contacts(0.0);
        Some(self.ground_at(&contact, feet))
    }

    /// Whether a part that has blocked the body would at `feet` too. That is most walls, and quick to tell.
    fn is_walled_at(&self, feet: Vec3) -> bool {
        let is_blocker = |id| self.scratch.blockers.iter().any(|met| met.part == id);
        let mut parts = self.scratch.nearby.solid.iter();
        parts.any(|part| {
            is_blocker(part.id) && {
                let met = self.hull.separation(feet, &part.shape);
                met.distance < SKIN - SLOP && met.normal.y > -WALL
            }
        })
    }

    /// The place over the feet from which it could go along `heading`, and come down on walkable
    /// ground within a step of them, or over a drop.
    fn way_over(&mut self, heading: Vec3) -> Option<Vec3> {
        let (feet, step) = (self.feet, self.footing.step_height);
        let across = ACROSS * self.hull.radius;
        // What stops a ray from the raised body would stop the body, and a ray costs far less.
        for (height, width) in [(self.hull.radius, self.hull.radius), (SKIN, 0.0)] {
            let hit = self.ray(feet + Vec3::Y * (step + height), heading, across + width);
            if hit.is_some_and(|hit| hit.distance > 0.0 && hit.normal.y > -WALL) {
                return None;
            }
        }
        let headroom = self
            .sweep(feet, Vec3::Y, step)
            .map_or(step, |roof| roof.distance);
        for rise in RISES.map(|share| share * headroom) {
            let over = feet + Vec3::Y * rise;
            match self.sweep(over, heading, across) {
                Some(hit) if hit.normal.y < -WALL => continue,
                Some(_) => return None,
                None => {}
            }
            let landing = self.sweep(over + heading * across, Vec3::NEG_Y, rise + step);
            let bears = |hit: Hit| {
                self.footing.is_walkable(hit.normal) && hit.point.y < feet.y + step + STEP_ALLOWANCE
            };
            return landing.is_none_or(bears).then_some(over);
        }
        None
    }

    /// Casts the body with its skin, but for the slop that it may rest in.
    fn sweep(&mut self, feet: Vec3, direction: Vec3, reach: f64) -> Option<Hit> {
        let slop = if self.hull.is_2d { SEAM } else { SLOP };
        let skin = SKIN - slop - 2.0 * NO_DISTANCE;
        let hull = Hull {
            radius: self.hull.radius + skin,
            height: self.hull.height + 2.0 * skin,
            ..self.hull
        };
        self.cast(hull, feet - Vec3::Y * skin, direction, reach)
    }
}
