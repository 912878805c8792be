//! Which colliders to look at for changes in this tick.
//!
//! In a large level that is only those near a character, by our tree or by the engine's own. The
//! first finds a fixed collider that has left, and the second one that has just come.

use super::{handle_of, snapshot::Snapshot};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    scene::{
        collider::Collider,
        graph::{physics::QueryFilter, Graph},
        node::Node,
    },
};
use parry3d::shape::Cuboid;
use std::cell::Cell;
use surefoot_core::{geometry::Bounds, math::to_engine, world::World};

/// Up to this many colliders, looking at all of them is quick.
const SMALL_LEVEL: usize = 1000;
/// Characters in one cube of this side, in metres, share a query.
const CELL: f64 = 32.0;
/// A query costs about as much as looking at this many colliders.
const QUERY_COST: usize = 150;
/// So many others are looked at in each tick, in turn, for whatever sees further than a character.
const IN_TURN: usize = 32;
const UNLISTED: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Poller {
    /// Places in the list of snapshots.
    pub due: Vec<u32>,
    /// The places of those that are looked at on every tick. None after the list has changed.
    restless: Option<Vec<u32>>,
    place_by_node: Vec<u32>,
    regions: FxHashMap<[i32; 3], Bounds>,
    /// A bit for each place. The engine calls back through a shared borrow.
    is_due: Vec<Cell<u64>>,
    next_in_turn: usize,
}

impl Poller {
    /// Has everything looked at next time.
    pub fn forget(&mut self) {
        self.restless = None;
    }

    pub fn note_removal(&mut self, node: Handle<Node>) {
        if self.place_of(node).is_some() {
            self.forget();
        }
    }

    fn place_of(&self, collider: Handle<Node>) -> Option<u32> {
        let place = *self.place_by_node.get(collider.index() as usize)?;
        (place != UNLISTED).then_some(place)
    }

    fn choose_all(&mut self, snapshots: &[Snapshot]) {
        self.due.clear();
        self.due.extend(0..snapshots.len() as u32);
    }

    /// `reaches` is all that each character may touch in this tick.
    pub fn choose(
        &mut self,
        graph: &Graph,
        world: &World,
        snapshots: &[Snapshot],
        reaches: impl Iterator<Item = Bounds>,
    ) {
        if snapshots.len() <= SMALL_LEVEL || !*graph.physics.enabled || self.restless.is_none() {
            return self.choose_all(snapshots);
        }
        self.regions.clear();
        for reach in reaches {
            let region = self
                .regions
                .entry((reach.centre() / CELL).floor().as_ivec3().to_array())
                .or_insert(reach);
            *region = region.union(&reach);
        }
        if self.regions.len() * QUERY_COST > snapshots.len() {
            return self.choose_all(snapshots);
        }

        self.is_due.clear();
        self.is_due
            .resize(snapshots.len().div_ceil(64), Cell::new(0));
        let mark =
            |place: u32| self.is_due[place as usize / 64].update(|bits| bits | 1 << (place % 64));
        self.restless.iter().flatten().copied().for_each(mark);
        let next_in_turn = (self.next_in_turn + IN_TURN) % snapshots.len();
        (next_in_turn as u32..snapshots.len() as u32)
            .take(IN_TURN)
            .for_each(mark);
        let note = |collider| self.place_of(collider).into_iter().for_each(mark);
        for region in self.regions.values() {
            world.settled_in(region, |id| note(handle_of(id)));
            engine_colliders_in(graph, region, note);
        }

        self.next_in_turn = next_in_turn;
        self.due.clear();
        for (first, bits) in (0..).step_by(64).zip(&self.is_due) {
            let mut bits = bits.get();
            while bits != 0 {
                self.due.push(first + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }

    /// Chooses those in `region` that [`Self::choose`] may have passed over in this tick.
    pub fn choose_more(
        &mut self,
        graph: &Graph,
        world: &World,
        snapshots: &[Snapshot],
        region: Bounds,
    ) {
        if snapshots.len() <= SMALL_LEVEL {
            return self.due.clear();
        }
        self.choose(graph, world, snapshots, std::iter::once(region));
        self.due
            .retain(|place| snapshots[*place as usize].is_resting);
    }

    /// Call once the due colliders have been read.
    pub fn index(&mut self, graph: &Graph, snapshots: &[Snapshot]) {
        if snapshots.len() > SMALL_LEVEL && self.restless.is_none() {
            self.place_by_node.clear();
            self.place_by_node
                .resize(graph.capacity() as usize, UNLISTED);
            for (place, entry) in (0..).zip(snapshots) {
                self.place_by_node[entry.collider.index() as usize] = place;
            }
            let restless = (0..).zip(snapshots).filter(|(_, entry)| !entry.is_resting);
            self.restless = Some(restless.map(|(place, _)| place).collect());
        }
    }
}

/// The engine has no overlap query, but a cast offers each collider near it to its predicate.
fn engine_colliders_in(graph: &Graph, region: &Bounds, visit: impl Fn(Handle<Node>)) {
    let refuse = |collider, _: &Collider| {
        visit(collider);
        false
    };
    let filter = QueryFilter {
        predicate: Some(&refuse),
        ..QueryFilter::default()
    };
    let (shape, pose) = (
        Cuboid::new(region.half().as_vec3()),
        to_engine(region.centre()).into(),
    );
    graph
        .physics
        .cast_shape(graph, &shape, &pose, &Vector3::y(), 1e-3, true, filter);
}
