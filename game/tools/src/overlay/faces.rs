//! Any collider as flat faces.

use std::f64::consts::{PI, TAU};
use surefoot_core::{
    geometry::{Convex, Polygon},
    math::{Vec2, Vec3},
    world::Solid,
};

/// The faces in one turn of a round shape.
pub(super) const SEGMENTS: u32 = 32;

/// A convex face or, with two corners, the side of a 2D shape.
#[derive(Clone, Copy)]
pub(super) struct Face<'a> {
    pub corners: &'a [Vec3],
    pub normal: Vec3,
}

impl Face<'_> {
    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> + '_ {
        let corners = self.corners.iter().copied();
        corners.clone().zip(corners.cycle().skip(1))
    }

    /// Its area or, in 2D, its length.
    pub fn size(&self) -> f64 {
        let first = self.corners[0];
        if let [_, last] = self.corners {
            return first.distance(*last);
        }
        let fan = self.edges().map(|(a, b)| (a - first).cross(b - first));
        0.5 * fan.sum::<Vec3>().length()
    }
}

/// Visits each face of a collider, where it is at the start of play.
pub(super) fn of(solid: &Solid, mut visit: impl FnMut(Face)) {
    let pose = solid.pose_at(0.0);
    let everywhere = solid.shape.bounds().placed(&pose).grown(1.0);
    let mut face = |corners: &[Vec3], normal| visit(Face { corners, normal });
    solid
        .shape
        .parts_in(&pose, &everywhere, |_, part| of_part(&part, &mut face));
}

fn of_part(part: &Convex, face: &mut impl FnMut(&[Vec3], Vec3)) {
    match *part {
        Convex::Box { centre, axes, half } => {
            let reach = |axis: usize| axes.col(axis % 3) * half[axis % 3];
            for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
                let (middle, u, v) = (
                    centre + reach(axis) * side,
                    reach(axis + 1),
                    reach(axis + 2),
                );
                let corners = [u + v, v - u, -u - v, u - v].map(|corner| middle + corner);
                face(&corners, axes.col(axis) * side);
            }
        }
        // It blocks from both sides.
        Convex::Face(flat) => {
            face(flat.corners(), flat.normal);
            face(flat.corners(), -flat.normal);
        }
        Convex::Cylinder(shape) | Convex::Cone(shape) => {
            let (radius, top) = (shape.radius, shape.half_height);
            let is_cone = matches!(part, Convex::Cone(_));
            let top_radius = if is_cone { 0.0 } else { radius };
            let profile = [(0.0, -top), (radius, -top), (top_radius, top), (0.0, top)];
            turned(shape.centre, shape.axis, &profile.map(Vec2::from), face);
        }
        Convex::Rod { ends, radius } if radius > 0.0 => {
            let along = ends[1] - ends[0];
            let profile: Vec<_> = half_capsule(along.length(), radius).collect();
            turned(ends[0], along.normalize_or(Vec3::Y), &profile, face);
        }
        Convex::Rod { .. } => {}
        Convex::Polygon(polygon) => {
            let corners = outline(&polygon);
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if let Some(normal) = (*from - *to).perp().try_normalize() {
                    face(&[from.extend(0.0), to.extend(0.0)], normal.extend(0.0));
                }
            }
        }
    }
}

/// The right half of a capsule from the origin to `length` up Y, from the bottom.
fn half_capsule(length: f64, radius: f64) -> impl Iterator<Item = Vec2> + Clone {
    let steps = SEGMENTS / 4;
    let quarter = move |first: f64, height: f64| {
        (0..=steps).map(move |step| {
            let angle = first + 0.5 * PI * f64::from(step) / f64::from(steps);
            Vec2::from_angle(angle) * radius + Vec2::Y * height
        })
    };
    quarter(-0.5 * PI, 0.0).chain(quarter(0.0, length))
}

/// A 2D shape's corners, anticlockwise.
fn outline(polygon: &Polygon) -> Vec<Vec2> {
    match *polygon.corners() {
        [from, to] if polygon.radius() > 0.0 => {
            let (length, up) = (from.distance(to), (to - from).normalize_or(Vec2::Y));
            let right = half_capsule(length, polygon.radius());
            let left = right.clone().map(|point| Vec2::Y * length - point);
            let place = |point: Vec2| from - up.perp() * point.x + up * point.y;
            right.chain(left).map(place).collect()
        }
        _ => polygon.corners().to_vec(),
    }
}

/// Turns a profile, which runs from the bottom with its `x` away from the axis, about that axis.
fn turned(origin: Vec3, axis: Vec3, profile: &[Vec2], face: &mut impl FnMut(&[Vec3], Vec3)) {
    let (u, v) = axis.any_orthonormal_pair();
    let step = TAU / f64::from(SEGMENTS);
    let outward = |turn: f64| u * (turn * step).cos() + v * (turn * step).sin();
    // The faces touch the true shape from outside, so that it hides none of them.
    let widening = (0.5 * step).cos().recip();
    let place = |point: Vec2, turn| origin + outward(turn) * point.x * widening + axis * point.y;
    for pair in profile
        .windows(2)
        .filter(|pair| pair[0].distance(pair[1]) > 1e-9)
    {
        let (low, high) = (pair[0], pair[1]);
        let normal = (low - high).perp().normalize();
        for turn in (0..SEGMENTS).map(f64::from) {
            let next = turn + 1.0;
            let corners = [(low, turn), (low, next), (high, next), (high, turn)];
            face(
                &corners.map(|(point, turn)| place(point, turn)),
                outward(turn + 0.5) * normal.x + axis * normal.y,
            );
        }
    }
}
