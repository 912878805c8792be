//! Finds a mesh's parts in a box. Each node has four children, which are tested at once.

use super::{
    split::{at_median, quarters, spread, Item},
    Bounds,
};
use parry3d::glamx::{Vec3A, Vec4};
use std::sync::atomic::{AtomicU32, Ordering};

/// The places at which a split is tried, along the longest axis.
const BINS: usize = 12;
/// A split is chosen by about so many of its parts.
const SAMPLE: usize = 128;
/// Below this depth, parts are split by count, so that no mesh makes the tree much deeper.
const DEEPEST_BY_AREA: usize = 16;

/// Parts are visited about so many at a time.
const BATCH: usize = 32;
const PATCH_PARTS: usize = 50;
/// A patch reaches this many metres round its body, and so much further on the way that it is going.
const PATCH_MARGIN: f32 = 0.12;
const PATCH_LEAD: f32 = 0.7;
/// A tree of no more nodes than this is as quick to search as a patch.
const FEW_NODES: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct MeshTree {
    nodes: Vec<Node>,
    /// Tells a patch of this tree from one of any other.
    id: u32,
}

/// The parts of one mesh that are around a body, which it keeps from tick to tick.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Patch {
    extent: Extent,
    /// The middle of the query that it was made for.
    origin: Vec3A,
    tree: u32,
    count: u32,
    parts: [u32; PATCH_PARTS],
}

impl Patch {
    /// None where they are too many.
    #[inline]
    pub fn parts(&self) -> Option<&[u32]> {
        self.parts.get(..self.count as usize)
    }
}

impl Default for Patch {
    fn default() -> Self {
        Self {
            extent: Extent::EMPTY,
            origin: Vec3A::ZERO,
            tree: 0,
            count: 0,
            parts: [0; PATCH_PARTS],
        }
    }
}

struct Search {
    low: [Vec4; 3],
    high: [Vec4; 3],
    waiting: [u32; 256],
    first: u8,
    end: u8,
}

/// Two cache lines.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Node {
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; 4],
    /// A bit for each child that is a part, and not a node.
    part_lanes: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub min: Vec3A,
    pub max: Vec3A,
}

#[derive(Clone, Copy)]
struct Leaf {
    extent: Extent,
    part: u32,
}

impl Item for Leaf {
    fn middle(&self) -> Vec3A {
        self.extent.centre()
    }

    fn number(&self) -> u32 {
        self.part
    }
}

impl Extent {
    const EMPTY: Self = Self {
        min: Vec3A::MAX,
        max: Vec3A::MIN,
    };

