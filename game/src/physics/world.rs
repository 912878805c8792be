use super::{tree::Tree, Clock, Groups, Marks, Mobility, Solid};
use crate::{
    geometry::{Bounds, Convex, Shape},
    math::Vec3,
    prefetch::Footprint,
};
use fyrox::{core::pool::Handle, scene::node::Node};

/// How far a moving collider may stray before its place in the tree is renewed, in metres.
const ROAMING_MARGIN: f64 = 0.5;
/// How far a neighbourhood reaches beyond the query that it was made for, in metres.
const NEIGHBOURHOOD_MARGIN: f64 = 1.0;
const NO_SLOT: u32 = u32::MAX;

/// Every collider of a scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    solids: Vec<Option<Solid>>,
    /// For each slot, if it is one fixed convex shape: most colliders are.
    ready: Vec<Option<Ready>>,
    free_slots: Vec<u32>,
    slot_by_node: Vec<u32>,
    /// As in `solids`, but close together in memory.
    collider_by_slot: Vec<Handle<Node>>,
    /// Fixed colliders, and those on a route by the whole of it.
    settled: Tree,
    roaming: Tree,
    revision: u64,
}

/// All that a query needs of a fixed collider, in one place.
#[derive(Clone, Copy, Debug)]
struct Ready {
    part: Part,
    kind: Kind,
}

/// What a [`Filter`] asks of a collider.
#[derive(Clone, Copy, Debug)]
struct Kind {
    is_2d: bool,
    is_sensor: bool,
    groups: Groups,
    body: Handle<Node>,
}

/// Which colliders a query sees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter {
    pub is_2d: bool,
    /// For what blocks.
    pub groups: Groups,
    pub sensor_groups: Groups,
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
    pub moving_sensors: Vec<u32>,
    pub neighbourhood: Neighbourhood,
    slots: Vec<u32>,
}

/// The settled colliders around one body. While the body stays among them and none changes, they
/// need not be looked up again; what a query finds is the same either way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbourhood {
    region: Bounds,
    revision: u64,
    count: usize,
    slots: [u32; 14],
}

impl Default for Neighbourhood {
    fn default() -> Self {
        Self {
            region: Bounds::EMPTY,
            revision: 0,
            count: 0,
            slots: [NO_SLOT; 14],
        }
    }
}

impl Kind {
    fn of(solid: &Solid) -> Self {
        Self {
            is_2d: solid.is_2d,
            is_sensor: solid.marks.sensor,
            groups: solid.groups,
            body: solid.body,
        }
    }
}

impl Filter {
    #[inline]
    fn meets(&self, kind: &Kind) -> bool {
        let groups = if kind.is_sensor {
            self.sensor_groups
        } else {
            self.groups
        };
        self.is_2d == kind.is_2d && self.own_body != kind.body && groups.meets(kind.groups)
    }
}

impl Part {
    #[inline]
    fn new(slot: u32, index: u32, shape: Convex, marks: Marks) -> Self {
        Self {
            id: PartId { slot, index },
            bounds: shape.bounds(),
            shape,
            marks,
            gap: World::SKIN,
        }
    }
}

impl World {
    /// The distance that a resting body keeps from what it touches, in metres. It is more than the
    /// 2 mm at which the engine would start a contact of its own.
    pub const SKIN: f64 = 0.005;

    /// Changes whenever a fixed collider, or one on a route, appears, changes or goes.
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

