//! The map itself. It only grows, so a copy catches up by taking what is new.

use super::{
    place::{Key, Part, TILES},
    Place, Player, Run, Spot, Stance, Step,
};
use crate::{math::Vec3, world::NodeId};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub type PlaceId = u32;
pub type LinkId = u32;
const NO_LINK: LinkId = LinkId::MAX;

/// Input that was played from rest at a place.
#[derive(Clone, Debug)]
pub struct Manoeuvre {
    pub steps: Box<[Step]>,
    /// Where its run-up ended, and after how many ticks.
    pub take_off: Option<(Spot, u32)>,
    pub landing: Spot,
    /// The time of the platforms as it began.
    pub start_time: f64,
    pub seconds: f64,
}

/// How a link is followed.
#[derive(Clone, Debug)]
pub enum Way {
    Walk,
    WalkBy(Spot),
    Play(Arc<Manoeuvre>),
}

/// A move from one place to another.
#[derive(Clone, Debug)]
pub struct Link {
    pub from: PlaceId,
    pub to: PlaceId,
    pub way: Way,
    /// Its seconds, and more for what is hard or may be waited for.
    pub cost: f32,
    /// The longest round of the platforms that it may depend on, in seconds, or zero.
    pub period: f32,
}

/// A move from a place that enters a sensor, however it ends.
#[derive(Clone, Debug)]
pub struct Entry {
    pub from: PlaceId,
    pub sensor: NodeId,
    pub manoeuvre: Arc<Manoeuvre>,
    pub cost: f32,
    pub period: f32,
}

/// The places that a character has been found to reach, and the moves between them.
#[derive(Clone, Debug, Default)]
pub struct Map {
    places: Vec<Place>,
    links: Vec<Link>,
    entries: Vec<Entry>,
    /// The places from which a death was played.
    deadly: Vec<PlaceId>,
    /// Every place has been scouted once, or the map has reached its limit.
    pub is_whole: bool,
    by_key: FxHashMap<Key, PlaceId>,
    best_entries: FxHashMap<(PlaceId, NodeId), u32>,
    /// For each place, its newest link out and in. For each link, the next older ones.
    newest: Vec<[LinkId; 2]>,
    older: Vec<[LinkId; 2]>,
    bytes: usize,
}

impl Map {
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    pub fn place(&self, id: PlaceId) -> &Place {
        &self.places[id as usize]
    }

    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn link(&self, id: LinkId) -> &Link {
        &self.links[id as usize]
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The easiest move from a place into a sensor.
    pub fn entry(&self, from: PlaceId, sensor: NodeId) -> Option<&Entry> {
        Some(&self.entries[*self.best_entries.get(&(from, sensor))? as usize])
    }

    pub(super) fn deadly(&self) -> &[PlaceId] {
        &self.deadly
    }

    /// About how many bytes it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn chain(&self, place: PlaceId, side: usize) -> impl Iterator<Item = (LinkId, &Link)> {
        let some = |id: LinkId| (id != NO_LINK).then_some(id);
        std::iter::successors(some(self.newest[place as usize][side]), move |id| {
            some(self.older[*id as usize][side])
        })
        .map(|id| (id, self.link(id)))
    }

    pub fn links_from(&self, place: PlaceId) -> impl Iterator<Item = (LinkId, &Link)> {
        self.chain(place, 0)
    }

    pub fn links_to(&self, place: PlaceId) -> impl Iterator<Item = (LinkId, &Link)> {
        self.chain(place, 1)
    }

    /// For each place, whether links lead from it to one of `ends`.
    pub fn leading_to(&self, ends: impl IntoIterator<Item = PlaceId>) -> Vec<bool> {
        let mut leads = vec![false; self.places.len()];
        let mut open = Vec::from_iter(ends);
        while let Some(place) = open.pop() {
            if !std::mem::replace(&mut leads[place as usize], true) {
                open.extend(
                    self.links_to(place)
                        .map(|(_, link)| link.from)
                        .filter(|from| !leads[*from as usize]),
                );
            }
        }
        leads
    }

    /// The places round a body that have its stance, from the nearest.
    pub fn places_near(&self, player: &Player, run: &Run) -> Vec<PlaceId> {
        let Some(stance) = player.stance_of(&run.motion) else {
            return Vec::new();
        };
        let (spot, cell) = (player.spot_of(run), player.scale.cell * stance.coarseness());
        let sides = [0, 1, 2, 3].map(Part::Side);
        let parts = match stance {
            Stance::Standing => [&TILES.map(Part::Tile)[..], &[Part::Middle], &sides].concat(),
            _ => vec![Part::Hold(stance)],
        };
        let mut near = Vec::new();
        for index in 0..27 {
            let offset = Vec3::from_array(
                [index % 3, index / 3 % 3, index / 9].map(|cells| f64::from(cells - 1)),
            );
            let beside = spot.moved_to(spot.at_start + offset * Vec3::new(cell, 0.6 * cell, cell));
            let keys = parts
                .iter()
                .map(|part| Key::of(player.world, &player.scale, beside, *part));
            near.extend(keys.filter_map(|key| self.find(key)));
        }
        let distance = |id: &PlaceId| {
            let place = self.place(*id);
            let offset =
                (place.nearest_to(spot.at_start) - spot.at_start) * Vec3::new(1.0, 2.0, 1.0);
            offset.length() + if place.is_cramped() { 0.3 * cell } else { 0.0 }
        };
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.cmp(b)));
        near.dedup();
        near
    }

    pub(super) fn find(&self, key: Key) -> Option<PlaceId> {
        self.by_key.get(&key).copied()
    }

    pub(super) fn add_place(&mut self, place: Place) -> PlaceId {
        let id = self.places.len() as PlaceId;
        self.bytes += 2 * size_of::<Place>() + size_of_val(&*place.motion);
        self.by_key.insert(place.key, id);
        self.places.push(place);
        self.newest.push([NO_LINK; 2]);
        id
    }

    pub(super) fn add_link(&mut self, link: Link) {
        let id = self.links.len() as LinkId;
        let older = [(link.from, 0), (link.to, 1)]
            .map(|(place, side)| std::mem::replace(&mut self.newest[place as usize][side], id));
        self.bytes += 2 * size_of::<Link>();
        if let Way::Play(manoeuvre) = &link.way {
            self.bytes += size_of::<Manoeuvre>() + size_of_val(&*manoeuvre.steps);
        }
        self.older.push(older);
        self.links.push(link);
    }

    pub(super) fn add_entry(&mut self, entry: Entry) {
        if self
            .entry(entry.from, entry.sensor)
            .is_none_or(|known| entry.cost < known.cost)
        {
            self.bytes +=
                size_of::<Entry>() + size_of::<Manoeuvre>() + size_of_val(&*entry.manoeuvre.steps);
            self.best_entries
                .insert((entry.from, entry.sensor), self.entries.len() as u32);
            self.entries.push(entry);
        }
    }

    pub(super) fn add_death(&mut self, place: PlaceId) {
        self.deadly.push(place);
    }

    /// Takes in what `newer`, of which this is an earlier copy, has gained.
    pub fn catch_up(&mut self, newer: &Self) {
        for place in &newer.places[self.places.len()..] {
            self.add_place(place.clone());
        }
        for link in &newer.links[self.links.len()..] {
            self.add_link(link.clone());
        }
        for entry in &newer.entries[self.entries.len()..] {
            self.add_entry(entry.clone());
        }
        self.deadly.extend(&newer.deadly[self.deadly.len()..]);
        self.is_whole = newer.is_whole;
    }
}
