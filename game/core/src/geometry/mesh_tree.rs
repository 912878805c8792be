//! Finds a mesh's parts in a box. Each node has four children, which are tested at once.

use super::Bounds;
use parry3d::glamx::{Vec3A, Vec4};
use std::sync::atomic::{AtomicU32, Ordering};

/// The places at which a split is tried, along the longest axis.
const BINS: usize = 12;
/// Below this depth, parts are split by count, so that no mesh makes the tree much deeper.
const DEEPEST_BY_AREA: usize = 16;

/// Parts are visited about so many at a time.
const BATCH: usize = 32;
const PATCH_NODES: usize = 53;
/// How far a body can go, in metres, before its patch is looked up again.
const PATCH_MARGIN: Vec3A = Vec3A::new(0.3, 0.15, 0.3);

#[derive(Clone, Debug)]
pub(super) struct MeshTree {
    nodes: Vec<Node>,
    /// Tells a patch of this tree from one of any other.
    id: u32,
}

/// The nodes of one mesh that hold the parts around a body, which it keeps from tick to tick.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    extent: Extent,
    tree: u32,
    count: u32,
    nodes: [u32; PATCH_NODES],
}

impl Default for Patch {
    fn default() -> Self {
        Self {
            extent: Extent::EMPTY,
            tree: 0,
            count: 0,
            nodes: [0; PATCH_NODES],
        }
    }
}

struct Search {
    low: [Vec4; 3],
    high: [Vec4; 3],
    descends: bool,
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
struct Extent {
    min: Vec3A,
    max: Vec3A,
}

#[derive(Clone, Copy)]
struct Leaf {
    extent: Extent,
    part: u32,
}

impl Extent {
    const EMPTY: Self = Self {
        min: Vec3A::MAX,
        max: Vec3A::MIN,
    };

    /// Rounding keeps order, so boxes that meet still meet in 32 bits.
    #[inline]
    fn of(bounds: &Bounds) -> Self {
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

fn extent_of(leaves: &[Leaf]) -> Extent {
    leaves
        .iter()
        .fold(Extent::EMPTY, |all, leaf| all.union(leaf.extent))
}

/// Sorts the leaves into two groups that are cheap to search. With two or more, neither is empty.
fn split(leaves: &mut [Leaf], by_area: bool) -> (&mut [Leaf], &mut [Leaf]) {
    let centres = leaves.iter().map(|leaf| leaf.extent.centre());
    let spread = centres.fold(Extent::EMPTY, |all, centre| {
        all.union(Extent {
            min: centre,
            max: centre,
        })
    });
    let axis = (spread.max - spread.min).max_position();
    let place = |leaf: &Leaf| leaf.extent.centre()[axis];
    let mut count = leaves.len() / 2;
    if by_area && leaves.len() > 16 {
        let scale = BINS as f32 / (spread.max - spread.min)[axis];
        let mut bins = [(0, Extent::EMPTY); BINS];
        for leaf in leaves.iter() {
            let bin =
                &mut bins[(((place(leaf) - spread.min[axis]) * scale) as usize).min(BINS - 1)];
            *bin = (bin.0 + 1, bin.1.union(leaf.extent));
        }
        let joined = |bins: &[(usize, Extent)]| {
            bins.iter().fold((0, Extent::EMPTY), |all, bin| {
                (all.0 + bin.0, all.1.union(bin.1))
            })
        };
        let splits = (1..BINS)
            .map(|at| (joined(&bins[..at]), joined(&bins[at..])))
            .filter(|(low, high)| low.0 > 0 && high.0 > 0);
        let costs = splits.map(|(low, high)| {
            (
                low.0 as f32 * low.1.weight() + high.0 as f32 * high.1.weight(),
                low.0,
            )
        });
        count = costs
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(count, |(_, count)| count);
    }
    if count > 0 {
        leaves.select_nth_unstable_by(count, |a, b| {
            place(a).total_cmp(&place(b)).then(a.part.cmp(&b.part))
        });
    }
    leaves.split_at_mut(count)
}

impl MeshTree {
    pub fn new(parts: impl Iterator<Item = Bounds>) -> Self {
        let leaves = parts.zip(0..).map(|(bounds, part)| Leaf {
            extent: Extent::of(&bounds),
            part,
        });
        static MADE: AtomicU32 = AtomicU32::new(0);
        let mut tree = Self {
            nodes: Vec::new(),
            id: MADE.fetch_add(1, Ordering::Relaxed),
        };
        tree.add(&mut Vec::from_iter(leaves), 0);
        tree.nodes.shrink_to_fit();
        tree
    }

    fn add(&mut self, leaves: &mut [Leaf], depth: usize) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node {
            min: [Vec4::INFINITY; 3],
            max: [Vec4::NEG_INFINITY; 3],
            children: [0; 4],
            part_lanes: 0,
        });
        let by_area = depth < DEEPEST_BY_AREA;
        let (low, high) = split(leaves, by_area);
        let ((a, b), (c, d)) = (split(low, by_area), split(high, by_area));
        for (lane, group) in [a, b, c, d].into_iter().enumerate() {
            let extent = extent_of(group);
            let child = match group {
                [] => continue,
                [only] => only.part,
                _ => self.add(group, depth + 1),
            };
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            node.part_lanes |= u32::from(group.len() == 1) << lane;
            for axis in 0..3 {
                (node.min[axis][lane], node.max[axis][lane]) = (extent.min[axis], extent.max[axis]);
            }
        }
        index as u32
    }

