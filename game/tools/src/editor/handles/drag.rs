//! What a drag makes of a body.

use super::{
    frame::{Form, PieceBox},
    grips::{Dot, Grip},
};
use crate::editor::view::{Ray, Viewport};
use surefoot_core::{
    geometry::Bounds,
    math::{horizontal, turn_between, yaw_of, Quat, Vec2, Vec3},
};

/// No drag makes a piece thinner or larger than this, in metres.
const SIZES: [f64; 2] = [0.05, 10_000.0];
const STEEPEST: f64 = 85.0;
/// A side is drawn to a neighbour's from this many pixels, if the two are within this many metres.
const PULL: f64 = 7.0;
const NEIGHBOURHOOD: f64 = 3.0;

/// The steps that a drag goes in. Zero is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::editor) struct Snap {
    pub metres: f64,
    pub turn_degrees: f64,
    pub slope_degrees: f64,
}

impl Snap {
    pub const USUAL: Self = Self {
        metres: 0.25,
        turn_degrees: 15.0,
        slope_degrees: 5.0,
    };
    pub const NONE: Self = Self {
        metres: 0.0,
        turn_degrees: 0.0,
        slope_degrees: 0.0,
    };
}

pub(in crate::editor) fn rounded(value: f64, step: f64) -> f64 {
    if step > 0.0 {
        (value / step).round() * step
    } else {
        value
    }
}

pub(super) struct Drag {
    pub grip: Grip,
    /// As it was when it was taken.
    pub before: PieceBox,
    anchor: Vec3,
    /// From the anchor's pixel to the pointer.
    slip: Vec2,
    pull: f64,
    neighbours: Vec<Bounds>,
}

impl Drag {
    pub fn new(
        before: PieceBox,
        dot: Dot,
        view: &Viewport,
        pointer: Vec2,
        neighbours: Vec<Bounds>,
    ) -> Self {
        Self {
            grip: dot.grip,
            before,
            anchor: dot.anchor,
            slip: pointer - view.pixel_of(dot.anchor).unwrap_or(pointer),
            pull: PULL * view.pixel_size(dot.anchor),
            neighbours,
        }
    }

    /// The body with the pointer here, and the numbers to show. There is none where the view cannot
    /// tell. `is_upright` makes a move go up and down.
    pub fn to(
        &self,
        view: &Viewport,
        pointer: Vec2,
        snap: Snap,
        is_upright: bool,
    ) -> Option<(PieceBox, String)> {
        let (ray, mut frame) = (view.ray(pointer - self.slip), self.before.clone());
        let text = match self.grip {
            Grip::Face { axis, side } => {
                self.resize(&mut frame, ray, (axis, side), snap)?;
                size_text(&frame)
            }
            Grip::Angle => {
                // The handle is three quarters of the way up.
                let lift = ray.along(self.anchor, frame.pose.rotation * Vec3::Y)? / 0.75;
                let degrees = (frame.size().y + lift).atan2(frame.run()).to_degrees();
                let degrees = rounded(degrees, snap.slope_degrees)
                    .clamp(snap.slope_degrees.max(1.0), STEEPEST);
                frame.resize(1, 1.0, frame.run() * degrees.to_radians().tan());
                size_text(&frame)
            }
            Grip::Turn => {
                let (middle, to) = (frame.pose.translation, ray.on_plane(self.anchor, Vec3::Y)?);
                let yaw = yaw_of(
                    Quat::from_rotation_y(-std::f64::consts::FRAC_PI_2)
                        * (frame.pose.rotation * Vec3::X),
                );
                let turn = turn_between(horizontal(self.anchor - middle), horizontal(to - middle));
                let degrees = rounded((yaw + turn).to_degrees(), snap.turn_degrees);
                frame.pose.rotation =
                    Quat::from_rotation_y(degrees.to_radians() - yaw) * frame.pose.rotation;
                format!("{:.0}°", degrees.rem_euclid(360.0))
            }
            Grip::Link => return None,
            Grip::Tilt => format!("{:.1}°", self.tilt(&mut frame, ray, snap)?.abs()),
            Grip::Body => {
                frame.pose.translation += self.travel(ray, Vec3::ZERO, snap, is_upright)?;
                offset_text(frame.pose.translation, frame.is_2d)
            }
            Grip::Waypoint(index) | Grip::WaypointHeight(index) | Grip::NewWaypoint(index) => {
                let from = self.anchor - frame.pose.translation;
                let is_upright = is_upright || self.grip == Grip::WaypointHeight(index);
                let offset = from + self.travel(ray, from, snap, is_upright)?;
                let waypoints = frame.waypoints.as_mut()?;
                match self.grip {
                    Grip::NewWaypoint(_) => waypoints.insert(index, offset),
                    _ => waypoints[index] = offset,
                }
                offset_text(offset, frame.is_2d)
            }
        };
        Some((frame, text))
    }

