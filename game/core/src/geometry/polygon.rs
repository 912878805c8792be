//! The distance from an upright 2D box to a convex 2D shape.

use super::{convex::nearest_on_segment, Bounds, Separation};
use crate::{
    math::{Pose, Vec2, Vec3},
    tolerance::{AXIS_ALIGNED, ROUNDING, ROUNDING_32, TILE_SEAM, UPRIGHT_SIDE},
};

/// Up to four corners, anticlockwise. With a `radius` it has two, and is a ball or a capsule.
#[derive(Clone, Copy, Debug)]
pub struct Polygon {
    corners: [Vec2; 4],
    normals: [Vec2; 4],
    count: usize,
    radius: f64,
}

/// A line that the box's centre cannot cross without touching the polygon.
#[derive(Clone, Copy)]
struct Side {
    normal: Vec2,
    distance: f64,
}

impl Side {
    const NONE: Self = Self {
        normal: Vec2::Y,
        distance: f64::MIN,
    };

    #[inline]
    fn keep_further(&mut self, other: Self) {
        if other.distance > self.distance {
            *self = other;
        }
    }
}

impl Polygon {
    /// `points` go round a convex shape, either way.
    pub fn new(points: &[Vec2]) -> Self {
        let count = points.len();
        let mut corners = [points[0]; 4];
        corners[..count].copy_from_slice(points);
        let edge =
            |corners: &[Vec2; 4], index: usize| corners[(index + 1) % count] - corners[index];
        let turning =
            (0..count).map(|index| (corners[index] - corners[0]).perp_dot(edge(&corners, index)));
        if turning.sum::<f64>() < 0.0 {
            corners[..count].reverse();
        }
        let normals =
            std::array::from_fn(|index| -edge(&corners, index).perp().normalize_or_zero());
        Self {
            corners,
            normals,
            count,
            radius: 0.0,
        }
    }

    pub fn rectangle(half: Vec2) -> Self {
        let flipped = Vec2::new(-half.x, half.y);
        Self::new(&[half, flipped, -half, -flipped])
    }

