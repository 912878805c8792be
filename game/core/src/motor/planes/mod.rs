//! The nearest point outside a set of planes.

#[cfg(test)]
mod tests;

use crate::{
    math::Vec3,
    tolerance::{ON_PLANE, PARALLEL_SQUARED},
};
use std::ops::Deref;

/// A half-space that a point must be in: `normal · point >= offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub normal: Vec3,
    pub offset: f64,
}

impl Plane {
    #[inline]
    pub fn shortfall(&self, point: Vec3) -> f64 {
        self.offset - self.normal.dot(point)
    }

    #[inline]
    fn excludes(&self, point: Vec3) -> bool {
        self.shortfall(point) > ON_PLANE
    }
}

/// Exact: adds the planes one at a time, and where one excludes the answer so far, the new answer
/// lies on it.
pub(super) fn nearest_allowed(goal: Vec3, planes: &[impl Deref<Target = Plane>]) -> Option<Vec3> {
    let mut point = goal;
    for (index, first) in planes.iter().enumerate() {
        if !first.excludes(point) {
            continue;
        }
        let on_first = goal + first.normal * first.shortfall(goal);
        point = on_first;
        for (index, second) in planes[..index].iter().enumerate() {
            if !second.excludes(point) {
                continue;
            }
            let crease = first.normal.cross(second.normal);
            if crease.length_squared() < PARALLEL_SQUARED {
                return None;
            }
            point = on_first
                + crease.cross(first.normal)
                    * (second.shortfall(on_first) / crease.length_squared());
            for third in &planes[..index] {
                if third.excludes(point) {
                    point += crease * (third.shortfall(point) / third.normal.dot(crease));
                }
            }
            if !point.is_finite() || planes[..index].iter().any(|third| third.excludes(point)) {
                return None;
            }
        }
    }
    Some(point)
}
