//! Grows a map, in an order that does not depend on how many threads do the work.

mod repair;

use super::{
    findings::{Arrival, Findings, Look, Stops},
    footholds::CHUNK,
    graph::{Link, Map, PlaceId},
    looks::look_from,
    outlook::Group,
    place::{at_rest, Place},
    queue::{Focus, Queue},
    scout::Scout,
    terrain::Terrain,
};
use crate::{
    geometry::Bounds,
    plan::simulator::{Course, Run, Stance},
    world::NodeId,
};
use rayon::prelude::*;
use std::sync::Arc;

/// How many looks of each kind are made at once. Those of one batch do not know of each other's links.
const BATCHES: [usize; 4] = [256, 12, 8, 16];
/// With moves that carry further, a feat looks over much more ground than a leap. So in 3D the places of
/// a square of this many cells then share one.
const FEAT_CHUNK: i32 = 3 * CHUNK;
/// How often a place may try feats again after one has worked.
const MOST_FEATS: u8 = 3;

/// What the looks from a place have shown, beside its links.
#[derive(Clone)]
struct Notes {
    stops: Stops,
    feats: u8,
    wants_close_look: bool,
    /// Round the feet of all that was played from it. A change near there may undo its links.
    played: Bounds,
    /// A change in these may call for more leaps, and for more feats.
    consulted: [Bounds; 2],
    /// So may links that are lost in here.
    followed: Bounds,
    /// A change in here may open a way to something that it has missed.
    missed: Bounds,
    /// Its next leaps and feats are only for what is in here: it has a way to all else.
    sought: Option<Bounds>,
}

const NO_NOTES: Notes = Notes {
    stops: Stops {
        brinks: 0,
        walls: 0,
        has_aimed: false,
        climbed: None,
    },
    feats: 0,
    wants_close_look: false,
    played: Bounds::EMPTY,
    consulted: [Bounds::EMPTY; 2],
    followed: Bounds::EMPTY,
    missed: Bounds::EMPTY,
    sought: None,
};

#[derive(Clone)]
pub struct Mapper {
    terrain: Terrain,
    map: Map,
    queue: Queue,
    notes: Vec<Notes>,
    /// The ends of the links that repairs have dropped, until it is known whether ways were lost with them.
    loose_ends: Vec<PlaceId>,
    /// It stops when the map holds about this many bytes.
    most_bytes: usize,
    work: u64,
}

impl Mapper {
    pub fn new(course: Arc<Course>, most_bytes: usize) -> Self {
        Self {
            terrain: Terrain::of(course),
            map: Map::default(),
            queue: Queue::default(),
            notes: Vec::new(),
            loose_ends: Vec::new(),
            most_bytes,
            work: 0,
        }
    }

    pub fn course(&self) -> &Arc<Course> {
        &self.terrain.course
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// See [`Simulator::work`](crate::plan::Simulator::work).
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The places that wait for a look.
    pub fn waiting(&self) -> impl Iterator<Item = PlaceId> + '_ {
        self.queue.places()
    }

    pub fn is_full(&self) -> bool {
        self.map.bytes() > self.most_bytes
    }

    pub fn is_idle(&self) -> bool {
        self.queue.counts() == [0; 4] || self.is_full()
    }

    /// Adds the place of a body.
    pub fn start_at(&mut self, run: &Run) -> PlaceId {
        let (terrain, mut run) = (&self.terrain, run.afresh());
        run.motion.clear_at = None;
        let (arrival, _) = terrain.course.simulate(|simulator| {
            let stance = simulator.stance_of(&run.motion).unwrap_or(Stance::Adrift);
            Scout::new(
                simulator,
                (Some(terrain), &terrain.repertoire),
                Look::Walk,
                &run,
            )
            .settle(&run, stance)
        });
        let place = self.place_of(&arrival);
        self.note_whether_whole();
        place
    }

    pub fn focus_on(&mut self, foci: Vec<Focus>) {
        self.queue.focus_on(&self.map, foci);
    }

