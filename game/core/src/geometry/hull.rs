use super::{capsule, Bounds, Convex, Face, Polygon, Separation};
use crate::{
    math::{Vec2, Vec3},
    tolerance::NO_DISTANCE,
};

/// A character's shape, placed by its feet: an upright capsule, or a box in 2D.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    /// Half its width.
    pub radius: f64,
    pub height: f64,
    pub is_2d: bool,
}

impl Hull {
    /// A hull as tall as it is wide.
    pub fn round(radius: f64, is_2d: bool) -> Self {
        Self {
            radius,
            height: 2.0 * radius,
            is_2d,
        }
    }

    pub fn centre(&self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * (self.height * 0.5)
    }

    pub fn bounds(&self, feet: Vec3) -> Bounds {
        Bounds {
            min: feet - Vec3::new(self.radius, 0.0, self.radius),
            max: feet + Vec3::new(self.radius, self.height, self.radius),
        }
    }

    /// The longest move that is resolved in one piece: too short to cross or skip anything.
    pub fn max_substep(&self) -> f64 {
        self.radius.min(self.height * 0.5) * if self.is_2d { 0.5 } else { 0.25 }
    }

    fn half(&self) -> Vec2 {
        Vec2::new(self.radius, self.height * 0.5)
    }

    #[inline]
    pub fn separation(&self, feet: Vec3, shape: &Convex) -> Separation {
        match shape {
            Convex::Polygon(polygon) => {
                polygon.separation(self.centre(feet).truncate(), self.half())
            }
            _ => self.capsule_separation(feet, shape),
        }
    }

    #[inline(always)]
    fn capsule_separation(&self, feet: Vec3, shape: &Convex) -> Separation {
        let span = self.height - 2.0 * self.radius;
        capsule::separation(shape, feet + Vec3::Y * self.radius, span, self.radius)
    }

    /// Whether a face is surely further than `distance` from a capsule that goes down by `drop`.
    #[inline(always)]
    pub fn is_clear_of(
        &self,
        feet: Vec3,
        drop: f64,
        shape: &Convex,
        bounds: &Bounds,
        distance: f64,
    ) -> bool {
        let Convex::Face(face) = shape else {
            return false;
        };
        let normal = &face.normal;
        let reach = self.radius + distance;
        let (low, high) = (
            feet + Vec3::Y * (self.radius - drop),
            feet + Vec3::Y * (self.height - self.radius),
        );
        let from_low = face.height_of(low);
        let from_high = from_low + normal.y * (high.y - low.y);
        let outside = |low: Vec3, high: Vec3| {
            (bounds.min - high)
                .max(low - bounds.max)
                .max(Vec3::ZERO)
                .length_squared()
        };
        let least_squared = if bounds.max.y <= low.y {
            // All of it is under the lower cap's centre: so far from its plane, and so far along that.
            let on_plane = low - *normal * from_low;
            from_low * from_low + outside(on_plane, on_plane)
        } else {
            let from_plane = from_low
                .min(from_high)
                .max(-from_low.max(from_high))
                .max(0.0);
            outside(low, high).max(from_plane * from_plane)
        };
        least_squared > reach * reach
    }

    /// The separation that stops a hull which has come from `from` and keeps `gap` from the shape.
    #[inline(always)]
    pub fn meeting(&self, from: Vec3, feet: Vec3, shape: &Convex, gap: f64) -> Option<Separation> {
        match shape {
            Convex::Polygon(polygon) => {
                let [from, centre] = [from, feet].map(|feet| self.centre(feet).truncate());
                polygon.meeting(from, centre, self.half(), gap)
            }
            _ => Some(self.capsule_separation(feet, shape)),
        }
    }

    /// In 2D, the side of a polygon that the hull would come down on. That need not be the nearest.
    pub fn landing(&self, feet: Vec3, polygon: &Polygon) -> Option<Separation> {
        polygon.landing(self.centre(feet).truncate(), self.half())
    }

    /// How far a capsule goes along `direction` before it touches the plane of a face.
    #[inline(always)]
    fn travel_to_plane(&self, feet: Vec3, direction: Vec3, face: &Face) -> f64 {
        let height = face.height_of(self.centre(feet));
        let thickness = self.radius + face.normal.y.abs() * (0.5 * self.height - self.radius);
        let (room, closing) = (
            height.abs() - thickness,
            -face.normal.dot(direction) * height.signum(),
        );
        match (room < NO_DISTANCE, closing > 0.0) {
            (true, _) => 0.0,
            (false, true) => room / closing,
            (false, false) => f64::INFINITY,
        }
    }

    /// How far the hull goes along `direction` before it touches the shape, if within `reach`.
    /// Each advance ends on a plane that the shape lies behind, so none passes through it.
    pub fn cast(
        &self,
        feet: Vec3,
        direction: Vec3,
        reach: f64,
        shape: &Convex,
    ) -> Option<(f64, Separation)> {
        let mut travelled = match shape {
            Convex::Face(face) => self.travel_to_plane(feet, direction, face),
            _ => 0.0,
        };
        if travelled > reach {
            return None;
        }
        for _ in 0..24 {
            let separation = self.separation(feet + direction * travelled, shape);
            if separation.distance < NO_DISTANCE {
                return Some((travelled, separation));
            }
            let closing = -separation.normal.dot(direction);
            travelled += separation.distance / closing;
            if closing <= 0.0 || travelled > reach {
                break;
            }
        }
        None
    }
}
