//! Every collider of a level, as plain data: threads can share a [`World`], and it answers for any
//! moment on a platform's path.

mod absence;
mod clumps;
mod gravity;
mod id;
mod own_marks;
mod part;
mod path;
mod prefetch;
mod query;
mod solid;
mod surface;
#[cfg(test)]
mod tests;
mod tree;

pub use clumps::NearClump;
pub use gravity::Field;
pub use id::NodeId;
pub use own_marks::OwnMark;
pub use part::{Part, PartId};
pub use path::{
    Clock, PathProgress, PlatformPath, PlatformSettings, Timing, LONGEST_ROUND, LONGEST_TICK,
};
pub use query::{Filter, Nearby, Neighbourhood};
pub use solid::{Groups, Marks, Mobility, Solid};
pub use surface::Surface;

use crate::{
    geometry::{Bounds, Convex, Piece, Shape},
    math::{Pose, Vec3},
    tilt::Tilt,
    tolerance::SKIN,
};
use query::FilterKey;
use tree::Tree;

/// How far a moving collider may stray before its place in the tree is renewed, in metres.
const ROAMING_MARGIN: f64 = 0.5;
/// How far a neighbourhood reaches beyond the query that it was made for, in metres.
const NEIGHBOURHOOD_MARGIN: f64 = 1.0;
const NO_SLOT: u32 = u32::MAX;

/// Every collider of a scene.
#[derive(Clone, Debug, Default)]
pub struct World {
    solids: Vec<Option<Solid>>,
    /// For each slot, if it is one fixed convex shape: most colliders are.
    fixed_parts: Vec<Option<FixedPart>>,
    free_slots: Vec<u32>,
    slot_by_node: Vec<u32>,
    /// As in `solids`, but close together in memory.
    collider_by_slot: Vec<NodeId>,
    /// Fixed colliders, and those on a path by the whole of it.
    settled: Tree,
    roaming: Tree,
    revision: u64,
    surfaces: rustc_hash::FxHashMap<NodeId, Surface>,
    own_marks: rustc_hash::FxHashMap<NodeId, Vec<OwnMark>>,
    /// The slots of the gravity fields, in order.
    fields: Vec<u32>,
    /// Each with the slot that it comes back to.
    absent: std::collections::BTreeMap<NodeId, (u32, Solid)>,
}

/// All that a query needs of a fixed collider, in one place.
#[derive(Clone, Copy, Debug)]
struct FixedPart {
    part: Part,
    key: FilterKey,
}

impl World {
    /// The least index that is above those of `also` and of all its colliders and bodies, even absent ones.
    pub fn unused_index(&self, also: NodeId) -> u32 {
        let solids = self
            .solids()
            .chain(self.absent.values().map(|(_, solid)| solid));
        let ids = solids
            .flat_map(|solid| [solid.collider, solid.body])
            .chain([also]);
        ids.map(|id| id.index + 1).max().unwrap_or(0)
    }

