//! What a search that goes everywhere remembers: its places, and the ways between them.

use super::state::{Link, State};
use crate::{math::Vec3, world::NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

/// The places of a level with gravity fields, which has no one up for a map's lattice.
#[derive(Clone, Debug, Default)]
pub struct Roaming {
    /// Between places, in metres.
    pub spacing: f64,
    /// The first body to come to each.
    pub(super) places: Vec<State>,
    by_cell: FxHashMap<[i32; 3], usize>,
    /// From each, where it was come to from, and the other way about.
    pub(super) sources: Vec<Vec<usize>>,
    pub(super) neighbours: Vec<Vec<usize>>,
    ways: FxHashSet<[usize; 2]>,
    pub(super) leads_to_goal: Vec<bool>,
    pub(super) leads_to_death: Vec<bool>,
    /// The first body in each sensor.
    pub(super) entries: FxHashMap<NodeId, (Vec3, Link)>,
    pub(super) links: Vec<Link>,
}

impl Roaming {
    pub(super) fn with_spacing(spacing: f64) -> Self {
        Self {
            spacing,
            ..Self::default()
        }
    }

    pub(super) fn note_tick(&mut self, state: &State, is_dead: bool, is_at_goal: bool) {
        for sensor in &state.motion.triggers {
            self.entries
                .entry(*sensor)
                .or_insert((state.motion.feet, state.last));
        }
        if let Some(place) = state.place {
            self.leads_to_death[place] |= is_dead;
            self.leads_to_goal[place] |= is_at_goal;
        }
    }

    /// Returns the same body, at its place.
    pub(super) fn note_arrival(&mut self, state: &State) -> State {
        // The search's own cells, so that each place is one that it goes on from.
        let cell = state.motion.feet / Vec3::new(self.spacing, 0.7 * self.spacing, self.spacing);
        let place = *self
            .by_cell
            .entry(cell.floor().as_ivec3().to_array())
            .or_insert(self.places.len());
        if place == self.places.len() {
            self.places.push(state.clone());
            self.sources.push(Vec::new());
            self.neighbours.push(Vec::new());
            self.leads_to_goal.push(false);
            self.leads_to_death.push(false);
        }
        if let Some(from) = state.place.filter(|from| self.ways.insert([*from, place])) {
            self.sources[place].push(from);
            self.neighbours[place].push(from);
            self.neighbours[from].push(place);
        }
        State {
            place: Some(place),
            ..state.clone()
        }
    }
}
