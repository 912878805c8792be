//! The map itself. What is added and what is dropped are both listed in order, so a copy catches up
//! by taking what is new.

use super::{
    lattice::Lattice,
    place::{Key, Place, PlaceKind},
    tiles::TILE_SIDES,
};
use crate::prefetch::Footprint;
use crate::{
    math::Vec3,
    plan::simulator::{InputSpan, Run, Simulator, Spot, Stance},
    world::NodeId,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

pub type PlaceId = u32;
pub type LinkId = u32;
const NO_LINK: LinkId = LinkId::MAX;

/// What is added to the cost of a move that ends dead, adrift or about to be swept off, in seconds.
pub(super) const COST_OF_A_BAD_END: f64 = 300.0;

/// Input that was played from rest at a place.
#[derive(Clone, Debug)]
pub struct Manoeuvre {
    pub steps: Box<[InputSpan]>,
    /// Where its run-up ended, and after how many ticks.
    pub take_off: Option<(Spot, u32)>,
    pub landing: Spot,
    /// The time of the platforms as it began.
    pub start_time: f64,
    pub seconds: f64,
}

/// How a link is followed.
#[derive(Clone, Debug)]
pub enum Traversal {
    Walk,
    WalkBy(Arc<Spot>),
    Play(Arc<Manoeuvre>),
}

/// A move from one place to another.
#[derive(Clone, Debug)]
pub struct Link {
    pub from: PlaceId,
    pub to: PlaceId,
    pub way: Traversal,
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
    pub is_fatal: bool,
}

/// What is known of a place beside itself.
#[derive(Clone, Debug)]
struct Ties {
    /// Its newest link out, and in.
    newest: [LinkId; 2],
    /// The easiest entry of each sensor.
    entries: SmallVec<[u32; 2]>,
    /// A death was played from it.
    is_deadly: bool,
    is_dropped: bool,
}

#[derive(Clone, Debug)]
enum Edit {
    AddPlace,
    AddLink,
    AddEntry,
    AddDeath(PlaceId),
    Unlink(PlaceId),
    Drop(PlaceId),
}

/// The places that a character has been found to reach, and the moves between them.
#[derive(Clone, Debug, Default)]
pub struct Map {
    places: Vec<Place>,
    links: Vec<Link>,
    entries: Vec<Entry>,
    /// Every place has had all but a close look, or the map has reached its limit.
    pub is_whole: bool,
    ties: Vec<Ties>,
    /// For each link, the next older ones out of its start and into its end.
    older: Vec<[LinkId; 2]>,
    by_key: FxHashMap<Key, PlaceId>,
    tiles_by_column: FxHashMap<Key, SmallVec<[PlaceId; 2]>>,
    edits: Vec<Edit>,
    bytes: usize,
}

impl Map {
    /// All but those that a repair has dropped.
    pub fn places(&self) -> impl Iterator<Item = (PlaceId, &Place)> + Clone {
        (0..).zip(&self.places).filter(|(id, _)| self.has(*id))
    }

    pub fn has(&self, place: PlaceId) -> bool {
        self.ties
            .get(place as usize)
            .is_some_and(|ties| !ties.is_dropped)
    }

    /// How many places, and how many links, it has ever had.
    pub fn size(&self) -> [usize; 2] {
        [self.places.len(), self.links.len()]
    }

    pub fn place(&self, id: PlaceId) -> &Place {
        &self.places[id as usize]
    }

    pub fn link(&self, id: LinkId) -> &Link {
        &self.links[id as usize]
    }

    pub fn entries_from(&self, place: PlaceId) -> impl Iterator<Item = &Entry> {
        let ids = self.ties[place as usize].entries.iter();
        ids.map(|id| &self.entries[*id as usize])
    }

    /// The easiest move from a place into a sensor.
    pub fn entry(&self, from: PlaceId, sensor: NodeId) -> Option<&Entry> {
        self.entries_from(from).find(|entry| entry.sensor == sensor)
    }

    /// The places that have a move into any of some sensors.
    pub fn entrances<'a>(&'a self, sensors: &'a [NodeId]) -> impl Iterator<Item = PlaceId> + 'a {
        let entries = self
            .entries
            .iter()
            .filter(|entry| sensors.contains(&entry.sensor));
        let live = entries.filter(|entry| self.entry(entry.from, entry.sensor).is_some());
        live.map(|entry| entry.from)
    }

    pub(crate) fn is_deadly(&self, place: PlaceId) -> bool {
        self.ties[place as usize].is_deadly
    }

    /// About how many bytes it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    fn chain(&self, place: PlaceId, side: usize) -> impl Iterator<Item = (LinkId, &Link)> {
        let some = |id: LinkId| (id != NO_LINK).then_some(id);
        let newest = some(self.ties[place as usize].newest[side]);
        std::iter::successors(newest, move |id| some(self.older[*id as usize][side]))
            .map(|id| (id, self.link(id)))
    }

    #[inline]
    pub fn links_from(&self, place: PlaceId) -> impl Iterator<Item = (LinkId, &Link)> {
        self.chain(place, 0)
    }

    /// Fetches the places that links lead to from one, which lie all over memory.
    #[inline]
    pub(crate) fn prefetch_after(&self, place: PlaceId) {
        for (_, link) in self.links_from(place) {
            Footprint::of(self.place(link.to)).prefetch_part(0..size_of::<Place>());
            Footprint::of(&self.ties[link.to as usize]).prefetch_line();
        }
    }

    pub fn links_to(&self, place: PlaceId) -> impl Iterator<Item = (LinkId, &Link)> {
        self.chain(place, 1)
    }

    /// For each place, whether links lead from it to one of `ends`.
    pub fn leading_to(&self, ends: impl IntoIterator<Item = PlaceId>) -> Vec<bool> {
        self.flood(Vec::from_iter(ends), 1)
    }

    /// For each place, whether links lead to it from one of `starts`.
    pub fn reached_from(&self, starts: impl IntoIterator<Item = PlaceId>) -> Vec<bool> {
        self.flood(Vec::from_iter(starts), 0)
    }

    fn flood(&self, mut open: Vec<PlaceId>, side: usize) -> Vec<bool> {
        let mut is_met = vec![false; self.places.len()];
        while let Some(place) = open.pop() {
            if !std::mem::replace(&mut is_met[place as usize], true) {
                let others = self
                    .chain(place, side)
                    .map(|(_, link)| [link.to, link.from][side]);
                open.extend(others.filter(|other| !is_met[*other as usize]));
            }
        }
        is_met
    }

    /// The places round a body that have its stance, from the nearest.
    pub fn places_near(&self, simulator: &Simulator, run: &Run) -> Vec<PlaceId> {
        let stance = simulator.stance_of(&run.motion).unwrap_or(Stance::Adrift);
        let (spot, tilt, cell) = (
            simulator.spot_of(run),
            run.motion.tilt,
            simulator.scale.cell,
        );
        let sides = [0, 1, 2, 3].map(PlaceKind::Side);
        let kinds = match stance {
            Stance::Standing => [
                &TILE_SIDES.map(PlaceKind::Tile)[..],
                &[PlaceKind::Middle],
                &sides,
            ]
            .concat(),
            _ => vec![PlaceKind::Hold(stance)],
        };
        let mut near = Vec::new();
        for point in
            Lattice::of(simulator, spot.at_start, tilt).around(spot.at_start, stance.coarseness())
        {
            let lattice = Lattice::of(simulator, point, tilt);
            for kind in &kinds {
                let key = Key::of(simulator.world, &lattice, spot.moved_to(point), *kind);
                match kind {
                    PlaceKind::Tile(_) => near.extend(
                        self.tiles_by_column
                            .get(&key.column())
                            .into_iter()
                            .flatten(),
                    ),
                    _ => near.extend(self.find(key)),
                }
            }
        }
        let distance = |id: &PlaceId| {
            let place = self.place(*id);
            let offset = tilt.to_own(place.nearest_to(spot.at_start) - spot.at_start);
            (offset * Vec3::new(1.0, 2.0, 1.0)).length()
                + f64::from(place.is_cramped()) * 0.3 * cell
        };
        near.sort_unstable();
        near.dedup();
        near.retain(|id| self.has(*id) && distance(id) < 5.0 * cell);
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        near
    }

    #[inline]
    pub(super) fn find(&self, key: Key) -> Option<PlaceId> {
        self.by_key.get(&key).copied()
    }

    pub(super) fn add_place(&mut self, place: Place) -> PlaceId {
        let id = self.places.len() as PlaceId;
        let own_motion =
            usize::from(Arc::strong_count(&place.motion) == 1) * size_of_val(&*place.motion);
        self.bytes += 4 * size_of::<Place>() + own_motion;
        self.by_key.insert(place.key, id);
        if let Some(tile) = &place.tile {
            self.bytes += (tile.side as usize + 2).pow(2) * size_of::<f64>();
            self.tiles_by_column
                .entry(place.key.column())
                .or_default()
                .push(id);
        }
        self.places.push(place);
        self.ties.push(Ties {
            newest: [NO_LINK; 2],
            entries: SmallVec::new(),
            is_deadly: false,
            is_dropped: false,
        });
        self.edits.push(Edit::AddPlace);
        id
    }

    pub(super) fn add_link(&mut self, link: Link) {
        let id = self.links.len() as LinkId;
        let older = [(link.from, 0), (link.to, 1)].map(|(place, side)| {
            std::mem::replace(&mut self.ties[place as usize].newest[side], id)
        });
        self.bytes += 2 * size_of::<Link>();
        if let Traversal::Play(manoeuvre) = &link.way {
            self.bytes += size_of::<Manoeuvre>() + size_of_val(&*manoeuvre.steps);
        }
        self.older.push(older);
        self.links.push(link);
        self.edits.push(Edit::AddLink);
    }

    pub(super) fn add_entry(&mut self, entry: Entry) {
        let known = self.entry(entry.from, entry.sensor);
        if known.is_none_or(|known| entry.cost < known.cost) {
            self.bytes +=
                size_of::<Entry>() + size_of::<Manoeuvre>() + size_of_val(&*entry.manoeuvre.steps);
            let ids = &mut self.ties[entry.from as usize].entries;
            ids.retain(|id| self.entries[*id as usize].sensor != entry.sensor);
            ids.push(self.entries.len() as u32);
            self.entries.push(entry);
            self.edits.push(Edit::AddEntry);
        }
    }

    pub(super) fn add_death(&mut self, place: PlaceId) {
        self.ties[place as usize].is_deadly = true;
        self.edits.push(Edit::AddDeath(place));
    }

    /// Forgets all that was found from a place.
    pub(super) fn unlink(&mut self, place: PlaceId) {
        for id in self.links_from(place).map(|(id, _)| id).collect::<Vec<_>>() {
            let (to, older) = (self.link(id).to, self.older[id as usize][1]);
            let newer = self
                .links_to(to)
                .map(|(other, _)| other)
                .take_while(|other| *other != id)
                .last();
            match newer {
                Some(newer) => self.older[newer as usize][1] = older,
                None => self.ties[to as usize].newest[1] = older,
            }
        }
        let ties = &mut self.ties[place as usize];
        (ties.newest[0], ties.entries, ties.is_deadly) = (NO_LINK, SmallVec::new(), false);
        self.edits.push(Edit::Unlink(place));
    }

    /// For a place that no link leads to or from.
    pub(super) fn drop_place(&mut self, place: PlaceId) {
        self.by_key.remove(&self.places[place as usize].key);
        self.ties[place as usize].is_dropped = true;
        self.edits.push(Edit::Drop(place));
    }

    /// Does all that has been done to `newer` since this was a copy of it.
    pub fn catch_up(&mut self, newer: &Self) {
        for edit in &newer.edits[self.edits.len()..] {
            match *edit {
                Edit::AddPlace => drop(self.add_place(newer.places[self.places.len()].clone())),
                Edit::AddLink => self.add_link(newer.links[self.links.len()].clone()),
                Edit::AddEntry => self.add_entry(newer.entries[self.entries.len()].clone()),
                Edit::AddDeath(place) => self.add_death(place),
                Edit::Unlink(place) => self.unlink(place),
                Edit::Drop(place) => self.drop_place(place),
            }
        }
        self.is_whole = newer.is_whole;
    }
}
