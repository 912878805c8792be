//! What geometry says of a course, worked out when it is first asked for and shared by all threads.

use super::{
    footholds::{Foothold, CHUNK},
    lattice::Lattice,
    repertoire::Repertoire,
    tiles::{Tile, TILE_SIDES},
};
use crate::{
    geometry::Bounds,
    math::Vec3,
    plan::simulator::{Course, Simulator},
    tilt::Tilt,
};
use rustc_hash::FxHashMap;
use std::{
    hash::Hash,
    sync::{Arc, PoisonError, RwLock},
};

/// What a tile or a chunk of footholds is charged each time that it is asked for, in units of work.
const WORK_OF_A_LOOKUP: u64 = 2;

#[derive(Clone)]
pub(super) struct Terrain {
    pub course: Arc<Course>,
    pub repertoire: Repertoire,
    tiles: Cache<(u32, i32, [i32; 2]), Arc<Tile>>,
    footholds: Cache<(u32, [i32; 2]), Foothold>,
}

struct Cache<K, T>(RwLock<FxHashMap<K, Arc<[T]>>>);

impl<K: Clone, T> Clone for Cache<K, T> {
    fn clone(&self) -> Self {
        Self(
            self.0
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .clone()
                .into(),
        )
    }
}

impl<K: Hash + Eq, T> Cache<K, T> {
    fn retain(&mut self, is_kept: impl Fn(&K) -> bool) {
        let all = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        all.retain(|key, _| is_kept(key));
    }

    /// Which thread does the work is chance, so that is not counted.
    fn get(
        &self,
        key: K,
        simulator: &mut Simulator,
        make: impl FnOnce(&mut Simulator) -> Vec<T>,
    ) -> Arc<[T]> {
        simulator.work += WORK_OF_A_LOOKUP;
        let known = self
            .0
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&key)
            .cloned();
        known.unwrap_or_else(|| {
            let work = simulator.work;
            let made = make(simulator).into();
            simulator.work = work;
            let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
            all.entry(key).or_insert(made).clone()
        })
    }
}

impl Terrain {
    pub fn of(course: Arc<Course>) -> Self {
        Self {
            repertoire: Repertoire::of(&course.rules, course.dt),
            course,
            tiles: Cache(RwLock::default()),
            footholds: Cache(RwLock::default()),
        }
    }

    /// Takes up a course that differs only within `changes`, and forgets what it knew of there.
    pub fn repair(&mut self, course: Arc<Course>, changes: &[Bounds]) {
        let (cell, margin) = (course.scale.cell, 2.0 * course.scale.cell);
        let to_own = Tilt::toward(course.rules.up).pose_to_own(Default::default());
        let changes: Vec<_> = changes
            .iter()
            .map(|change| change.placed(&to_own).grown(margin))
            .collect();
        let is_kept = |lattice: u32, first: [i32; 2], side: i32| {
            let [x, z] = first.map(|first| f64::from(first) * cell);
            let width = f64::from(side) * cell;
            let square = Bounds::of([
                Vec3::new(x, f64::MIN, z),
                Vec3::new(x + width, f64::MAX, z + width),
            ]);
            lattice == 0 && !changes.iter().any(|change| change.meets(&square))
        };
        self.tiles
            .retain(|&(lattice, side, first)| is_kept(lattice, first, side));
        self.footholds
            .retain(|&(lattice, chunk)| is_kept(lattice, chunk.map(|at| at * CHUNK), CHUNK));
        self.course = course;
    }

    /// The largest open tile that has a body whose feet are at a point of the lattice.
    pub fn tile_at(
        &self,
        simulator: &mut Simulator,
        lattice: &Lattice,
        feet: Vec3,
    ) -> Option<Arc<Tile>> {
        if simulator.is_2d() || lattice.shell.is_some() {
            return None;
        }
        let flat = lattice.flatten(feet);
        let ([x, _, z], mut largest) = (lattice.cell_of(flat), None);
        for side in TILE_SIDES {
            let first = [x, z].map(|cell| cell - cell.rem_euclid(side));
            let layers = self
                .tiles
                .get((lattice.id, side, first), simulator, |simulator| {
                    let layers = Tile::all_at(simulator, &self.course, lattice, side, first);
                    layers.into_iter().map(Arc::new).collect()
                });
            let is_near = |height: f64| (height - flat.y).abs() < simulator.rules.hull.radius;
            match layers
                .iter()
                .find(|tile| tile.height_at([x, z]).is_some_and(is_near))
            {
                Some(tile) => largest = Some(tile.clone()),
                None => break,
            }
        }
        largest
    }

    pub fn footholds_in(
        &self,
        simulator: &mut Simulator,
        lattice: &Lattice,
        chunk: [i32; 2],
    ) -> Arc<[Foothold]> {
        self.footholds
            .get((lattice.id, chunk), simulator, |simulator| {
                Foothold::all_in(
                    simulator,
                    &self.course,
                    lattice,
                    self.repertoire.low_hull,
                    chunk,
                )
            })
    }
}