    fn resize(
        &self,
        frame: &mut PieceBox,
        ray: Ray,
        (axis, side): (usize, f64),
        snap: Snap,
    ) -> Option<()> {
        let (normal, old) = (
            frame.pose.rotation * Vec3::AXES[axis] * side,
            frame.size()[axis],
        );
        let travel = ray.along(self.anchor, normal)?;
        let square = (0..3).find(|axis| normal[*axis].abs() > 1.0 - 1e-6);
        let pull = square.and_then(|axis| {
            let region = frame.in_world().swept(normal * travel);
            let level = self.anchor[axis] + normal[axis] * travel;
            Some(self.pull_on(&[level], axis, &region, snap)? * normal[axis])
        });
        let size = pull.map_or(rounded(old + travel, snap.metres), |pull| {
            old + travel + pull
        });
        frame.resize(
            axis,
            side,
            size.clamp(snap.metres.min(old).clamp(SIZES[0], SIZES[1]), SIZES[1]),
        );
        Some(())
    }

    /// Returns the slope of its top, in degrees.
    fn tilt(&self, frame: &mut PieceBox, ray: Ray, snap: Snap) -> Option<f64> {
        let hinge = frame.point(Vec3::Y - frame.uphill);
        let arm = self.anchor - hinge;
        let level = horizontal(arm)
            .try_normalize()
            .unwrap_or(-(frame.pose.rotation * Vec3::Y));
        let slope = if frame.is_2d {
            let to = ray.on_plane(self.anchor, Vec3::Z)? - hinge;
            to.y.atan2(to.dot(level))
        } else {
            // By height alone, which shows from every side.
            ((arm.y + ray.along(self.anchor, Vec3::Y)?) / arm.length())
                .clamp(-1.0, 1.0)
                .asin()
        };
        let degrees = rounded(slope.to_degrees(), snap.slope_degrees).clamp(-90.0, 90.0);
        let angle = degrees.to_radians() - arm.y.atan2(arm.dot(level));
        let turn = Quat::from_axis_angle(level.cross(Vec3::Y).try_normalize()?, angle);
        frame.pose.translation = hinge + turn * (frame.pose.translation - hinge);
        frame.pose.rotation = turn * frame.pose.rotation;
        Some(degrees)
    }

    /// How far the body, or its ghost at the offset `from`, is taken.
    fn travel(&self, ray: Ray, from: Vec3, snap: Snap, is_upright: bool) -> Option<Vec3> {
        let frame = &self.before;
        let (mut travel, axes): (_, &[usize]) = if is_upright {
            (Vec3::Y * ray.along(self.anchor, Vec3::Y)?, &[1])
        } else if frame.is_2d {
            (
                (ray.on_plane(self.anchor, Vec3::Z)? - self.anchor).with_z(0.0),
                &[0, 1],
            )
        } else {
            (
                horizontal(ray.on_plane(self.anchor, Vec3::Y)? - self.anchor),
                &[0, 2],
            )
        };
        let bounds = frame.in_world();
        let moved = Bounds::around(bounds.centre() + from + travel, bounds.half());
        let on_grid = match (self.grip, frame.form) {
            (Grip::Body, Form::Fixed) => frame.pose.translation + travel,
            (Grip::Body, _) => moved.min.with_y(moved.max.y),
            _ => from + travel,
        };
        for &axis in axes {
            let pull = self.pull_on(&[moved.min[axis], moved.max[axis]], axis, &moved, snap);
            travel[axis] += pull.unwrap_or(rounded(on_grid[axis], snap.metres) - on_grid[axis]);
        }
        Some(travel)
    }

    /// The least move that brings one of `levels` flush with a side of a neighbour of `region`.
    fn pull_on(&self, levels: &[f64], axis: usize, region: &Bounds, snap: Snap) -> Option<f64> {
        let region = region.grown(NEIGHBOURHOOD);
        let near = self.neighbours.iter().filter(|other| other.meets(&region));
        near.flat_map(|other| [other.min[axis], other.max[axis]])
            .flat_map(|side| levels.iter().map(move |level| side - level))
            .filter(|pull| snap != Snap::NONE && pull.abs() <= self.pull)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
    }
}

pub(super) fn size_text(frame: &PieceBox) -> String {
    let Vec3 { x, y, z } = frame.size();
    match frame.form {
        Form::Wedge | Form::Stairs => {
            let width = if frame.is_2d {
                String::new()
            } else {
                format!(", {x:.2} m wide")
            };
            let degrees = frame.degrees();
            format!(
                "{degrees:.1}°: rise {y:.2} m, run {:.2} m{width}",
                frame.run()
            )
        }
        _ if frame.is_2d => format!("{x:.2} × {y:.2} m"),
        _ => format!("{x:.2} × {y:.2} × {z:.2} m"),
    }
}

fn offset_text(Vec3 { x, y, z }: Vec3, is_2d: bool) -> String {
    if is_2d {
        format!("{x:.2}, {y:.2}")
    } else {
        format!("{x:.2}, {y:.2}, {z:.2}")
    }
}
