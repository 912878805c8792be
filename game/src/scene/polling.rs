//! Which colliders to look at for changes in this tick.
//!
//! In a large level that is only those near a character, by our tree or by the engine's own. The
//! first finds a fixed collider that has left, and the second one that has just come.

use super::{handle_of, watched::WatchedCollider};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    fxhash::FxHashMap,
    scene::{
        collider::Collider,
        dim2::physics::{Intersection, QueryResultsStorage, RayCastOptions},
        graph::{physics::QueryFilter, Graph},
        node::Node,
    },
};
use parry3d::shape::Cuboid;
use std::{cell::Cell, cmp::Ordering};
use surefoot_core::{geometry::Bounds, math::to_engine, world::World};

/// Up to this many colliders, looking at all of them is quick.
const SMALL_LEVEL: usize = 1000;
/// Characters in one cube of this side, in metres, share a query.
const CELL: f64 = 32.0;
/// A query costs about as much as looking at this many colliders.
const QUERY_COST: usize = 150;
/// The rays round one 2D character cost about as much as this many queries.
const RAYS_COST: usize = 3;
/// So many others are looked at in each tick, in turn, for whatever sees further than a character.
const IN_TURN: usize = 32;
const UNLISTED: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Poller {
    /// Places in the list of watch_list.
    pub due: Vec<u32>,
    /// The places of those that are looked at on every tick. None after the list has changed.
    restless: Option<Vec<u32>>,
    place_by_node: Vec<u32>,
    regions: FxHashMap<[i32; 3], Bounds>,
    /// A bit for each place. The engine calls back through a shared borrow.
    is_due: Vec<Cell<u64>>,
    next_in_turn: usize,
    /// Whether any resting collider is a 3D one, and whether any is a 2D one.
    has_kind: [bool; 2],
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

    fn choose_all(&mut self, watch_list: &[WatchedCollider]) {
        self.due.clear();
        self.due.extend(0..watch_list.len() as u32);
    }

    /// The engine does not keep the tree of a kind of physics that is switched off.
    fn is_blind(&self, graph: &Graph) -> bool {
        self.has_kind[0] && !*graph.physics.enabled || self.has_kind[1] && !*graph.physics2d.enabled
    }

    /// `reaches` is all that each character may touch in this tick.
    pub fn choose(
        &mut self,
        graph: &Graph,
        world: &World,
        watch_list: &[WatchedCollider],
        reaches: impl Iterator<Item = Bounds> + Clone,
    ) {
        if watch_list.len() <= SMALL_LEVEL || self.is_blind(graph) || self.restless.is_none() {
            return self.choose_all(watch_list);
        }
        self.regions.clear();
        for reach in reaches.clone() {
            let region = self
                .regions
                .entry((reach.centre() / CELL).floor().as_ivec3().to_array())
                .or_insert(reach);
            *region = region.union(&reach);
        }
        let [has_3d, has_2d] = self.has_kind;
        let queries = self.regions.len()
            + if has_2d {
                RAYS_COST * reaches.clone().count()
            } else {
                0
            };
        if queries * QUERY_COST > watch_list.len() {
            return self.choose_all(watch_list);
        }

        self.is_due.clear();
        self.is_due
            .resize(watch_list.len().div_ceil(64), Cell::new(0));
        let mark =
            |place: u32| self.is_due[place as usize / 64].update(|bits| bits | 1 << (place % 64));
        self.restless.iter().flatten().copied().for_each(mark);
        let next_in_turn = (self.next_in_turn + IN_TURN) % watch_list.len();
        (next_in_turn as u32..watch_list.len() as u32)
            .take(IN_TURN)
            .for_each(mark);
        let note = |collider| self.place_of(collider).into_iter().for_each(mark);
        for region in self.regions.values() {
            world.settled_in(region, |id| note(handle_of(id)));
            if has_3d {
                engine_colliders_in(graph, region, note);
            }
        }
        for reach in reaches.filter(|_| has_2d) {
            engine_colliders_across(graph, &reach, note);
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
        watch_list: &[WatchedCollider],
        region: Bounds,
    ) {
        if watch_list.len() <= SMALL_LEVEL {
            return self.due.clear();
        }
        self.choose(graph, world, watch_list, std::iter::once(region));
        self.due
            .retain(|place| watch_list[*place as usize].is_resting);
    }

    /// Call once the due colliders have been read.
    pub fn index(&mut self, graph: &Graph, watch_list: &[WatchedCollider]) {
        if watch_list.len() > SMALL_LEVEL && self.restless.is_none() {
            self.place_by_node.clear();
            self.place_by_node
                .resize(graph.capacity() as usize, UNLISTED);
            for (place, entry) in (0..).zip(watch_list) {
                self.place_by_node[entry.collider.index() as usize] = place;
            }
            self.has_kind = [false, true].map(|is_2d| {
                watch_list
                    .iter()
                    .any(|entry| entry.is_resting && entry.is_2d == is_2d)
            });
            let restless = (0..).zip(watch_list).filter(|(_, entry)| !entry.is_resting);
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

/// In 2D that predicate panics, but a ray reports all that it crosses. These go round the edge of
/// `region`, which whatever comes near must cross, and through its middle and the body there.
fn engine_colliders_across(graph: &Graph, region: &Bounds, visit: impl Fn(Handle<Node>)) {
    let (middle, half) = (
        to_engine(region.centre()).xy(),
        to_engine(region.half()).xy(),
    );
    let mut visitor = EachCrossed(visit);
    for step in [-1.0, -0.5, 0.0, 0.25, 0.5, 1.0] {
        for (along, across) in [(Vector2::x(), Vector2::y()), (Vector2::y(), Vector2::x())] {
            let options = RayCastOptions {
                ray_origin: (middle + half.component_mul(&(across * step - along))).into(),
                ray_direction: along,
                max_len: 2.0 * half.dot(&along),
                groups: Default::default(),
                sort_results: false,
            };
            graph.physics2d.cast_ray(options, &mut visitor);
        }
    }
}

struct EachCrossed<F>(F);

impl<F: Fn(Handle<Node>)> QueryResultsStorage for EachCrossed<F> {
    fn push(&mut self, intersection: Intersection) -> bool {
        self.0(intersection.collider.transmute());
        true
    }

    fn clear(&mut self) {}

    fn sort_intersections_by<C: FnMut(&Intersection, &Intersection) -> Ordering>(&mut self, _: C) {}
}
