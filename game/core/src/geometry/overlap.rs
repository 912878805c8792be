//! Whether and when two convex shapes meet, by the axes that might separate them. That is exact for
//! flat-sided shapes. A round one may seem a little larger than it is.

use super::Convex;
use crate::math::Vec3;
use smallvec::SmallVec;

impl Convex {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.gaps_to(other).all(|(_, gap)| gap < 0.0)
    }

    /// The share of a move after which it meets `other`. One that it is in stops it only from going deeper.
    pub fn share_until(&self, other: &Self, travel: Vec3) -> Option<f64> {
        let (mut enters, mut leaves) = (f64::MIN, f64::MAX);
        let (mut widest, mut is_closing) = (f64::MIN, false);
        for (axis, gap) in self.gaps_to(other) {
            let closing = travel.dot(axis);
            if closing > 0.0 {
                enters = enters.max(gap / closing);
            } else if gap >= 0.0 {
                return None;
            } else if closing < 0.0 {
                leaves = leaves.min(gap / closing);
            }
            if gap > widest {
                (widest, is_closing) = (gap, closing > 0.5 * travel.length());
            }
        }
        if widest < 0.0 {
            return is_closing.then_some(0.0);
        }
        (enters <= leaves.min(1.0)).then_some(enters)
    }

    /// Each axis, with how far ahead of this shape the other begins along it.
    fn gaps_to<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Vec3, f64)> + 'a {
        let mut edges = self.edges();
        edges.extend(other.edges());
        let mut axes = SmallVec::<[Vec3; 32]>::from_slice(&edges);
        axes.push(other.bounds().centre() - self.bounds().centre());
        for (index, edge) in edges.iter().enumerate() {
            axes.extend(edges[..index].iter().map(|earlier| earlier.cross(*edge)));
        }
        let usable = axes
            .into_iter()
            .filter(|axis| axis.length_squared() > 1e-10);
        usable
            .map(Vec3::normalize)
            .flat_map(|axis| [axis, -axis])
            .map(|axis| {
                let gap = (other.furthest_along(-axis) - self.furthest_along(axis)).dot(axis);
                (axis, gap)
            })
    }

    fn edges(&self) -> SmallVec<[Vec3; 8]> {
        let round = |corners: &[Vec3]| {
            let next = corners.iter().cycle().skip(1);
            corners
                .iter()
                .zip(next)
                .map(|(from, to)| (*to - *from).normalize_or_zero())
                .collect()
        };
        match self {
            Self::Box { axes, .. } => {
                SmallVec::from_slice(&[axes.x_axis, axes.y_axis, axes.z_axis])
            }
            Self::Rod { ends, .. } => round(ends),
            Self::Cylinder(lathe) | Self::Cone(lathe) => SmallVec::from_slice(&[lathe.axis]),
            Self::Face(face) => round(face.corners()),
            Self::Polygon(polygon) => {
                let corners = polygon.corners().iter().map(|corner| corner.extend(0.0));
                round(&corners.collect::<SmallVec<[_; 4]>>())
            }
        }
    }

    /// A 2D shape is taken to be two metres deep.
    fn furthest_along(&self, direction: Vec3) -> Vec3 {
        let furthest = |points: &mut dyn Iterator<Item = Vec3>| {
            let point = points.max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
            point.unwrap_or_default()
        };
        match self {
            Self::Box { centre, axes, half } => {
                *centre + *axes * (*half * (axes.transpose() * direction).signum())
            }
            Self::Rod { ends, radius } => {
                furthest(&mut ends.iter().copied()) + direction.normalize_or_zero() * *radius
            }
            Self::Cylinder(lathe) | Self::Cone(lathe) => {
                let rim = direction.reject_from(lathe.axis).normalize_or_zero() * lathe.radius;
                let top_rim = if matches!(self, Self::Cone(_)) {
                    Vec3::ZERO
                } else {
                    rim
                };
                let up = lathe.axis * lathe.half_height;
                lathe.centre + furthest(&mut [top_rim + up, rim - up].into_iter())
            }
            Self::Face(face) => furthest(&mut face.corners().iter().copied()),
            Self::Polygon(polygon) => {
                let depth = direction.z.signum();
                let corner =
                    furthest(&mut polygon.corners().iter().map(|corner| corner.extend(depth)));
                corner + direction.with_z(0.0).normalize_or_zero() * polygon.radius()
            }
        }
    }
}
