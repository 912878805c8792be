//! The maps that a scene's navigators share, and the work that they may do in a tick.

use surefoot_core::{
    plan::{Course, Dispatcher, SharedMap},
    rules::{Motion, MoveId, Rules},
    world::{Clock, World},
};

/// The seconds between looks at whether the level has changed, and for which an unused map is kept.
const WATCH: f64 = 0.25;
const KEEP: f64 = 30.0;

/// All of a character that its map depends on: its rules, its state, and its fall limit.
pub type Mappable<'a> = (&'a Rules, &'a Motion, f64);

fn forbidden_moves(rules: &Rules, motion: &Motion) -> Vec<MoveId> {
    let moves = rules.moves.infos().map(|info| MoveId::of(info.name));
    moves.filter(|id| motion.moves.is_forbidden(*id)).collect()
}

#[derive(Clone, Debug)]
pub struct SceneMap {
    forbidden: Vec<MoveId>,
    pub shared: SharedMap,
    /// Tells it from every map that the scene has had.
    pub number: u64,
    /// The time of play at which it was last used, and last compared with the level.
    used_at: f64,
    checked_at: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Maps {
    kept: Vec<SceneMap>,
    made: u64,
    clock: Clock,
    dispatcher: Dispatcher,
    /// The time before which no navigator begins a search for pushes.
    next_search: f64,
    /// The game is played in real time, and need not be the same when it is played again.
    pub may_lag: bool,
    /// A `Timeline` has been used, so other machines may be playing the same ticks.
    pub is_in_lockstep: bool,
}

impl Maps {
    /// The first call in a tick moves the maps on.
    pub fn begin_tick(&mut self, world: &World, clock: Clock) {
        if std::mem::replace(&mut self.clock, clock) == clock {
            return;
        }
        let dt = clock.now - clock.before;
        self.kept.retain_mut(|map| {
            if clock.now - map.checked_at > WATCH {
                map.checked_at = clock.now;
                map.shared.keep_up_with(world);
            }
            clock.now - map.used_at < KEEP && !map.shared.is_worn_out()
        });
        let is_exact = self.is_exact();
        self.kept
            .iter_mut()
            .for_each(|map| map.shared.tick(dt, is_exact));
    }

    /// Whether the game must wait for a map's thread that is late.
    pub fn is_exact(&self) -> bool {
        self.is_in_lockstep || !self.may_lag
    }

    /// For a level that has been moved as a whole.
    pub fn forget(&mut self) {
        self.kept.clear();
    }

    /// The maps, in an order that holds for the rest of a tick, and what steers by them.
    pub fn parts(&mut self) -> (&mut [SceneMap], &mut Dispatcher, &mut f64) {
        (&mut self.kept, &mut self.dispatcher, &mut self.next_search)
    }

    /// The map with a `number`, if there still is one, or else one that fits a character, with its index.
    pub fn get_or_make(
        &mut self,
        number: Option<u64>,
        (rules, motion, fall_limit): Mappable,
        course: impl FnOnce() -> Course,
    ) -> (usize, &mut SceneMap) {
        let now = self.clock.now;
        let fits = |map: &SceneMap| {
            map.shared.course().is_for(rules, fall_limit)
                && map.forbidden == forbidden_moves(rules, motion)
        };
        let known = self.kept.iter().position(|map| Some(map.number) == number);
        let index = known
            .or_else(|| self.kept.iter().position(fits))
            .unwrap_or_else(|| {
                self.made += 1;
                self.kept.push(SceneMap {
                    forbidden: forbidden_moves(rules, motion),
                    shared: SharedMap::new(course()),
                    number: self.made,
                    used_at: now,
                    checked_at: now,
                });
                self.kept.len() - 1
            });
        self.kept[index].used_at = now;
        (index, &mut self.kept[index])
    }
}