    /// Rounding keeps order, so boxes that meet still meet in 32 bits.
    #[inline]
    pub fn of(bounds: &Bounds) -> Self {
        Self {
            min: bounds.min.as_vec3a(),
            max: bounds.max.as_vec3a(),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    #[inline]
    fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (self.min.cmple(other.max) & self.max.cmpge(other.min)).all()
    }

    fn centre(self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    /// How likely a query is to meet it: queries are about a metre across.
    fn weight(self) -> f32 {
        (self.max - self.min + 1.0)
            .max(Vec3A::ZERO)
            .element_product()
    }
}

/// Sorts the leaves into two groups that are cheap to search, and counts the first.
fn by_area(leaves: &mut [Leaf]) -> usize {
    if leaves.len() <= 16 {
        return at_median(leaves);
    }
    let sample = leaves.iter().step_by(leaves.len().div_ceil(SAMPLE));
    let (min, max) = spread(sample.clone());
    let axis = (max - min).max_position();
    let scale = BINS as f32 / (max - min)[axis];
    let bin_of =
        |leaf: &Leaf| (((leaf.middle()[axis] - min[axis]) * scale) as u32 as usize).min(BINS - 1);
    let Some(first_high) = cheapest_split(sample.map(|leaf| (bin_of(leaf), leaf.extent))) else {
        return at_median(leaves);
    };
    let mut count = 0;
    for index in 0..leaves.len() {
        let is_low = bin_of(&leaves[index]) < first_high;
        leaves.swap(index, count);
        count += usize::from(is_low);
    }
    count
}

/// The first bin of the higher group, unless all the extents are in one.
fn cheapest_split(extents: impl Iterator<Item = (usize, Extent)>) -> Option<usize> {
    let join = |one: (f32, Extent), other: (f32, Extent)| (one.0 + other.0, one.1.union(other.1));
    let mut bins = [(0.0, Extent::EMPTY); BINS];
    for (bin, extent) in extents {
        bins[bin] = join(bins[bin], (1.0, extent));
    }
    let (mut below, mut above) = (bins, bins);
    for at in 1..BINS {
        below[at] = join(below[at], below[at - 1]);
        above[BINS - 1 - at] = join(above[BINS - 1 - at], above[BINS - at]);
    }
    let splits = (1..BINS).filter(|at| below[at - 1].0 > 0.0 && above[*at].0 > 0.0);
    let cost = |(count, extent): (f32, Extent)| count * extent.weight();
    let costs = splits.map(|at| (cost(below[at - 1]) + cost(above[at]), at));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
}

impl MeshTree {
    pub fn new(parts: impl Iterator<Item = Extent>) -> Self {
        let leaves = parts.zip(0..).map(|(extent, part)| Leaf { extent, part });
        static MADE: AtomicU32 = AtomicU32::new(0);
        let mut tree = Self {
            nodes: Vec::new(),
            id: MADE.fetch_add(1, Ordering::Relaxed),
        };
        tree.add(&mut Vec::from_iter(leaves), 0);
        tree.nodes.shrink_to_fit();
        tree
    }

    fn add(&mut self, leaves: &mut [Leaf], depth: usize) -> (u32, Extent) {
        let index = self.nodes.len();
        self.nodes.push(Node {
            min: [Vec4::INFINITY; 3],
            max: [Vec4::NEG_INFINITY; 3],
            children: [0; 4],
            part_lanes: 0,
        });
        let groups = if depth < DEEPEST_BY_AREA {
            quarters(leaves, by_area)
        } else {
            quarters(leaves, at_median)
        };
        let mut whole = Extent::EMPTY;
        for (lane, group) in groups.into_iter().enumerate() {
            let (child, extent) = match group {
                [] => continue,
                [only] => (only.part, only.extent),
                _ => self.add(group, depth + 1),
            };
            whole = whole.union(extent);
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            node.part_lanes |= u32::from(group.len() == 1) << lane;
            for axis in 0..3 {
                (node.min[axis][lane], node.max[axis][lane]) = (extent.min[axis], extent.max[axis]);
            }
        }
        (index as u32, whole)
    }

    /// Visits the parts whose boxes meet `extent`, and with a `patch` some others, in batches of at
    /// most 64. The patch has no effect on the order.
    #[inline(always)]
    pub fn each_in(
        &self,
        extent: Extent,
        patch: Option<&mut Patch>,
        mut visit: impl FnMut(&[u32]),
    ) {
        let known = patch.and_then(|patch| {
            if patch.tree != self.id || !patch.extent.contains(extent) {
                self.renew(patch, extent);
            }
            patch.parts()
        });
        match known {
            Some(parts) => visit(parts),
            None => self.search(extent, &mut visit),
        }
    }

    fn search(&self, extent: Extent, visit: &mut dyn FnMut(&[u32])) {
        let (mut found, mut count) = ([0; 2 * BATCH], 0);
        let mut search = Search::of(extent);
        while let Some((children, lanes)) = search.next_in(&self.nodes) {
            count = keep(&mut found, count, children, lanes);
            if count > BATCH || search.is_over() {
                visit(&found[..count]);
                count = 0;
            }
        }
    }

    fn renew(&self, patch: &mut Patch, extent: Extent) {
        let lead = (extent.centre() - patch.origin).normalize_or_zero() * PATCH_LEAD;
        (patch.tree, patch.origin) = (self.id, extent.centre());
        patch.extent = Extent {
            min: extent.min + lead.min(Vec3A::ZERO) - PATCH_MARGIN,
            max: extent.max + lead.max(Vec3A::ZERO) + PATCH_MARGIN,
        };
        let (mut found, mut count) = ([0; 2 * BATCH], 0);
        let mut search = Search::of(patch.extent);
        while let Some((children, lanes)) = search.next_in(&self.nodes) {
            count = keep(&mut found, count, children, lanes);
            // A crowded search goes in another order.
            if count > PATCH_PARTS || search.is_crowded() {
                patch.count = u32::MAX;
                return;
            }
        }
        patch.parts.copy_from_slice(&found[..PATCH_PARTS]);
        patch.count = count as u32;
    }

    #[inline]
    pub fn is_large(&self) -> bool {
        self.nodes.len() > FEW_NODES
    }
}

/// Adds the children that have a bit in `lanes` to the `count` that are found, and counts again.
#[inline(always)]
fn keep(found: &mut [u32; 2 * BATCH], mut count: usize, children: [u32; 4], lanes: u32) -> usize {
    for (lane, child) in children.into_iter().enumerate() {
        found[count % (2 * BATCH)] = child;
        count += (lanes >> lane & 1) as usize;
    }
    count
}

impl Search {
    #[inline(always)]
    fn of(extent: Extent) -> Self {
        let [low, high] = [extent.min, extent.max].map(|corner| corner.to_array().map(Vec4::splat));
        Self {
            low,
            high,
            waiting: [0; 256],
            first: 0,
            end: 1,
        }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.first == self.end
    }

    #[inline(always)]
    fn is_crowded(&self) -> bool {
        self.end.wrapping_sub(self.first) >= 128
    }

    /// The next node's children, and a bit for each that is a part and is met.
    #[inline(always)]
    fn next_in(&mut self, nodes: &[Node]) -> Option<([u32; 4], u32)> {
        // Nodes of one level are fetched from memory together. Going deep instead keeps the queue
        // short: three more wait at each level, and no tree has more than 32.
        let place = if self.is_over() {
            return None;
        } else if self.is_crowded() {
            self.end = self.end.wrapping_sub(1);
            self.end
        } else {
            self.first = self.first.wrapping_add(1);
            self.first.wrapping_sub(1)
        };
        let index = self.waiting[usize::from(place)];
        let node = &nodes[index as usize];
        let meets = |axis: usize| {
            node.min[axis].cmple(self.high[axis]) & node.max[axis].cmpge(self.low[axis])
        };
        let lanes = (meets(0) & meets(1) & meets(2)).bitmask();
        // Which children are met cannot be predicted, so nothing branches on it.
        for (lane, child) in node.children.into_iter().enumerate() {
            self.waiting[usize::from(self.end)] = child;
            self.end = self
                .end
                .wrapping_add(((lanes & !node.part_lanes) >> lane & 1) as u8);
        }
        Some((node.children, lanes & node.part_lanes))
    }
}
