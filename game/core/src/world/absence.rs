//! Colliders that are away for a while. Each keeps its slot, so that queries list what is there in
//! one order, whatever has come and gone.

use super::{Mobility, NodeId, Solid, Timing, World};
use std::{collections::BTreeSet, sync::Arc};

impl World {
    /// A collider that is away.
    pub fn absent(&self, collider: NodeId) -> Option<&Solid> {
        self.absent.get(&collider).map(|(_, solid)| solid)
    }

    /// Takes these colliders away, and brings all others back.
    pub fn set_absent(&mut self, colliders: BTreeSet<NodeId>) {
        for (collider, (slot, solid)) in std::mem::take(&mut self.absent) {
            if colliders.contains(&collider) {
                self.absent.insert(collider, (slot, solid));
            } else {
                self.solids[slot as usize] = Some(solid.clone());
                self.put(solid);
            }
        }
        for collider in colliders {
            if let Some(slot) = self.slot_of(collider) {
                let solid = self.take_out(slot);
                self.absent
                    .extend(solid.map(|solid| (collider, (slot, solid))));
            }
        }
    }

    /// Times the path of a collider, if it is on `body`.
    pub fn set_timing(&mut self, body: NodeId, collider: NodeId, timing: Timing) -> Option<()> {
        let mut solid = self.get(collider).or(self.absent(collider))?.clone();
        match &mut solid.mobility {
            Mobility::OnPath(path) if solid.body == body && path.timing != Some(timing) => {
                Arc::make_mut(path).timing = Some(timing);
                self.put(solid);
            }
            _ => {}
        }
        Some(())
    }
}
