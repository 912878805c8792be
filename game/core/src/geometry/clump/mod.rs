//! A crowd of small faces, such as a piece of a finely rounded prop. They are never listed. A query
//! asks for the nearest, which costs about the same however many there are.

mod build;

pub(super) use build::take_clumps;

use super::{
    boxes::{Boxes, Segment},
    face::Corners,
    Bounds, Convex, Hull,
};
use crate::{
    math::{Pose, Vec3},
    tolerance::{HIDING_DEPTH, HIDING_GRADE, NO_DISTANCE},
};
use parry3d::glamx::Vec4;
use smallvec::SmallVec;
use std::ops::Range;

/// Marks a node's child that is a face.
const IS_FACE: u32 = 1 << 31;
/// Three wait at each level of a tree, which is balanced.
const MOST_WAITING: usize = 48;

#[derive(Clone, Debug)]
pub struct Clump {
    pub bounds: Bounds,
    /// The boxes are measured from here, so that 32 bits are enough.
    origin: Vec3,
    /// Of its first face, among its mesh's parts.
    first_index: u32,
    nodes: Box<[Node]>,
    faces: Box<[Corners]>,
}

/// Four cache lines. No child is the root, so zero is none.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Node {
    boxes: Boxes,
    children: [u32; 4],
}

/// The plane at a surface that a body is near. What is behind it, or in a shallow bowl before it, is
/// more of the same surface, and the body would meet the plane first.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub normal: Vec3,
    pub point: Vec3,
}

impl Screen {
    /// `offset` leads from `point` to the body's axis.
    #[inline]
    pub fn hides(&self, point: Vec3, offset: Vec3) -> bool {
        let across = offset.reject_from_normalized(self.normal).length();
        self.normal.dot(point - self.point) <= HIDING_DEPTH + HIDING_GRADE * across
    }
}

/// A search for the faces that are near an upright capsule.
#[derive(Clone, Copy)]
pub struct Nearness<'a> {
    pub hull: Hull,
    pub feet: Vec3,
    /// A face is within this of the capsule at some point of its way down by `drop`.
    pub margin: f64,
    pub drop: f64,
    pub screens: &'a [Screen],
}

impl Clump {
    pub fn indices(&self) -> Range<u32> {
        self.first_index..self.first_index + self.faces.len() as u32
    }

    /// One of its [`Self::indices`].
    #[inline]
    pub fn face(&self, index: u32, pose: &Pose) -> Convex {
        Convex::of_mesh(&self.faces[(index - self.first_index) as usize], pose)
    }

    /// Visits, with its index, each face that may be in `region` when its mesh is at `pose`.
    pub fn parts_in(&self, pose: &Pose, region: &Bounds, mut visit: impl FnMut(u32, Convex)) {
        let region = region.seen_from(pose);
        let region = Bounds {
            min: region.min.max(self.bounds.min),
            max: region.max.min(self.bounds.max),
        };
        let (centre, half) = (region.centre() - self.origin, region.half());
        let keys = |boxes: &Boxes| boxes.clearance(centre.as_vec3(), half.as_vec3());
        self.search(NO_DISTANCE, keys, |index| {
            visit(index, self.face(index, pose));
            NO_DISTANCE
        });
    }

    /// Visits, about nearest first, the faces that may be nearer than `limit`, which each visit sets anew.
    #[inline]
    pub fn each_near(
        &self,
        pose: &Pose,
        near: &Nearness,
        limit: f64,
        mut visit: impl FnMut(u32, Convex) -> f64,
    ) {
        let to_own = pose.rotation.inverse();
        let (axis, radius) = (self.axis_of(pose, near.hull, near.feet), near.hull.radius);
        let swept = Segment {
            start: axis.start - axis.direction * near.drop as f32,
            length: axis.length + near.drop as f32,
            ..axis
        };
        let plane_of = |screen: &Screen| {
            let normal = to_own * screen.normal;
            let point = to_own * (screen.point - pose.translation) - self.origin;
            (normal.as_vec3(), (normal.dot(point) + HIDING_DEPTH) as f32)
        };
        let planes: SmallVec<[_; 8]> = near.screens.iter().map(plane_of).collect();
        let reach = Vec4::splat((radius + near.margin) as f32);
        let keys = |boxes: &Boxes| {
            let gap = boxes.gap(&boxes.see(&axis));
            let mut is_out = gap.distance.cmpgt(reach);
            if near.drop > 0.0 && is_out.any() {
                is_out &= boxes.gap(&boxes.see(&swept)).distance.cmpgt(reach);
            }
            for (normal, offset) in &planes {
                let (height, across) = boxes.along_and_across(*normal, &gap);
                is_out |= height.cmple(across * HIDING_GRADE as f32 + *offset);
            }
            Vec4::select(is_out, Vec4::INFINITY, gap.distance.max(Vec4::ZERO))
        };
        self.search(limit + radius, keys, |index| {
            visit(index, self.face(index, pose)) + radius
        });
    }

    /// Visits, about first met first, the faces that a hull may touch on going as far as `limit` along
    /// `direction`. Each visit sets the limit anew.
    #[inline]
    pub fn each_along(
        &self,
        pose: &Pose,
        (hull, feet): (Hull, Vec3),
        direction: Vec3,
        limit: f64,
        mut visit: impl FnMut(u32, Convex) -> f64,
    ) {
        let axis = self.axis_of(pose, hull, feet);
        let way = (pose.rotation.inverse() * direction).as_vec3();
        // A cast arrives a little early, and 32 bits lose more of a far start.
        let radius =
            (hull.radius + 2.0 * NO_DISTANCE) as f32 + 1e-6 * axis.start.abs().max_element();
        let keys = |boxes: &Boxes| boxes.travel(&boxes.see(&axis), radius, way);
        self.search(limit, keys, |index| visit(index, self.face(index, pose)));
    }

    #[inline]
    fn axis_of(&self, pose: &Pose, hull: Hull, feet: Vec3) -> Segment {
        let (start, direction) = if pose.rotation.w == 1.0 {
            (feet - pose.translation, Vec3::Y)
        } else {
            let up = pose.rotation.inverse() * Vec3::Y;
            (pose.inverse_transform_point(feet), up)
        };
        Segment {
            start: (start + direction * hull.radius - self.origin).as_vec3(),
            direction: direction.as_vec3(),
            length: (hull.height - 2.0 * hull.radius) as f32,
        }
    }

    /// Goes down the tree, least key first, and leaves out each box whose key is over the limit.
    #[inline(always)]
    fn search(&self, limit: f64, keys: impl Fn(&Boxes) -> Vec4, mut visit: impl FnMut(u32) -> f64) {
        let mut limit = limit as f32;
        let (mut waiting, mut count) = ([(f32::MIN, 0); MOST_WAITING], 1);
        while count > 0 {
            count -= 1;
            let (key, child) = waiting[count];
            if key > limit {
                continue;
            }
            if child & IS_FACE != 0 {
                limit = visit(self.first_index + (child & !IS_FACE)) as f32;
                continue;
            }
            let (node, first) = (&self.nodes[child as usize], count);
            for (key, child) in keys(&node.boxes).to_array().into_iter().zip(node.children) {
                if key <= limit && child != 0 {
                    let mut place = count;
                    while place > first && waiting[place - 1].0 <= key {
                        waiting[place] = waiting[place - 1];
                        place -= 1;
                    }
                    (waiting[place], count) = ((key, child), count + 1);
                }
            }
        }
    }
}
