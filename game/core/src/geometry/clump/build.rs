//! Finds a mesh's crowded places, and gives each a tree.

use super::{Clump, Node, IS_FACE};
use crate::{
    geometry::{
        face::{area_of, longest_side, widened, Corners},
        split::{self, at_median, quarters},
        Bounds,
    },
    math::Vec3,
};
use parry3d::glamx::{self, Mat3A, Vec3A};
use rustc_hash::FxHashMap;

/// The side of the cells, in metres, whose narrow faces are counted and may make a clump.
const CELL: f32 = 0.5;
/// A face is narrow below this many metres.
const NARROW: f64 = 0.12;
/// Fewer faces than this in a cell are quicker to list than to search.
const CROWDED: usize = 20;
/// So are fewer than this in a whole mesh.
const FEWEST_IN_MESH: usize = 100;
/// A box is grown by this share of its distance from the clump's middle, for what 32 bits lose.
const PADDING: f32 = 1e-6;

/// Takes the faces that are in crowds out of `faces`.
pub fn take_clumps(faces: &mut Vec<Corners>) -> Vec<Clump> {
    if faces.len() < FEWEST_IN_MESH {
        return Vec::new();
    }
    let (mut number_by_cell, mut counts) = (FxHashMap::default(), Vec::new());
    let mut number_of = |corners: &Corners| {
        let ring = widened(corners);
        let [from, to] = longest_side(&ring);
        let narrow_area = (NARROW * NARROW) * from.distance_squared(to);
        if area_of(&ring).length_squared() > narrow_area {
            return None;
        }
        let cell = (middle_of(corners) / CELL).floor().as_ivec3().to_array();
        let number = *number_by_cell.entry(cell).or_insert_with(|| {
            counts.push(0);
            counts.len() as u32 - 1
        });
        counts[number as usize] += 1;
        Some(number)
    };
    let mut numbers = Vec::from_iter(faces.iter().map(&mut number_of)).into_iter();
    let crowd_of = |count: &usize| (*count >= CROWDED).then(|| Vec::with_capacity(*count));
    let mut crowds = Vec::from_iter(counts.iter().map(crowd_of));
    faces.retain(|corners| {
        let number = numbers.next().flatten();
        let crowd = number.and_then(|number| crowds[number as usize].as_mut());
        crowd.map(|crowd| crowd.push(*corners)).is_none()
    });
    let mut clumps = Vec::from_iter(crowds.into_iter().flatten().map(clump_of));
    let mut next = (faces.len() + clumps.len()) as u32;
    for clump in &mut clumps {
        clump.first_index = next;
        next += clump.faces.len() as u32;
    }
    clumps
}

fn middle_of([a, b, c, d]: &Corners) -> glamx::Vec3 {
    (a.min(*b).min(c.min(*d)) + a.max(*b).max(c.max(*d))) * 0.5
}

#[derive(Clone, Copy)]
struct Item {
    middle: [f32; 3],
    face: u32,
}

impl split::Item for Item {
    fn middle(&self) -> Vec3A {
        Vec3A::from_array(self.middle)
    }

    fn number(&self) -> u32 {
        self.face
    }
}

/// Which way some faces face and which way they are long, each summed whatever its sign.
#[derive(Clone, Copy, Default)]
struct Grain {
    normal: Vec3,
    along: Vec3,
}

impl Grain {
    fn of(corners: &Corners) -> Self {
        let ring = widened(corners);
        let [from, to] = longest_side(&ring);
        Self {
            normal: area_of(&ring),
            along: to - from,
        }
    }

    fn add(&mut self, other: Self) {
        self.normal += other.normal * self.normal.dot(other.normal).signum();
        self.along += other.along * self.along.dot(other.along).signum();
    }

    fn axes(self) -> [Vec3; 3] {
        let normal = self.normal.normalize_or(Vec3::Y);
        let across = normal.cross(self.along.normalize_or(Vec3::X));
        let across = if across.length_squared() > 1e-6 {
            across.normalize()
        } else {
            normal.any_orthonormal_vector()
        };
        [normal, across, normal.cross(across)]
    }
}

struct Builder<'a> {
    unsorted: &'a [Corners],
    origin: glamx::Vec3,
    nodes: Vec<Node>,
    /// In the order of the tree's leaves, so that each node's are together.
    faces: Vec<Corners>,
}

fn clump_of(faces: Vec<Corners>) -> Clump {
    let bounds = Bounds::of(faces.iter().flat_map(widened));
    let item = |(corners, face)| Item {
        middle: middle_of(corners).to_array(),
        face,
    };
    let mut builder = Builder {
        unsorted: &faces,
        origin: bounds.centre().as_vec3(),
        nodes: Vec::with_capacity(faces.len() / 2),
        faces: Vec::with_capacity(faces.len()),
    };
    builder.add(&mut Vec::from_iter(faces.iter().zip(0..).map(item)));
    Clump {
        bounds,
        origin: builder.origin.as_dvec3(),
        first_index: 0,
        nodes: builder.nodes.into(),
        faces: builder.faces.into(),
    }
}

impl Builder<'_> {
    fn add(&mut self, items: &mut [Item]) -> (u32, Grain) {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        let mut whole = Grain::default();
        for group in quarters(items, at_median) {
            if !group.is_empty() {
                whole.add(self.add_child(index, group));
            }
        }
        (index as u32, whole)
    }

    fn add_child(&mut self, parent: usize, items: &mut [Item]) -> Grain {
        let first = self.faces.len();
        let (child, grain) = if let [only] = items {
            self.faces.push(self.unsorted[only.face as usize]);
            (IS_FACE | first as u32, Grain::of(&self.faces[first]))
        } else {
            self.add(items)
        };
        let axes = grain.axes();
        let [x, y, z] = axes.map(|axis| axis.as_vec3a());
        let to_box = Mat3A::from_cols(x, y, z).transpose();
        let (mut min, mut max) = (Vec3A::MAX, Vec3A::MIN);
        for corner in self.faces[first..].as_flattened() {
            let at = *corner - self.origin;
            let at = to_box.x_axis * at.x + to_box.y_axis * at.y + to_box.z_axis * at.z;
            (min, max) = (min.min(at), max.max(at));
        }
        let padding = PADDING * min.abs().max(max.abs()).max_element();
        let node = &mut self.nodes[parent];
        let lane = node
            .children
            .iter()
            .take_while(|child| **child != 0)
            .count();
        node.children[lane] = child;
        node.boxes
            .set(lane, axes, (min - padding).into(), (max + padding).into());
        grain
    }
}
