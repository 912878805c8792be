//! Whether a body that is pushed and goes nowhere is stuck. Geometry alone judges that: it is, if
//! its shape could go straight on, walk along what is in its way, or step over it.

use super::{Judge, Moment, Script, Verdict};
use crate::oracle::{vector_of, Vector};
use nalgebra::UnitQuaternion;
use surefoot_core::rules::MovementState;

/// A body keeps 5 mm from what it touches, give or take, so a way with less is not open to it.
const LEAST_GAP: f64 = 0.0048;
/// A way is followed in strides of this share of the body's radius, and is open after so many.
const STRIDE: f64 = 1.0 / 14.0;
const STRIDES: u32 = 10;
/// A step is crossed in this many.
const STRIDES_OVER_STEP: u32 = 18;
/// The turns from the stick at which a way along a wall is sought, in degrees.
const TURNS: [f64; 11] = [
    0.0, 20.0, -20.0, 40.0, -40.0, 60.0, -60.0, 70.0, -70.0, 80.0, -80.0,
];
/// Ground this near to the slope limit, in degrees, and a step this near to the step height, in
/// metres, may be refused.
const SLOPE_MARGIN: f64 = 2.0;
const STEP_MARGIN: f64 = 0.02;

fn turned(way: Vector, degrees: f64) -> Vector {
    UnitQuaternion::new(Vector::y() * degrees.to_radians()) * way
}

impl Judge {
    pub(super) fn takes_a_way_out(&self) -> Verdict {
        let now = self.now();
        let stick = now.intent.stick.cast::<f64>();
        let way = if self.oracle.is_2d {
            Vector::x() * stick.x
        } else {
            turned(
                vector_of([stick.x, 0.0, -stick.y]),
                now.intent.camera_yaw.into(),
            )
        };
        let has_stayed = |then: &Moment| {
            then.state == MovementState::Grounded && (then.feet - now.feet).norm() < 0.005
        };
        // A belt may undo its walk, and ice be slow to let it start.
        let is_sent =
            self.script != Script::RunnerJump && !self.is_moved_by_ground() && way.norm() > 0.2;
        if !is_sent || !self.last_moments(0.3).iter().all(has_stayed) {
            return Ok(());
        }
        let way = way.normalize();
        let turns = &TURNS[..if self.oracle.is_2d { 1 } else { TURNS.len() }];
        if self.is_clear(now.feet, way * self.stride(), STRIDES) {
            Err("stuck with a way straight on".into())
        } else if let Some(turn) = turns.iter().find(|turn| self.can_walk(turned(way, **turn))) {
            Err(format!("stuck with a way at {turn} degrees"))
        } else if self.can_step(way) {
            Err("stuck at a step".into())
        } else {
            Ok(())
        }
    }

    fn stride(&self) -> f64 {
        STRIDE * self.oracle.radius
    }

    /// From the body, with its feet at a place, to the nearest solid.
    fn gap_at(&self, feet: Vector) -> f64 {
        let solids = self.solids().iter().zip(&self.now().poses);
        let gaps = solids.map(|(solid, pose)| -self.oracle.depth(solid, pose, feet));
        gaps.fold(f64::MAX, f64::min)
    }

    fn is_clear(&self, from: Vector, stride: Vector, count: u32) -> bool {
        (1..=count).all(|index| self.gap_at(from + stride * f64::from(index)) > LEAST_GAP)
    }

    /// Where a body that is let down from `above` comes to rest, if within `depth`.
    fn rest_under(&self, above: Vector, depth: f64) -> Option<Vector> {
        let mut feet = above;
        // No solid is nearer than the gap, so going down by that crosses none.
        while above.y - feet.y < depth {
            let room = self.gap_at(feet) - LEAST_GAP;
            if room <= 0.0 {
                return Some(feet);
            }
            feet.y -= room.max(2e-4);
        }
        None
    }

    /// The gap shrinks by the cosine of the slope as the body sinks.
    fn cosine_of_slope(&self, feet: Vector) -> f64 {
        const SINKING: f64 = 1e-3;
        (self.gap_at(feet) - self.gap_at(feet - Vector::y() * SINKING)) / SINKING
    }

    fn is_on_walkable(&self, feet: Vector) -> bool {
        self.cosine_of_slope(feet) > (self.grade.atan() - SLOPE_MARGIN.to_radians()).cos()
    }

    /// Whether it could go along `way`, resting on walkable ground after each stride.
    fn can_walk(&self, way: Vector) -> bool {
        let rise = self.stride() * self.grade;
        let rest_at = |ahead: Vector| {
            let heights =
                (-8..=8).map(|eighths| ahead + Vector::y() * rise * f64::from(eighths) / 8.0);
            let mut free = heights.skip_while(|feet| self.gap_at(*feet) <= LEAST_GAP);
            self.rest_under(free.next()?, rise / 8.0 + 1e-3)
        };
        let stride_from = |feet: Vector, _| {
            // A capsule's stride must not hop onto an edge that is too steep and too high to step on.
            let is_on_ledge = |rest: Vector| {
                let edge = rest.y + self.oracle.radius * (1.0 - self.cosine_of_slope(rest));
                !self.oracle.is_2d && !self.is_on_walkable(rest) && edge - feet.y > self.step_height
            };
            let is_hop = rest_at(feet + way * 0.25 * self.stride()).is_some_and(is_on_ledge);
            rest_at(feet + way * self.stride()).filter(|rest| !is_hop && self.is_on_walkable(*rest))
        };
        (0..STRIDES)
            .try_fold(self.now().feet, stride_from)
            .is_some()
    }

    /// Whether it could go up, across, and down onto walkable ground or over a drop.
    fn can_step(&self, way: Vector) -> bool {
        let (feet, highest) = (self.now().feet, self.step_height - STEP_MARGIN);
        let stride = way * self.stride();
        highest > 0.0
            && [0.2, 0.5, 1.0].into_iter().any(|share| {
                let rise = Vector::y() * highest * share;
                let across = feet + rise + stride * f64::from(STRIDES_OVER_STEP);
                self.is_clear(feet, rise / f64::from(STRIDES), STRIDES)
                    && self.is_clear(feet + rise, stride, STRIDES_OVER_STEP)
                    && self
                        .rest_under(across, rise.y + self.step_height)
                        .is_none_or(|rest| self.is_on_walkable(rest))
            })
    }
}
