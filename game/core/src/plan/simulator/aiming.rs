//! Where a spot is from a body, and the stick that points there.

use super::{Run, Simulator, Spot};
use crate::{
    math::{yaw_of, Vec3},
    portable::sin_cos,
    rules::{Intent, Rules},
};
use std::f64::consts::TAU;

/// A flight, or a walk, that lasts longer than this many seconds is given up.
pub(crate) const LONGEST_MOVE: f64 = 20.0;
/// The horizontal unit vector that an intent's forward is along.
pub(super) fn forward_of(intent: Intent) -> Vec3 {
    let (sin, cos) = sin_cos(f64::from(intent.camera_yaw).to_radians());
    Vec3::new(-sin, 0.0, -cos)
}

impl Simulator<'_> {
    /// `buttons`, with the stick pushed along `way`. In 3D it is forward with the camera turned, so
    /// that running into a wall also climbs it.
    pub(crate) fn toward(&self, way: Vec3, strength: f32, mut buttons: Intent) -> Intent {
        if self.is_2d() {
            buttons.stick = [strength * way.x.signum() as f32, 0.0].into();
            return buttons;
        }
        buttons.stick = [0.0, strength].into();
        buttons.with_camera_yaw((yaw_of(-way).to_degrees() * 10.0).round() as f32 / 10.0)
    }

    /// The horizontal unit vector that an intent of [`Self::toward`] goes along.
    pub(crate) fn heading_of(&self, intent: Intent) -> Vec3 {
        if self.is_2d() {
            Vec3::X * f64::from(intent.stick.x.signum())
        } else {
            forward_of(intent)
        }
    }

    /// From the feet to a spot, in the body's own frame.
    #[inline]
    pub(crate) fn offset_to(&self, run: &Run, spot: Spot) -> Vec3 {
        self.frame_of(run)
            .offset_to(spot.at(self.world, run.clock.now))
    }

    /// The part of an offset that the stick can make up.
    pub(super) fn level(&self, offset: Vec3) -> Vec3 {
        Vec3::new(offset.x, 0.0, if self.is_2d() { 0.0 } else { offset.z })
    }

    #[inline]
    pub(crate) fn way_to(&self, run: &Run, aim: Spot) -> Vec3 {
        self.level(self.offset_to(run, aim))
    }

    /// At an offset from the feet, in the body's own frame, and on whatever carries it.
    pub(crate) fn spot_beside(&self, run: &Run, offset: Vec3) -> Spot {
        let point = self.frame_of(run).point_at(offset);
        Spot::on(self.world, run.motion.mode.carrier(), point, run.clock.now)
    }

    /// Level unit vectors, all round.
    pub(crate) fn headings(&self, count: u32) -> impl Iterator<Item = Vec3> + Clone + use<> {
        let count = if self.is_2d() { count.min(2) } else { count };
        (0..count).map(move |index| {
            let (sin, cos) = sin_cos(TAU * f64::from(index) / f64::from(count));
            Vec3::new(cos, 0.0, sin)
        })
    }

    /// Whether a body stands within `margin` of a spot, and not over or under it.
    pub(crate) fn is_at(&self, run: &Run, spot: Spot, margin: f64) -> bool {
        let (across, footing) = (self.way_to(run, spot).length(), self.rules.footing);
        let rise = self.offset_to(run, spot).y.abs();
        let slack = footing.step_height
            + footing.steepest_grade.min(1.2) * (across + 0.5 * self.rules.hull.radius);
        across <= margin && rise <= slack
    }

    /// Whether a body is as near to a spot as a wall or an edge by that may let it come: within its
    /// radius of `within`, and no more than a step over or under it.
    pub(crate) fn is_beside(&self, run: &Run, spot: Spot, within: f64) -> bool {
        let rise = self.offset_to(run, spot).y.abs();
        let Rules { hull, footing, .. } = self.rules;
        self.way_to(run, spot).length() <= within + hull.radius
            && rise <= footing.step_height + within.max(0.5 * hull.radius)
    }
}
