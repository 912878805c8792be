//! The world as a body has it whose up is not +Y.

use super::Motor;
use crate::{
    math::{Pose, Vec3},
    world::{Part, Solid},
};

impl Motor<'_> {
    #[cold]
    pub(super) fn gather_tilted(&mut self) {
        let (nearby, to_world) = (
            &mut self.scratch.nearby,
            self.tilt.pose_to_world(Pose::IDENTITY),
        );
        let mut region = self.covered.placed(&to_world);
        if self.hull.is_2d {
            (region.min.z, region.max.z) = (self.covered.min.z, self.covered.max.z);
        }
        self.world.gather(&region, self.clock, &self.filter, nearby);
        nearby.see_with(self.tilt, &self.covered);
    }

    /// At the end of the tick.
    #[inline]
    pub fn pose_of(&self, solid: &Solid) -> Pose {
        self.tilt.pose_to_own(solid.pose_at(self.clock.now))
    }

    /// See [`Solid::movement`].
    #[inline]
    pub fn movement_of(&self, solid: &Solid) -> Option<(Pose, Pose)> {
        let (before, now) = solid.movement(self.clock)?;
        Some((self.tilt.pose_to_own(before), self.tilt.pose_to_own(now)))
    }

    /// See [`Solid::carry`].
    #[inline]
    pub fn carry_of(&self, solid: &Solid, point: Vec3) -> Vec3 {
        self.tilt
            .to_own(solid.carry(self.tilt.to_world(point), self.clock))
    }

    /// Which way is up at the feet, by the gravity field that they are in.
    pub fn up_of_field(&self) -> Option<Vec3> {
        let feet = self.tilt.to_world(self.feet);
        let field = self
            .world
            .field_at(feet, &self.filter, |solid| solid.pose_at(self.clock.now))?;
        Some(self.tilt.to_own(field.up_at(feet)?))
    }

    /// The filled meshes that the body's middle is in, with its feet at `at`.
    pub(super) fn fillings_at(&self, at: Vec3) -> impl Iterator<Item = Part> + '_ {
        self.world.fillings_at(
            self.tilt.to_world(self.hull.centre(at)),
            self.clock,
            &self.scratch.nearby,
        )
    }

    /// Where a body that has just been turned has room, within `reach` and in sight of its middle.
    pub fn room_within(&mut self, reach: f64) -> Option<Vec3> {
        let start = self.feet;
        if self.fits(start) {
            return Some(start);
        }
        let end = self.resolve(start, reach, |contact| contact.normal)?;
        let (direction, length) = (end - start).normalize_and_length();
        (self.fits(end)
            && self
                .ray(self.hull.centre(start), direction, length)
                .is_none())
        .then_some(end)
    }
}