    pub fn rod(ends: [Vec2; 2], radius: f64) -> Self {
        Self {
            radius: radius.abs(),
            ..Self::new(&ends)
        }
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.corners[..self.count]
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    pub(super) fn placed(&self, pose: &Pose) -> Self {
        let turn = (pose.rotation * Vec3::X).truncate();
        Self {
            corners: self
                .corners
                .map(|corner| turn.rotate(corner) + pose.translation.truncate()),
            normals: self.normals.map(|normal| turn.rotate(normal)),
            ..*self
        }
    }

    #[inline]
    fn extremes(&self) -> (Vec2, Vec2) {
        let [a, b, c, d] = self.corners;
        (
            a.min(b).min(c.min(d)) - self.radius,
            a.max(b).max(c.max(d)) + self.radius,
        )
    }

    pub(super) fn bounds(&self) -> Bounds {
        let (min, max) = self.extremes();
        Bounds {
            min: min.extend(-self.radius),
            max: max.extend(self.radius),
        }
    }

    /// Visits the box's four sides and the polygon's slanted ones, with the box's distance outside each.
    #[inline]
    fn each_side(&self, centre: Vec2, half: Vec2, mut visit: impl FnMut(Side)) {
        let (min, max) = self.extremes();
        let (past_max, past_min) = (centre - max - half, min - centre - half);
        let mut visit = |normal, distance| visit(Side { normal, distance });
        visit(Vec2::Y, past_max.y);
        visit(Vec2::X, past_max.x);
        visit(-Vec2::X, past_min.x);
        visit(-Vec2::Y, past_min.y);
        for (normal, corner) in self.normals.iter().zip(self.corners()) {
            if normal.x != 0.0 && normal.y != 0.0 {
                let reach = self.radius + normal.abs().dot(half);
                visit(*normal, normal.dot(centre - *corner) - reach);
            }
        }
    }

    pub(super) fn separation(&self, centre: Vec2, half: Vec2) -> Separation {
        let mut furthest = Side::NONE;
        self.each_side(centre, half, |side| furthest.keep_further(side));
        if self.radius > 0.0 {
            if let Some(rounded) = self.rounded_separation(centre, half, furthest) {
                return rounded;
            }
        }
        self.separation_at(furthest, centre, half)
    }

    /// The separation by the side that a box, coming from `from`, would touch. A box that only
    /// passes a corner touches none: that is what carries it over the seams between tiles.
    pub(super) fn meeting(
        &self,
        from: Vec2,
        centre: Vec2,
        half: Vec2,
        gap: f64,
    ) -> Option<Separation> {
        if self.radius > 0.0 {
            return Some(self.separation(centre, half));
        }
        let (mut is_beside, mut is_over_or_under) = (false, false);
        let mut best = Side::NONE;
        let mut last_crossed: Option<(f64, Side)> = None;
        self.each_side(centre, half, |side| {
            best.keep_further(side);
            let before = side.distance + side.normal.dot(from - centre);
            if side.distance >= gap - TILE_SEAM {
                let is_upright = side.normal.y.abs() < UPRIGHT_SIDE;
                is_beside |= is_upright;
                is_over_or_under |= !is_upright;
            } else if before >= gap - TILE_SEAM {
                let when = (before - gap) / (before - side.distance);
                if last_crossed.is_none_or(|(latest, _)| when > latest) {
                    last_crossed = Some((when, side));
                }
            }
        });
        let side = match (is_beside, is_over_or_under, last_crossed) {
            (true, true, _) => return None,
            (false, false, Some((_, side))) => side,
            _ => best,
        };
        // A side that is only passed, within the slack, asks for no room: a slot may have none to give.
        let is_passed =
            side.distance >= gap - TILE_SEAM && side.normal.dot(centre - from) >= -ROUNDING;
        let distance = if is_passed {
            side.distance.max(gap)
        } else {
            side.distance
        };
        Some(self.separation_at(Side { distance, ..side }, centre, half))
    }

    fn separation_at(&self, side: Side, centre: Vec2, half: Vec2) -> Separation {
        let normal = side.normal;
        let across = if normal.x.abs() < AXIS_ALIGNED {
            0.0
        } else {
            -normal.x.signum()
        };
        let corner =
            centre + half * Vec2::new(across, if normal.y < -AXIS_ALIGNED { 1.0 } else { -1.0 });
        let (min, max) = self.extremes();
        let point = (corner - normal * side.distance)
            .max(min)
            .min(max)
            .extend(0.0);
        Separation {
            distance: side.distance,
            normal: normal.extend(0.0),
            point,
            on_face: true,
        }
    }

    /// Exact while the box is clear of the rod's core.
    fn rounded_separation(&self, centre: Vec2, half: Vec2, furthest: Side) -> Option<Separation> {
        if furthest.distance + self.radius < ROUNDING_32 {
            return None;
        }
        let ends = [self.corners[0], self.corners[1]].map(|end| end.extend(0.0));
        let (min, max) = ((centre - half).extend(0.0), (centre + half).extend(0.0));
        let from_ends = ends.map(|end| (end.max(min).min(max), end));
        let from_corners = [min, max, min.with_x(max.x), max.with_x(min.x)]
            .map(|corner| (corner, nearest_on_segment(ends, corner)));
        let length = |pair: &(Vec3, Vec3)| pair.0.distance_squared(pair.1);
        let pairs = from_ends.into_iter().chain(from_corners);
        let (on_box, on_core) = pairs.min_by(|one, other| length(one).total_cmp(&length(other)))?;
        let normal = (on_box - on_core).try_normalize()?;
        let distance = on_box.distance(on_core) - self.radius;
        Some(Separation {
            distance,
            normal,
            point: on_core + normal * self.radius,
            on_face: true,
        })
    }
}
