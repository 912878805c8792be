//! The maps that a scene's navigators share, and the work that they may do in a tick.

use fyrox::fxhash::hash64;
use std::num::NonZero;
use surefoot_core::{
    map::Course,
    navigation::SharedMap,
    rules::{Motion, MoveId, Rules},
    world::{Clock, NodeId, World},
};

/// What all of a scene's navigators may spend on planning in a second of play: about a millisecond
/// in each of 60 ticks. A leg that has been begun is finished, and the next ticks make up for it.
const WORK_IN_A_SECOND: f64 = 480_000.0;
/// The seconds between looks at whether the level has changed, and for which an unused map is kept.
const WATCH: f64 = 0.25;
const KEEP: f64 = 30.0;

/// Stands for all of a character's settings that its map depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapKey(u64);

impl MapKey {
    pub fn of(rules: &Rules, motion: &Motion, fall_limit: f64) -> Self {
        let names = rules.moves.infos().map(|info| info.name);
        let forbidden: Vec<_> = names
            .filter(|name| motion.moves.is_forbidden(MoveId::of(name)))
            .collect();
        let mut rules = rules.clone();
        rules.filter.own_body = NodeId::NONE;
        // A game's own moves can only be printed. Rounding lets copies of one prefab match.
        Self(hash64(&format!("{rules:.3?}{forbidden:?}{fall_limit}")))
    }
}

#[derive(Debug)]
pub struct KeptMap {
    key: MapKey,
    pub shared: SharedMap,
    /// Tells it from every map that the scene has had.
    pub number: u64,
    /// The time of play at which it was last used, and last compared with the level.
    used_at: f64,
    checked_at: f64,
}

#[derive(Debug, Default)]
pub struct Maps {
    kept: Vec<KeptMap>,
    made: u64,
    clock: Clock,
    /// What is left of this tick's work. It is negative after a leg that ran over.
    work_left: i64,
}

impl Maps {
    /// The first call in a tick moves the maps on.
    pub fn begin_tick(&mut self, world: &World, clock: Clock) {
        if std::mem::replace(&mut self.clock, clock) == clock {
            return;
        }
        let dt = clock.now - clock.before;
        self.work_left = self.work_left.min(0) + (WORK_IN_A_SECOND * dt) as i64 + 1;
        self.kept.retain_mut(|map| {
            let is_due = clock.now - map.checked_at > WATCH;
            map.checked_at = if is_due { clock.now } else { map.checked_at };
            clock.now - map.used_at < KEEP && (!is_due || map.shared.course().is_true_of(world))
        });
        self.kept.iter_mut().for_each(|map| map.shared.tick(dt));
    }

    /// For a level that has been moved as a whole.
    pub fn forget(&mut self) {
        self.kept.clear();
    }

    pub fn work_left(&self) -> u64 {
        self.work_left.max(0) as u64
    }

    pub fn spend(&mut self, work: u64) {
        self.work_left -= work as i64;
    }

    pub fn get_or_make(&mut self, key: MapKey, course: impl FnOnce() -> Course) -> &mut KeptMap {
        let now = self.clock.now;
        let index = self
            .kept
            .iter()
            .position(|map| map.key == key)
            .unwrap_or_else(|| {
                self.made += 1;
                let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
                let shared = SharedMap::new(course(), threads);
                self.kept.push(KeptMap {
                    key,
                    shared,
                    number: self.made,
                    used_at: now,
                    checked_at: now,
                });
                self.kept.len() - 1
            });
        self.kept[index].used_at = now;
        &mut self.kept[index]
    }
}
