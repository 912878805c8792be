//! Level and up, as a body has them.

use crate::{
    math::{horizontal, Vec3},
    portable::{atan2, sin_cos},
    tilt::Tilt,
};

/// Offsets from a point, with +Y up. A planet's ground is unrolled, so that it is level and its
/// distances are those that are walked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LocalFrame {
    pub origin: Vec3,
    pub tilt: Tilt,
    /// Of the ball-shaped field that holds the origin.
    pub centre: Option<Vec3>,
}

impl LocalFrame {
    #[inline]
    pub fn offset_to(&self, point: Vec3) -> Vec3 {
        let Some(centre) = self.centre else {
            return self.tilt.to_own(point - self.origin);
        };
        let [from, to] = [self.origin, point].map(|point| self.tilt.to_own(point - centre));
        let (up, radius) = from.normalize_and_length();
        let across = to.reject_from_normalized(up);
        let angle = atan2(across.length(), to.dot(up));
        (horizontal(across).normalize_or(Vec3::X) * (angle * radius)).with_y(to.length() - radius)
    }

    #[inline]
    pub fn point_at(&self, offset: Vec3) -> Vec3 {
        let Some(centre) = self.centre else {
            return self.origin + self.tilt.to_world(offset);
        };
        let (up, radius) = (self.origin - centre).normalize_and_length();
        let across = self.tilt.to_world(horizontal(offset));
        let (sin, cos) = sin_cos(across.length() / radius);
        let way = across.reject_from_normalized(up).normalize_or_zero();
        centre + (up * cos + way * sin) * (radius + offset.y)
    }

    /// That of a body which has gone straight from the origin to a point.
    #[inline]
    pub fn tilt_at(&self, point: Vec3) -> Tilt {
        let up = self
            .centre
            .and_then(|centre| (point - centre).try_normalize());
        up.map_or(self.tilt, |up| self.tilt.carried_to(up))
    }
}