    /// Changes whenever a fixed collider, or one on a path, appears, changes or goes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn slot_of(&self, collider: NodeId) -> Option<u32> {
        let slot = *self.slot_by_node.get(collider.index as usize)?;
        let solid = self.solids.get(slot as usize)?.as_ref()?;
        (solid.collider == collider).then_some(slot)
    }

    pub fn get(&self, collider: NodeId) -> Option<&Solid> {
        self.slot_of(collider).map(|slot| self.at(slot))
    }

    /// The collider in a slot that a query of this world gave.
    pub fn at(&self, slot: u32) -> &Solid {
        self.solids[slot as usize]
            .as_ref()
            .expect("a query gives only live slots")
    }

    pub fn collider_at(&self, slot: u32) -> NodeId {
        self.collider_by_slot[slot as usize]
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
        if let Some((_, known)) = self.absent.get_mut(&solid.collider) {
            *known = solid;
            return;
        }
        let slot = self
            .slot_of(solid.collider)
            .unwrap_or_else(|| self.new_slot(solid.collider));
        if matches!(solid.mobility, Mobility::Fixed | Mobility::OnPath(_)) {
            self.roaming.remove(slot);
            self.settled.insert(slot, &envelope);
            self.revision += 1;
        } else {
            self.unsettle(slot);
            self.roam(slot, &envelope);
        }
        self.fixed_parts[slot as usize] = match (&solid.shape, &solid.mobility) {
            (Shape::Convex(shape), Mobility::Fixed) => Some(FixedPart {
                part: Part::new(slot, 0, shape.placed(&solid.pose), solid.marks),
                key: FilterKey::of(&solid),
            }),
            _ => None,
        };
        self.note_field(slot, solid.marks.gravity);
        self.solids[slot as usize] = Some(solid);
    }

    fn unsettle(&mut self, slot: u32) {
        self.revision += u64::from(self.settled.remove(slot));
    }

    fn roam(&mut self, slot: u32, bounds: &Bounds) {
        if !self.roaming.covers(slot, bounds) {
            self.roaming.insert(slot, &bounds.grown(ROAMING_MARGIN));
        }
    }

    fn new_slot(&mut self, collider: NodeId) -> u32 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.solids.push(None);
            self.fixed_parts.push(None);
            self.collider_by_slot.push(collider);
            self.solids.len() as u32 - 1
        });
        let index = collider.index as usize;
        if self.slot_by_node.len() <= index {
            self.slot_by_node.resize(index + 1, NO_SLOT);
        }
        self.slot_by_node[index] = slot;
        self.collider_by_slot[slot as usize] = collider;
        slot
    }

    pub fn remove(&mut self, collider: NodeId) {
        let absent = self.absent.remove(&collider).map(|(slot, _)| slot);
        if let Some(slot) = absent.or(self.slot_of(collider)) {
            self.take_out(slot);
            self.free_slots.push(slot);
            self.surfaces.remove(&collider);
            self.own_marks.remove(&collider);
        }
    }

    fn take_out(&mut self, slot: u32) -> Option<Solid> {
        self.unsettle(slot);
        self.roaming.remove(slot);
        self.note_field(slot, false);
        self.solids[slot as usize].take()
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Solid) -> bool) {
        let others = self.solids().filter(|solid| !is_kept(solid));
        for collider in others.map(|solid| solid.collider).collect::<Vec<_>>() {
            self.remove(collider);
        }
    }

    /// Puts a character's collider where its script has moved it.
    pub fn place_character(&mut self, collider: NodeId, pose: Pose) {
        let Some(slot) = self.slot_of(collider) else {
            return;
        };
        let Some(solid) = &mut self.solids[slot as usize] else {
            return;
        };
        solid.pose = pose;
        let envelope = solid.envelope();
        if envelope.is_usable() {
            self.roam(slot, &envelope);
        }
    }

    /// Sets how far a character takes its riders in this tick.
    pub fn set_carry(&mut self, collider: NodeId, carry: Vec3) {
        if let Some(solid) = self
            .slot_of(collider)
            .and_then(|slot| self.solids[slot as usize].as_mut())
        {
            solid.mobility = Mobility::Character { carry };
        }
    }

    /// All of it as a body with this tilt has it, with no gravity field.
    pub fn seen_with(&self, tilt: Tilt) -> Self {
        let mut world = Self::default();
        for solid in self.solids().filter(|solid| !solid.marks.gravity) {
            world.put(solid.seen_with(tilt));
            if let Some((surface, _)) = self.surface_of(solid.collider) {
                world.set_surface(solid.collider, surface);
            }
        }
        world.tidy();
        world
    }

    /// Visits the fixed colliders, and those on a path, whose bounds meet `region`.
    pub fn settled_in(&self, region: &Bounds, visit: impl Fn(NodeId)) {
        self.settled
            .each_in(region, |slot| visit(self.collider_at(slot)));
    }

    pub fn tidy(&mut self) {
        self.settled.rebuild_if_worn();
    }

    /// Lists the parts in `region`, in an order that does not depend on the trees' history.
    pub fn gather(&self, region: &Bounds, clock: Clock, filter: &Filter, nearby: &mut Nearby) {
        nearby.solid.clear();
        nearby.clumps.clear();
        nearby.sensors.clear();
        nearby.movers.clear();
        nearby.moving_sensors.clear();
        nearby.filled.clear();
        nearby.slots.clear();
        nearby.neighbourhood.patch_slot = None;
        self.roaming.each_in(region, |slot| nearby.slots.push(slot));
        let known = &nearby.neighbourhood;
        let is_known = known.revision == self.revision && known.region.contains(region);
        if is_known && nearby.slots.is_empty() {
            for index in 0..known.count {
                self.gather_slot(
                    nearby.neighbourhood.slots[index],
                    region,
                    clock,
                    filter,
                    nearby,
                );
            }
            return;
        }
        self.collect_settled(region, is_known, nearby);
        for index in 0..nearby.slots.len() {
            self.gather_slot(nearby.slots[index], region, clock, filter, nearby);
        }
    }

    #[inline(always)]
    fn gather_slot(
        &self,
        slot: u32,
        region: &Bounds,
        clock: Clock,
        filter: &Filter,
        nearby: &mut Nearby,
    ) {
        match &self.fixed_parts[slot as usize] {
            Some(FixedPart { part, key }) if part.bounds.meets(region) && filter.meets(key) => {
                let list = if part.marks.sensor {
                    &mut nearby.sensors
                } else {
                    &mut nearby.solid
                };
                list.extend_from_slice(std::slice::from_ref(part));
            }
            None if filter.meets(&FilterKey::of(self.at(slot))) => {
                self.gather_from(slot, region, clock, nearby);
            }
            _ => {}
        }
    }

    /// Lists what is in `region` of a collider that moves, or is a mesh.
    #[inline(never)]
    fn gather_from(&self, slot: u32, region: &Bounds, clock: Clock, nearby: &mut Nearby) {
        let solid = self.at(slot);
        let (marks, pose) = (solid.marks, solid.pose_at(clock.now));
        if solid.shape.is_filled() {
            nearby.filled.push(slot);
        }
        match (&solid.mobility, marks.sensor) {
            (Mobility::Fixed, _) => {}
            (_, true) => nearby.moving_sensors.push(slot),
            (_, false) => nearby.movers.push(slot),
        }
        if marks.sensor {
            return solid.shape.parts_in(&pose, region, |index, shape| {
                let part = Part::new(slot, index, shape, marks);
                nearby
                    .sensors
                    .extend(part.bounds.meets(region).then_some(part));
            });
        }
        let known = &mut nearby.neighbourhood;
        let is_patched = solid.shape.is_large() && *known.patch_slot.get_or_insert(slot) == slot;
        let patch = is_patched.then_some(&mut known.patch);
        solid.shape.pieces_in(
            &pose,
            region,
            patch,
            #[inline(always)]
            |piece| match piece {
                Piece::Part(index, shape, bounds) => {
                    if bounds.meets(region) {
                        // Unlike a push, this builds it in place.
                        nearby.solid.extend(std::iter::once_with(|| Part {
                            id: PartId { slot, index },
                            shape,
                            bounds,
                            marks,
                            gap: SKIN,
                        }));
                    }
                }
                Piece::Clump(number, clump) => nearby.clumps.push(NearClump {
                    slot,
                    number,
                    pose,
                    bounds: clump.bounds.placed(&pose),
                    marks,
                    gap: SKIN,
                }),
            },
        );
    }

    /// A part at `point` for each filled mesh of a query that has the point inside it.
    pub fn fillings_at<'a>(
        &'a self,
        point: Vec3,
        clock: Clock,
        nearby: &'a Nearby,
    ) -> impl Iterator<Item = Part> + 'a {
        nearby.filled.iter().filter_map(move |&slot| {
            let solid = self.at(slot);
            let is_inside = solid
                .shape
                .encloses(solid.pose_at(clock.now).inverse_transform_point(point));
            is_inside.then(|| {
                Part::new(
                    slot,
                    u32::MAX,
                    Convex::Rod {
                        ends: [point; 2],
                        radius: 0.0,
                    },
                    solid.marks,
                )
            })
        })
    }

    /// Adds the settled colliders round `region` to the slots, and puts all in order.
    #[inline(never)]
    fn collect_settled(&self, region: &Bounds, is_known: bool, nearby: &mut Nearby) {
        let (known, slots) = (&mut nearby.neighbourhood, &mut nearby.slots);
        let first = slots.len();
        if is_known {
            slots.extend_from_slice(&known.slots[..known.count]);
        } else {
            let wider = region.grown(NEIGHBOURHOOD_MARGIN);
            self.settled.each_in(&wider, |slot| slots.push(slot));
            let found = &mut slots[first..];
            found.sort_unstable();
            if let Some(kept) = known.slots.get_mut(..found.len()) {
                kept.copy_from_slice(found);
                (known.region, known.revision, known.count) = (wider, self.revision, found.len());
            }
        }
        if first > 0 {
            slots.sort_unstable();
        }
    }
}