    /// Visits the parts whose boxes meet `region`, in batches, and in an order that `patch` has no effect on.
    #[inline(always)]
    pub fn each_in(
        &self,
        region: &Bounds,
        patch: Option<&mut Patch>,
        mut visit: impl FnMut(&[u32]),
    ) {
        let extent = Extent::of(region);
        let known = patch.and_then(|patch| self.renewed(patch, extent));
        let (mut found, mut count) = ([0; 2 * BATCH], 0);
        let mut search = Search::of(extent, known);
        while let Some((index, lanes)) = search.next_in(&self.nodes) {
            for (lane, child) in self.nodes[index as usize].children.into_iter().enumerate() {
                found[count % (2 * BATCH)] = child;
                count += (lanes >> lane & 1) as usize;
            }
            if count > BATCH || search.is_over() {
                visit(&found[..count]);
                count = 0;
            }
        }
    }

    /// The nodes that hold all parts in `extent`, unless they are too many for a patch.
    #[inline]
    fn renewed<'a>(&self, patch: &'a mut Patch, extent: Extent) -> Option<&'a [u32]> {
        if patch.tree != self.id || !patch.extent.contains(extent) {
            let extent = Extent {
                min: extent.min - PATCH_MARGIN,
                max: extent.max + PATCH_MARGIN,
            };
            (patch.tree, patch.extent, patch.count) = (self.id, extent, 0);
            let mut search = Search::of(extent, None);
            while let Some((index, lanes)) = search.next_in(&self.nodes) {
                if patch.count == PATCH_NODES as u32 || search.is_crowded() {
                    patch.count = PATCH_NODES as u32;
                    break;
                }
                patch.nodes[patch.count as usize] = index;

                patch.count += u32::from(lanes != 0);
            }
        }
        (patch.count < PATCH_NODES as u32).then(|| &patch.nodes[..patch.count as usize])
    }

    #[inline]
    pub fn is_large(&self) -> bool {
        self.nodes.len() > 4 * PATCH_NODES
    }

    /// What a search of `patch` will read.
    #[inline]
    pub fn records_of<'a>(&'a self, patch: &'a Patch) -> impl Iterator<Item = &'a impl Sized> {
        patch.nodes[..patch.count as usize]
            .iter()
            .filter_map(|index| self.nodes.get(*index as usize))
    }
}

impl Search {
    /// A search of the whole tree, or of the `known` nodes alone.
    #[inline(always)]
    fn of(extent: Extent, known: Option<&[u32]>) -> Self {
        let [low, high] = [extent.min, extent.max].map(|corner| corner.to_array().map(Vec4::splat));
        let mut search = Self {
            low,
            high,
            descends: known.is_none(),
            waiting: [0; 256],
            first: 0,
            end: 1,
        };
        if let Some(known) = known {
            search.waiting[..known.len()].copy_from_slice(known);
            search.end = known.len() as u8;
        }
        search
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.first == self.end
    }

    #[inline(always)]
    fn is_crowded(&self) -> bool {
        self.end.wrapping_sub(self.first) >= 128
    }

    /// The next node, and a bit for each of its children that is a part and is met.
    #[inline(always)]
    fn next_in(&mut self, nodes: &[Node]) -> Option<(u32, u32)> {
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
        if self.descends {
            // Which children are met cannot be predicted, so nothing branches on it.
            for (lane, child) in node.children.into_iter().enumerate() {
                self.waiting[usize::from(self.end)] = child;
                self.end = self
                    .end
                    .wrapping_add(((lanes & !node.part_lanes) >> lane & 1) as u8);
            }
        }
        Some((index, lanes & node.part_lanes))
    }
}