    /// Has each of these places get a close look, if it has had none and one could find more.
    pub fn look_closer_at(&mut self, places: impl IntoIterator<Item = PlaceId>) {
        for place in places {
            if std::mem::take(&mut self.notes[place as usize].wants_close_look) {
                self.queue.add(&self.map, place, Look::Close);
            }
        }
    }

    pub fn look_closer_everywhere(&mut self) {
        self.look_closer_at(0..self.notes.len() as PlaceId);
    }

    /// Puts off the close looks that wait. Returns how many there were.
    pub fn stop_looking_closer(&mut self) -> usize {
        let count = self.queue.counts()[Look::Close as usize];
        for (place, notes) in (0..).zip(&mut self.notes) {
            notes.wants_close_look |= self.queue.remove(place, Look::Close);
        }
        count
    }

    /// Makes the next batch of looks, on every thread.
    pub fn advance(&mut self) {
        self.advance_by(usize::MAX);
    }

    /// The same, with at most `count` looks. One is made on this thread.
    pub fn advance_by(&mut self, count: usize) {
        let Some((look, highest_rank)) = self.queue.due() else {
            return;
        };
        let mut groups = Vec::new();
        while groups.len() < BATCHES[look as usize].min(count) {
            match self.queue.take(look, highest_rank) {
                Some(place) => groups.push(self.group_of(place, look)),
                None => break,
            }
        }
        let (terrain, map, notes) = (&self.terrain, &self.map, &self.notes);
        // Handing a few walks to another thread takes longer than making them.
        let least = if look == Look::Walk { 8 } else { 1 };
        let looks = groups.par_iter().with_min_len(least).map_init(
            Default::default,
            |(scratch, outcome), places| {
                let stops: Vec<_> = places
                    .iter()
                    .map(|place| notes[*place as usize].stops)
                    .collect();
                let mut sought = places.iter().map(|place| notes[*place as usize].sought);
                let sought = sought.try_fold(Bounds::EMPTY, |all, one| Some(all.union(&one?)));
                let simulator = &mut terrain.course.simulator((scratch, outcome));
                look_from(
                    simulator,
                    Group {
                        map,
                        terrain,
                        places,
                        stops: &stops,
                        sought,
                    },
                    look,
                )
            },
        );
        let all: Vec<_> = looks.collect();
        for (places, found) in groups.iter().zip(all) {
            self.note(places, look, &found);
            self.take_in(found);
        }
        self.note_whether_whole();
    }

    /// A place, and those in its chunk that wait for the same look and lead to it and from it.
    fn group_of(&mut self, first: PlaceId, look: Look) -> Vec<PlaceId> {
        if matches!(look, Look::Walk | Look::Close) {
            return vec![first];
        }
        let (map, own) = (&self.map, self.map.place(first));
        let looks_far = look == Look::Feat
            && self.terrain.repertoire.further > 0.0
            && !self.course().rules.hull.is_2d;
        let side = if looks_far { FEAT_CHUNK } else { CHUNK };
        let is_near = |place: &Place| {
            let ([x, y, z], [own_x, own_y, own_z]) = (place.key.cell, own.key.cell);
            let is_in_chunk = if own.key.platform == NodeId::NONE {
                [x, z].map(|cell| cell.div_euclid(side))
                    == [own_x, own_z].map(|cell| cell.div_euclid(side))
            } else {
                (x - own_x).abs().max((z - own_z).abs()) <= CHUNK
            };
            is_in_chunk
                && (y - own_y).abs() <= CHUNK
                && (place.stance, place.key.lattice, place.key.platform)
                    == (own.stance, own.key.lattice, own.key.platform)
                && place.tile.is_none()
        };
        let flood = |next: &dyn Fn(PlaceId, &mut Vec<PlaceId>)| {
            let (mut met, mut done, mut others) = (vec![first], 0, Vec::new());
            while let Some(&place) = met.get(done) {
                next(place, &mut others);
                for other in others.drain(..) {
                    if !met.contains(&other) && is_near(map.place(other)) {
                        met.push(other);
                    }
                }
                done += 1;
            }
            met
        };
        let mut group =
            flood(&|place, others| others.extend(map.links_from(place).map(|(_, link)| link.to)));
        let back =
            flood(&|place, others| others.extend(map.links_to(place).map(|(_, link)| link.from)));
        group.retain(|place| {
            *place == first || back.contains(place) && self.queue.remove(*place, look)
        });
        group
    }