    pub fn collider_at(&self, slot: u32) -> Handle<Node> {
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
        let slot = self
            .slot_of(solid.collider)
            .unwrap_or_else(|| self.new_slot(solid.collider));
        if matches!(solid.mobility, Mobility::Fixed | Mobility::Routed(_)) {
            self.roaming.remove(slot);
            self.settled.insert(slot, &envelope);
            self.revision += 1;
        } else {
            self.unsettle(slot);
            self.roam(slot, &envelope);
        }
        self.ready[slot as usize] = match (&solid.shape, &solid.mobility) {
            (Shape::Convex(shape), Mobility::Fixed) => Some(Ready {
                part: Part::new(slot, 0, shape.placed(&solid.pose), solid.marks),
                kind: Kind::of(&solid),
            }),
            _ => None,
        };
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

    fn new_slot(&mut self, collider: Handle<Node>) -> u32 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.solids.push(None);
            self.ready.push(None);
            self.collider_by_slot.push(collider);
            self.solids.len() as u32 - 1
        });
        let index = collider.index() as usize;
        if self.slot_by_node.len() <= index {
            self.slot_by_node.resize(index + 1, NO_SLOT);
        }
        self.slot_by_node[index] = slot;
        self.collider_by_slot[slot as usize] = collider;
        slot
    }

    pub fn remove(&mut self, collider: Handle<Node>) {
        if let Some(slot) = self.slot_of(collider) {
            self.unsettle(slot);
            self.roaming.remove(slot);
            self.solids[slot as usize] = None;
            self.free_slots.push(slot);
        }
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

    /// Visits the fixed colliders, and those on a route, whose bounds meet `region`.
    pub(super) fn settled_in(&self, region: &Bounds, visit: impl Fn(Handle<Node>)) {
        self.settled
            .each_in(region, |slot| visit(self.collider_at(slot)));
    }

    pub(super) fn tidy(&mut self) {
        self.settled.rebuild_if_worn();
    }

    /// Lists the parts in `region`, in an order that does not depend on the trees' history.
    pub fn gather(&self, region: &Bounds, clock: Clock, filter: &Filter, nearby: &mut Nearby) {
        nearby.solid.clear();
        nearby.sensors.clear();
        nearby.movers.clear();
        nearby.moving_sensors.clear();
        nearby.slots.clear();
        self.collect_settled(region, nearby);
        self.roaming.each_in(region, |slot| nearby.slots.push(slot));
        if !nearby.slots.is_sorted() {
            nearby.slots.sort_unstable();
        }
        for &slot in &nearby.slots {
            if let Some(Ready { part, kind }) = &self.ready[slot as usize] {
                if part.bounds.meets(region) && filter.meets(kind) {
                    (if part.marks.sensor {
                        &mut nearby.sensors
                    } else {
                        &mut nearby.solid
                    })
                    .push(*part);
                }
                continue;
            }
            let solid = self.at(slot);
            if !filter.meets(&Kind::of(solid)) {
                continue;
            }
            let list = if solid.marks.sensor {
                &mut nearby.sensors
            } else {
                &mut nearby.solid
            };
            match (&solid.mobility, solid.marks.sensor) {
                (Mobility::Fixed, _) => {}
                (_, true) => nearby.moving_sensors.push(slot),
                (_, false) => nearby.movers.push(slot),
            }
            solid
                .shape
                .parts_in(&solid.pose_at(clock.now), region, |index, shape| {
                    let part = Part::new(slot, index, shape, solid.marks);
                    if part.bounds.meets(region) {
                        list.push(part);
                    }
                });
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, neighbourhood: &Neighbourhood) {
        for slot in &neighbourhood.slots[..neighbourhood.count] {
            Footprint::of(&self.ready[*slot as usize]).prefetch();
        }
    }

    fn collect_settled(&self, region: &Bounds, nearby: &mut Nearby) {
        let Nearby {
            neighbourhood: known,
            slots,
            ..
        } = nearby;
        if known.revision == self.revision && known.region.contains(region) {
            return slots.extend(known.slots[..known.count].iter().copied());
        }
        let wider = region.grown(NEIGHBOURHOOD_MARGIN);
        self.settled.each_in(&wider, |slot| slots.push(slot));
        slots.sort_unstable();
        if let Some(kept) = known.slots.get_mut(..slots.len()) {
            kept.copy_from_slice(slots);
            (known.region, known.revision, known.count) = (wider, self.revision, slots.len());
        }
    }
}
