//! A flat piece of a mesh.

use super::{nearest::nearest_on_segment, nearest::Nearest, Bounds};
use crate::{
    math::{Pose, Vec3},
    tolerance::{DEGENERATE_SQUARED, UPRIGHT_32},
};
use parry3d::glamx;

/// A face as a mesh stores it. A triangle's last corner is its first.
pub(super) type Corners = [glamx::Vec3; 4];

/// A triangle or a convex quadrilateral. It blocks from both sides.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// Anticlockwise about the normal. A triangle's last is its first.
    pub(super) ring: [Vec3; 4],
    pub normal: Vec3,
}

/// Along the normal, and twice as long as the area.
#[inline(always)]
pub(super) fn area_of([a, b, c, d]: &[Vec3; 4]) -> Vec3 {
    (*c - *a).cross(*d - *b)
}

#[inline]
pub(super) fn longest_side(ring: &[Vec3; 4]) -> [Vec3; 2] {
    let (mut longest, mut most) = (0, 0.0);
    for index in 0..4 {
        let length = ring[index].distance_squared(ring[(index + 1) % 4]);
        (longest, most) = if length > most {
            (index, length)
        } else {
            (longest, most)
        };
    }
    [ring[longest], ring[(longest + 1) % 4]]
}

#[inline(always)]
pub(super) fn widened([a, b, c, d]: &Corners) -> [Vec3; 4] {
    [a.as_dvec3(), b.as_dvec3(), c.as_dvec3(), d.as_dvec3()]
}

impl Face {
    /// None where it has no area.
    #[inline(always)]
    pub(super) fn new(ring: [Vec3; 4]) -> Option<Self> {
        let area = area_of(&ring);
        let area_squared = area.length_squared();
        (area_squared > DEGENERATE_SQUARED).then(|| Self {
            ring,
            normal: area * area_squared.sqrt().recip(),
        })
    }

    pub fn corners(&self) -> &[Vec3] {
        &self.ring[..if self.ring[3] == self.ring[0] { 3 } else { 4 }]
    }

    pub(super) fn placed(&self, pose: &Pose) -> Self {
        Self {
            ring: self.ring.map(|corner| pose.transform_point(corner)),
            normal: pose.rotation * self.normal,
        }
    }

    #[inline(always)]
    pub(super) fn bounds(&self) -> Bounds {
        let [a, b, c, d] = self.ring;
        Bounds {
            min: a.min(b).min(c.min(d)),
            max: a.max(b).max(c.max(d)),
        }
    }

    /// How far a point is from its plane, along the normal.
    #[inline(always)]
    pub(super) fn height_of(&self, point: Vec3) -> f64 {
        self.normal.dot(point - self.ring[0])
    }

    #[inline(always)]
    fn side(&self, index: u32) -> [Vec3; 2] {
        [index, index + 1].map(|corner| self.ring[corner as usize % 4])
    }

    /// A bit for each side that the point is outside, seen along the normal.
    #[inline(always)]
    fn sides_passed(&self, point: Vec3) -> u32 {
        let [a, b, c, d] = &self.ring;
        let (past_a, past_c) = (self.normal.cross(*a - point), self.normal.cross(*c - point));
        let (b, d) = (*b - point, *d - point);
        u32::from(past_a.dot(b) < 0.0)
            | u32::from(past_c.dot(b) > 0.0) << 1
            | u32::from(past_c.dot(d) < 0.0) << 2
            | u32::from(past_a.dot(d) > 0.0 && self.ring[3] != *a) << 3
    }

    /// The height at which an upright line through `point` crosses it.
    pub(super) fn height_at(&self, point: Vec3) -> Option<f64> {
        let is_inside = |[from, to]: [Vec3; 2]| {
            from == to || (to - from).cross(point - from).y * self.normal.y > 0.0
        };
        (0..4)
            .all(|index| is_inside(self.side(index)))
            .then(|| point.y - self.height_of(point) / self.normal.y)
    }

    #[inline(always)]
    pub(super) fn nearest(&self, point: Vec3) -> Nearest {
        self.nearest_from(point, |side| (point, nearest_on_segment(side, point)))
            .1
    }

    /// The point of an upright axis that is nearest to it, and its own. Of equals, it is the lowest.
    #[inline(always)]
    pub(super) fn nearest_to_axis(&self, low: Vec3, span: f64) -> (Vec3, Nearest) {
        let to_plane = -self.height_of(low) * self.normal.y;
        let rise = if to_plane > 0.0 && self.normal.y.abs() > UPRIGHT_32 {
            span.min(to_plane / (self.normal.y * self.normal.y))
        } else {
            0.0
        };
        self.nearest_from(low.with_y(low.y + rise), |side| {
            axis_and_side(low, span, side)
        })
    }

    /// `point` is the one of a convex set that is nearest to the face's plane. Unless it is over the
    /// face, the set is nearest to a side that it has passed, and `to_side` gives that pair of points.
    #[inline(always)]
    fn nearest_from(
        &self,
        point: Vec3,
        to_side: impl Fn([Vec3; 2]) -> (Vec3, Vec3),
    ) -> (Vec3, Nearest) {
        let mut passed = self.sides_passed(point);
        let on_face = passed == 0;
        let mut pair = (point, point - self.normal * self.height_of(point));
        let mut least = f64::INFINITY;
        while passed != 0 {
            let other = to_side(self.side(passed.trailing_zeros()));
            let distance = other.0.distance_squared(other.1);
            if distance < least {
                (least, pair) = (distance, other);
            }
            passed &= passed - 1;
        }
        let point = pair.1;
        (pair.0, Nearest { point, on_face })
    }
}

/// The nearest points of an upright axis and a segment.
#[inline(always)]
fn axis_and_side(low: Vec3, span: f64, [from, to]: [Vec3; 2]) -> (Vec3, Vec3) {
    let (along, offset) = (to - from, low - from);
    let run_squared = along.x * along.x + along.z * along.z;
    let share = if run_squared > (UPRIGHT_32 * along.y).powi(2) {
        ((offset.x * along.x + offset.z * along.z) / run_squared).clamp(0.0, 1.0)
    } else {
        f64::from(along.y < 0.0)
    };
    let on_side = from + along * share;
    if (low.y..=low.y + span).contains(&on_side.y) {
        return (low.with_y(on_side.y), on_side);
    }
    let end = low.with_y(if on_side.y < low.y {
        low.y
    } else {
        low.y + span
    });
    (end, nearest_on_segment([from, to], end))
}
