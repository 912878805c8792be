use crate::geometry::Bounds;
use parry3d::{
    bounding_volume::BoundingVolume,
    partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace},
};

/// Finds the slots whose boxes meet a region.
#[derive(Clone, Default)]
pub(super) struct Tree {
    bvh: Bvh,
    /// Leaves added one by one since it was last built whole; each makes it a little slower.
    insertions: u32,
    removals: u32,
    workspace: BvhWorkspace,
}

impl std::fmt::Debug for Tree {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Tree of {}", self.bvh.leaf_count())
    }
}

impl Tree {
    pub fn insert(&mut self, slot: u32, bounds: &Bounds) {
        self.remove(slot);
        self.bvh.insert(bounds.to_leaf(), slot);
        self.insertions = self.insertions.saturating_add(1);
    }

    /// Tells whether it was there.
    pub fn remove(&mut self, slot: u32) -> bool {
        if self.bvh.leaf_node(slot).is_none() {
            return false;
        }
        self.bvh.remove(slot);
        // Only a refit frees the nodes that removals leave behind.
        self.removals += 1;
        if self.removals > 4 + self.bvh.leaf_count() / 2 && self.bvh.leaf_count() > 2 {
            self.bvh.refit(&mut self.workspace);
            self.removals = 0;
        }
        true
    }

    pub fn covers(&self, slot: u32, bounds: &Bounds) -> bool {
        self.bvh
            .leaf_node(slot)
            .is_some_and(|leaf| leaf.aabb().contains(&bounds.to_aabb()))
    }

    /// Builds the tree afresh once a good share of it has come leaf by leaf.
    pub fn rebuild_if_worn(&mut self) {
        if self.insertions > 16 + self.bvh.leaf_count() / 2 && self.bvh.leaf_count() > 2 {
            let leaves = self.bvh.leaves(|_| true);
            let leaves =
                leaves.filter_map(|slot| Some((slot as usize, self.bvh.leaf_node(slot)?.aabb())));
            *self = Self {
                bvh: Bvh::from_iter(BvhBuildStrategy::Binned, leaves),
                ..Self::default()
            };
        }
    }

    #[inline]
    pub fn each_in(&self, region: &Bounds, visit: impl FnMut(u32)) {
        if !self.bvh.is_empty() {
            self.bvh.intersect_aabb(&region.to_aabb()).for_each(visit);
        }
    }
}
