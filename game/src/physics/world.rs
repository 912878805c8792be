use super::{tree::Tree, Clock, Groups, Marks, Mobility, Solid};
use crate::{
    geometry::{Bounds, Convex},
    math::Vec3,
};
use fyrox::{core::pool::Handle, scene::node::Node};

/// How far a moving collider may stray before its place in the tree is renewed, in metres.
const ROAMING_MARGIN: f64 = 0.5;
const NO_SLOT: u32 = u32::MAX;

/// Every collider of a scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    solids: Vec<Option<Solid>>,
    free_slots: Vec<u32>,
    slot_by_node: Vec<u32>,
    /// Fixed colliders, and those on a route by the whole of it.
    settled: Tree,
    roaming: Tree,
    /// Every group that some character collides with. A character in none needs no tree.
    sought_groups: u32,
    revision: u64,
}

/// Which colliders a query sees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter {
    pub is_2d: bool,
    pub groups: Groups,
    pub own_body: Handle<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PartId {
    pub slot: u32,
    pub index: u32,
}

/// A convex part of a collider, where it is at the end of the tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub id: PartId,
    pub shape: Convex,
    pub bounds: Bounds,
    pub marks: Marks,
    /// The distance that a body keeps from it.
    pub gap: f64,
}

/// What a query found. It is reused, so that a steady tick allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    pub solid: Vec<Part>,
    pub sensors: Vec<Part>,
    /// The slots of the colliders that are not fixed, even if they only passed through.
    pub movers: Vec<u32>,
    slots: Vec<u32>,
}

impl World {
    /// The distance that a resting body keeps from what it touches, in metres. It is more than the
    /// 2 mm at which the engine would start a contact of its own.
    pub const SKIN: f64 = 0.005;

    /// Changes whenever a fixed collider appears or changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn slot_of(&self, collider: Handle<Node>) -> Option<u32> {
        let slot = *self.slot_by_node.get(collider.index() as usize)?;
        let solid = self.solids.get(slot as usize)?.as_ref()?;
        (solid.collider == collider).then_some(slot)
    }

    pub fn get(&self, collider: Handle<Node>) -> Option<&Solid> {
        self.slot_of(collider).map(|slot| self.at(slot))
    }

    /// The collider in a slot that a query of this world gave.
    pub fn at(&self, slot: u32) -> &Solid {
        self.solids[slot as usize]
            .as_ref()
            .expect("a query gives only live slots")
    }

    pub fn solids(&self) -> impl Iterator<Item = &Solid> {
        self.solids.iter().flatten()
    }

    /// Adds a collider, or replaces it.
    pub fn put(&mut self, solid: Solid) {
        let envelope = solid.envelope();
        if !envelope.is_usable() {
            return self.remove(solid.collider);
        }
        let slot = self
            .slot_of(solid.collider)
            .unwrap_or_else(|| self.new_slot(solid.collider));
        if matches!(solid.mobility, Mobility::Fixed | Mobility::Routed(_)) {
            self.roaming.remove(slot);
            self.settled.insert(slot, &envelope);
            self.revision += 1;
        } else {
            self.settled.remove(slot);
            self.roam(slot, &envelope);
        }
        self.solids[slot as usize] = Some(solid);
    }

    fn roam(&mut self, slot: u32, bounds: &Bounds) {
        if !self.roaming.covers(slot, bounds) {
            self.roaming.insert(slot, &bounds.grown(ROAMING_MARGIN));
        }
    }

    fn new_slot(&mut self, collider: Handle<Node>) -> u32 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.solids.push(None);
            self.solids.len() as u32 - 1
        });
        let index = collider.index() as usize;
        if self.slot_by_node.len() <= index {
            self.slot_by_node.resize(index + 1, NO_SLOT);
        }
        self.slot_by_node[index] = slot;
        slot
    }

    pub fn remove(&mut self, collider: Handle<Node>) {
        if let Some(slot) = self.slot_of(collider) {
            self.settled.remove(slot);
            self.roaming.remove(slot);
            self.solids[slot as usize] = None;
            self.free_slots.push(slot);
        }
    }

    /// Notes the groups that a character collides with, and tells whether any is new.
    pub(super) fn seek(&mut self, groups: Groups) -> bool {
        let is_new = groups.filter & !self.sought_groups != 0;
        self.sought_groups |= groups.filter;
        is_new
    }

    pub(super) fn is_sought(&self, groups: Groups) -> bool {
        groups.memberships & self.sought_groups != 0
    }

    /// Puts a character's collider where its script has moved it.
    pub(super) fn place_character(&mut self, collider: Handle<Node>, position: Vec3) {
        let Some(slot) = self.slot_of(collider) else {
            return;
        };
        let Some(solid) = &mut self.solids[slot as usize] else {
            return;
        };
        solid.pose.translation = position;
        let envelope = solid.envelope();
        if envelope.is_usable() {
            self.roam(slot, &envelope);
        }
    }

    pub(super) fn tidy(&mut self) {
        self.settled.rebuild_if_worn();
    }

    /// Lists the parts in `region`, in an order that does not depend on the trees' history.
    pub fn gather(&self, region: &Bounds, clock: Clock, filter: &Filter, nearby: &mut Nearby) {
        nearby.solid.clear();
        nearby.sensors.clear();
        nearby.movers.clear();
        nearby.slots.clear();
        self.settled.collect(region, &mut nearby.slots);
        self.roaming.collect(region, &mut nearby.slots);
        nearby.slots.sort_unstable();
        for &slot in &nearby.slots {
            let solid = self.at(slot);
            if solid.is_2d != filter.is_2d
                || solid.body == filter.own_body
                || !solid.groups.meets(filter.groups)
            {
                continue;
            }
            let marks = solid.marks;
            if !marks.sensor && !matches!(solid.mobility, Mobility::Fixed) {
                nearby.movers.push(slot);
            }
            let list = if marks.sensor {
                &mut nearby.sensors
            } else {
                &mut nearby.solid
            };
            solid
                .shape
                .parts_in(&solid.pose_at(clock.now), region, |index, shape| {
                    let bounds = shape.bounds();
                    if bounds.meets(region) {
                        list.push(Part {
                            id: PartId { slot, index },
                            shape,
                            bounds,
                            marks,
                            gap: Self::SKIN,
                        });
                    }
                });
        }
    }
}