    /// Notes what a look has shown of its places, and queues their next looks.
    fn note(&mut self, places: &[PlaceId], look: Look, found: &Findings) {
        let union = |known: &mut Bounds, more: Option<Bounds>| {
            *known = more.map_or(*known, |more| known.union(&more))
        };
        for &id in places {
            let (notes, place) = (&mut self.notes[id as usize], self.map.place(id));
            let has_results = found.arrivals.iter().any(|arrival| arrival.from == id)
                || found.entries.iter().any(|entry| entry.from == id)
                || found.deaths.contains(&id);
            let played = found.played.filter(|_| has_results || look == Look::Walk);
            union(&mut notes.played, played);
            union(&mut notes.followed, found.followed);
            if look != Look::Walk {
                let consulted = &mut notes.consulted[usize::from(look != Look::Leap)];
                union(consulted, found.consulted);
                union(consulted, found.played);
            }
            notes.wants_close_look |= found.wants_close_look
                && (look == Look::Walk || notes.feats == 0 && id == places[0]);
            union(&mut notes.missed, found.missed);
            notes.stops.climbed = found.stops.climbed.or(notes.stops.climbed);
            notes.stops.has_aimed |= found.stops.has_aimed;
            notes.feats += u8::from(look == Look::Feat);
            if look == Look::Walk {
                notes.stops = found.stops;
                if leaps_from(place) {
                    self.queue.add(&self.map, id, Look::Leap);
                }
            } else if found.wants_feats && notes.feats < MOST_FEATS {
                self.queue.add(&self.map, id, Look::Feat);
            }
        }
    }

    fn note_whether_whole(&mut self) {
        let is_done = |mapper: &Self| mapper.queue.counts()[..Look::Close as usize] == [0; 3];
        if is_done(self) {
            self.tie_up_loose_ends();
        }
        self.map.is_whole = self.is_full() || is_done(self);
    }

    fn take_in(&mut self, found: Findings) {
        self.work += found.work;
        for arrival in found.arrivals {
            let to = self.place_of(&arrival);
            let Arrival {
                from,
                way,
                cost,
                period,
                ..
            } = arrival;
            if self.map.links_from(from).all(|(_, link)| link.to != to) {
                self.map.add_link(Link {
                    from,
                    to,
                    way,
                    cost,
                    period,
                });
            }
        }
        found
            .entries
            .into_iter()
            .for_each(|entry| self.map.add_entry(entry));
        found
            .deaths
            .into_iter()
            .for_each(|place| self.map.add_death(place));
    }

    fn place_of(&mut self, arrival: &Arrival) -> PlaceId {
        self.map.find(arrival.key).unwrap_or_else(|| {
            let motion = at_rest(&arrival.motion, arrival.stance);
            let known = self
                .map
                .has(arrival.from)
                .then(|| &self.map.place(arrival.from).motion);
            let shared = known.filter(|known| ***known == motion).cloned();
            let place = self.map.add_place(Place {
                key: arrival.key,
                spot: arrival.spot,
                stance: arrival.stance,
                tile: arrival.tile.clone(),
                motion: shared.unwrap_or_else(|| Arc::new(motion)),
            });
            self.notes.push(NO_NOTES);
            self.queue.add(&self.map, place, Look::Walk);
            place
        })
    }
}

fn leaps_from(place: &Place) -> bool {
    place.tile.is_none() && !matches!(place.stance, Stance::Adrift | Stance::InMove(_))
}
