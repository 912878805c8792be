//! The distance from an upright 2D box to a convex 2D shape.

use super::{nearest::nearest_on_segment, Bounds, Separation};
use crate::{
    math::{Pose, Vec2, Vec3},
    tolerance::{
        AXIS_ALIGNED, NEAR, NEARLY_LEVEL, NO_DISTANCE, ROUNDING, ROUNDING_32, SAME_NORMAL, SEAM,
        SKIN, UPRIGHT_SIDE,
    },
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

#[derive(Clone, Copy, PartialEq)]
enum Met {
    /// After this share of the move.
    Crossed(f64),
    Facing,
    AtCorner,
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
        self.separation_at(furthest, centre, half, centre.x)
    }

    /// The separation by the side that a box, coming from `from`, would touch. A box that only
    /// passes a corner touches none.
    #[inline]
    pub(super) fn meeting(
        &self,
        from: Vec2,
        centre: Vec2,
        half: Vec2,
        gap: f64,
    ) -> Option<Separation> {
        if self.radius > 0.0 {
            let met = self.separation(centre, half);
            let closing = met.normal.truncate().dot(from - centre);
            let depth = gap - met.distance;
            let has_crossed = depth > SEAM && closing > depth;
            return Some(Separation {
                crossed_at: if has_crossed {
                    1.0 - depth / closing
                } else {
                    0.0
                },
                ..met
            });
        }
        // The skin grows the box, and not each polygon: at a sharp corner that would stick out of the
        // skin of its neighbours.
        let skin = if gap == SKIN { SKIN } else { 0.0 };
        let (half, gap) = (half + skin, gap - skin);
        let (mut side, met) = self.side_met(from, centre, half, gap)?;
        let mut crossed_at = 0.0;
        if let Met::Crossed(when) = met {
            crossed_at = when;
            // Within rounding of a corner, the box meets the slope that ends there, or else the top.
            let back = (from - centre) * (1.0 - when.max(0.0));
            let rank = |side: &Side| match (
                side.normal.x.abs() < AXIS_ALIGNED,
                side.normal.y > AXIS_ALIGNED,
            ) {
                (false, true) => 1.0 + side.normal.y,
                (true, true) => 1.0,
                _ => 0.0,
            };
            if side.normal.abs().min_element() < AXIS_ALIGNED {
                self.each_side(centre, half, |other| {
                    if rank(&other) > rank(&side)
                        && other.distance + other.normal.dot(back) >= gap - SEAM
                    {
                        side = other;
                    }
                });
            }
        }
        // A side that is only passed, within the slack, asks for no room: a slot may have none to give.
        if side.distance >= gap - SEAM && side.normal.dot(centre - from) >= -ROUNDING {
            // It still counts as nearer than one that the box is clear of.
            side.distance = side.distance.max(gap + (side.distance - gap) * ROUNDING_32);
        }
        Some(Separation {
            distance: side.distance + skin,
            crossed_at,
            on_face: met != Met::AtCorner,
            ..self.separation_at(side, centre, half, from.x)
        })
    }

    /// The side that the box crossed last, or else is furthest outside; and
    /// how.
    #[inline]
    fn side_met(&self, from: Vec2, centre: Vec2, half: Vec2, gap: f64) -> Option<(Side, Met)> {
        let (mut is_beside, mut is_over_or_under) = (false, false);
        let mut beside = 0.0;
        let (mut best, mut slope) = (Side::NONE, Side::NONE);
        let mut last_crossed: Option<(f64, Side)> = None;
        self.each_side(centre, half, |side| {
            best.keep_further(side);
            if side.normal.abs().min_element() >= AXIS_ALIGNED {
                slope.keep_further(side);
            }
            let before = side.distance + side.normal.dot(from - centre);
            if side.distance >= gap - SEAM {
                let is_upright = side.normal.y.abs() < UPRIGHT_SIDE;
                is_beside |= is_upright;
                if side.normal.y == 0.0 {
                    beside = side.normal.x;
                }
                is_over_or_under |= !is_upright;
            } else if before >= gap - SEAM {
                let when = (before - gap) / (before - side.distance);
                if last_crossed.is_none_or(|(latest, _)| when > latest) {
                    last_crossed = Some((when, side));
                }
            }
        });
        match (is_beside, is_over_or_under, last_crossed) {
            // At a slope's very end the box is at its corner, and the next slope goes on from there.
            (true, true, _)
                if slope.distance >= gap - SEAM
                    && best.distance
                        < gap
                            + if best.normal == slope.normal {
                                NEAR
                            } else {
                                SEAM
                            }
                    && slope.normal.x * beside >= 0.0
                    && slope.normal.x.abs() > NEARLY_LEVEL =>
            {
                Some((slope, Met::AtCorner))
            }
            (true, true, _) => None,
            (false, false, Some((when, side))) => Some((side, Met::Crossed(when))),
            _ => Some((best, Met::Facing)),
        }
    }

    /// The separation by the side that a box which is clear of it would come down on, if any.
    pub(super) fn landing(&self, centre: Vec2, half: Vec2) -> Option<Separation> {
        let half = half + SKIN;
        let (mut entry, mut exit) = ((f64::MIN, Side::NONE), f64::MAX);
        self.each_side(centre, half, |side| {
            if side.normal.y >= AXIS_ALIGNED {
                let drop = side.distance / side.normal.y;
                entry = if drop > entry.0 { (drop, side) } else { entry };
            } else if side.normal.y <= -AXIS_ALIGNED {
                exit = exit.min((side.distance + SEAM) / side.normal.y);
            } else if side.distance >= -SEAM {
                exit = f64::MIN;
            }
        });
        let (drop, side) = entry;
        (0.0 < drop && drop < exit).then(|| Separation {
            distance: side.distance + SKIN,
            ..self.separation_at(side, centre - Vec2::Y * drop, half, centre.x)
        })
    }

    /// Whether it has a side that faces along `normal`, and `is_buried` is true just outside that,
    /// each way that it goes on from `point`.
    pub fn is_side_buried(
        &self,
        normal: Vec2,
        point: Vec2,
        is_buried: impl Fn(Vec2) -> bool,
    ) -> bool {
        let mut sides = (0..self.count).filter(|index| self.normals[*index] == normal);
        sides.next().is_some_and(|index| {
            let ends = [index, (index + 1) % self.count].map(|index| self.corners[index]);
            let mut ways = ends.into_iter().filter(|end| end.distance(point) > SEAM);
            let is_way_buried = |end: Vec2| {
                let along = point.move_towards(point.midpoint(end), 2.0 * SEAM);
                is_buried(along + normal * 2.0 * NO_DISTANCE)
            };
            match (ways.next(), ways.next()) {
                (Some(one), other) => is_way_buried(one) && other.is_none_or(is_way_buried),
                (None, _) => is_buried(ends[0].midpoint(ends[1]) + normal * 2.0 * NO_DISTANCE),
            }
        })
    }

    /// Whether one of its sides faces along a unit vector.
    pub fn has_side(&self, normal: Vec2) -> bool {
        self.normals.iter().any(|own| own.dot(normal) > SAME_NORMAL)
    }

    /// How far it reaches along a direction.
    pub fn reach(&self, direction: Vec2) -> f64 {
        self.corners
            .iter()
            .map(|corner| corner.dot(direction))
            .fold(f64::MIN, f64::max)
            + self.radius
    }

    /// The lower and the higher end of what faces the box along `normal`: a piece of an edge, or a corner.
    fn facing_stretch(&self, normal: Vec2, centre: Vec2, half: Vec2) -> [Vec2; 2] {
        let along = normal.perp() * if normal.x < 0.0 { -1.0 } else { 1.0 };
        let reach = self.reach(normal);
        let outermost = self
            .corners
            .iter()
            .filter(|corner| corner.dot(normal) + self.radius > reach - SEAM);
        let (first, last) = outermost.fold((f64::MAX, f64::MIN), |(first, last), corner| {
            (first.min(corner.dot(along)), last.max(corner.dot(along)))
        });
        // The box has a whole side to a normal along an axis, and a corner to any other.
        let is_along = normal.abs().cmplt(Vec2::splat(AXIS_ALIGNED));
        let middle =
            (centre - Vec2::select(is_along, Vec2::ZERO, half * normal.signum())).dot(along);
        let spread = Vec2::select(is_along, half, Vec2::ZERO).element_sum();
        [middle - spread, middle + spread]
            .map(|place| normal * reach + along * place.max(first).min(last))
    }

    /// Whether `point` is in it, or `within` so much of it.
    pub fn has_point(&self, point: Vec2, within: f64) -> bool {
        let mut furthest = Side::NONE;
        if self.radius > 0.0 {
            return self.separation(point, Vec2::ZERO).distance < within;
        }
        self.each_side(point, Vec2::ZERO, |side| furthest.keep_further(side));
        furthest.distance < within
    }

    /// A level side is touched as near to `x` as it goes.
    fn separation_at(&self, side: Side, centre: Vec2, half: Vec2, x: f64) -> Separation {
        let [low, high] = self.facing_stretch(side.normal, centre, half);
        Separation {
            distance: side.distance,
            normal: side.normal.extend(0.0),
            point: if side.normal.x.abs() < AXIS_ALIGNED {
                low.with_x(x.max(low.x.min(high.x)).min(low.x.max(high.x)))
            } else {
                low
            }
            .extend(0.0),
            on_face: true,
            crossed_at: 0.0,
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
            crossed_at: 0.0,
        })
    }
}
