//! Brings a map up to date with a level that has changed, by scouting again only what that could alter.

use super::{leaps_from, Mapper, NO_NOTES};
use crate::{
    geometry::Bounds,
    plan::{
        map::{
            findings::Look,
            graph::{PlaceId, Traversal},
            lattice::Lattice,
            place::Place,
        },
        simulator::Course,
    },
};
use std::sync::Arc;

impl Mapper {
    /// Takes up a course that differs from the last only within `changes`. It forgets what those may
    /// have undone, and queues the looks that make it good.
    pub fn repair(&mut self, course: Arc<Course>, changes: &[Bounds]) {
        let (hull, scale, old) = (course.rules.hull, course.scale, self.terrain.course.clone());
        let meets = |bounds: &Bounds, margin: f64| {
            changes
                .iter()
                .any(|change| change.grown(margin).meets(bounds))
        };
        let (mut gone, mut stale) = (Vec::new(), Vec::new());
        for (id, place) in self.map.places() {
            let ridden = old
                .platform(place.spot.platform)
                .map(|platform| platform.envelope);
            let at = Bounds::of([place.spot.at_start]).grown(place.half_width());
            // Nothing may be over a tile, or just beside it.
            let is_gone = match place.tile {
                Some(_) => meets(&at.swept(place.up() * scale.reach), 2.0 * scale.cell),
                None => meets(&at.swept(place.up() * hull.height), hull.radius + 0.1),
            };
            if is_gone || ridden.is_some_and(|envelope| changes.contains(&envelope)) {
                gone.push(id);
                stale.extend(self.map.links_to(id).map(|(_, link)| link.from));
                stale.push(id);
            } else if meets(
                &self.notes[id as usize]
                    .played
                    .swept(place.up() * hull.height),
                1.5 * scale.cell + hull.radius,
            ) {
                stale.push(id);
            }
        }
        stale.sort_unstable();
        stale.dedup();
        for &id in &stale {
            let ends = self.map.links_from(id).map(|(_, link)| link.to);
            self.loose_ends.extend(ends.chain([id]));
            self.map.unlink(id);
            self.notes[id as usize] = NO_NOTES;
            self.queue.remove_all(id);
            if gone.binary_search(&id).is_ok() {
                self.map.drop_place(id);
            } else {
                self.queue.add(&self.map, id, Look::Walk);
            }
        }
        for id in 0..self.notes.len() as PlaceId {
            (self.notes[id as usize].stops.climbed).take_if(|climbed| meets(climbed, 0.0));
            let mut looks = [Look::Leap, Look::Feat]
                .into_iter()
                .zip(self.notes[id as usize].consulted);
            if let Some((look, _)) = looks.find(|(_, consulted)| meets(consulted, 0.0)) {
                let [leaps, feats] = self.notes[id as usize].consulted;
                let near = changes
                    .iter()
                    .filter(|change| change.meets(&leaps) || change.meets(&feats));
                let changed = near.fold(Bounds::EMPTY, |all, one| all.union(one));
                // A collider also decides whether a body fits beside it and under it.
                let below = course.rules.up * -hull.height;
                let changed = changed.swept(below).grown(hull.radius + scale.cell);
                self.look_again(
                    id,
                    look,
                    Some(changed).filter(|_| !course.world.has_fields()),
                );
            }
        }
        self.work += self.notes.len() as u64 / 8;
        self.terrain.repair(course, changes);
        self.note_whether_whole();
    }

    /// A jump may have been left out for a way that a repair has since cut. That is so only if the
    /// places round the repair no longer all lead to each other.
    pub(super) fn tie_up_loose_ends(&mut self) {
        let mut ends = std::mem::take(&mut self.loose_ends);
        ends.sort_unstable();
        ends.dedup();
        ends.retain(|id| self.map.has(*id) && !self.is_in_larger_tile(self.map.place(*id)));
        // A cramped place may have been only where some jump came down.
        let map = &self.map;
        let is_hub =
            |id: &&PlaceId| !map.place(**id).is_cramped() && map.links_to(**id).next().is_some();
        let Some(&hub) = ends.iter().find(is_hub).or(ends.first()) else {
            return;
        };
        let (is_reached, leads_back) = (map.reached_from([hub]), map.leading_to([hub]));
        let is_beside_reached = |id: PlaceId| {
            let mut walks = map
                .links_from(id)
                .filter(|(_, link)| !matches!(link.way, Traversal::Play(_)));
            walks.any(|(_, link)| is_reached[link.to as usize])
        };
        self.work += self.notes.len() as u64 / 4;
        if ends.iter().all(|&id| {
            leads_back[id as usize] && (is_reached[id as usize] || is_beside_reached(id))
        }) {
            return;
        }
        let points = ends
            .iter()
            .map(|id| Bounds::of([self.map.place(*id).spot.at_start]));
        let disturbed = clustered(points, self.terrain.course.scale.range);
        for id in 0..self.notes.len() as PlaceId {
            if disturbed
                .iter()
                .any(|bounds| bounds.meets(&self.notes[id as usize].followed))
            {
                self.look_again(id, Look::Leap, None);
            }
        }
    }

    /// Ground that a repair has left open is a tile again, and no link leads to its old places.
    fn is_in_larger_tile(&self, place: &Place) -> bool {
        let (at, side) = (
            place.spot.at_start,
            place.tile.as_ref().map_or(0, |tile| tile.side),
        );
        let tile = self.terrain.course.simulate(|simulator| {
            let lattice = Lattice::of(simulator, at, place.motion.tilt);
            self.terrain.tile_at(simulator, &lattice, at)
        });
        tile.is_some_and(|tile| tile.side > side)
    }

    /// With `changed`, its links are as they were, and only what is in there is new.
    fn look_again(&mut self, id: PlaceId, look: Look, changed: Option<Bounds>) {
        if self.map.has(id) && leaps_from(self.map.place(id)) {
            let notes = &mut self.notes[id as usize];
            let mut looks = [Look::Walk, Look::Leap, Look::Feat].into_iter();
            let is_waiting = looks.any(|look| self.queue.has(id, look));
            let before = if is_waiting {
                notes.sought
            } else {
                Some(Bounds::EMPTY)
            };
            let both = before.zip(changed.filter(|changed| !changed.meets(&notes.missed)));
            notes.sought = both.map(|(before, changed)| before.union(&changed));
            notes.feats = 0;
            notes.wants_close_look |= notes.stops.brinks != 0;
            self.queue.add(&self.map, id, look);
        }
    }
}

/// Fewer boxes that hold the same, with those joined that are within `gap` of each other.
fn clustered(all: impl Iterator<Item = Bounds>, gap: f64) -> Vec<Bounds> {
    let mut clusters = Vec::<Bounds>::new();
    for one in all {
        match clusters
            .iter_mut()
            .find(|cluster| cluster.grown(gap).meets(&one))
        {
            Some(cluster) => *cluster = cluster.union(&one),
            None => clusters.push(one),
        }
    }
    clusters
}
