//! The maps that a scene's navigators share, and the work that they may do in a tick.

use surefoot_core::{
    plan::{Course, SharedMap},
    rules::{Motion, MoveId, Rules},
    world::{Clock, World},
};

/// What all of a scene's navigators may spend on planning in a second of play: about a millisecond
/// in each of 60 ticks. A leg that has been begun is finished, and the next ticks make up for it.
const WORK_IN_A_SECOND: f64 = 480_000.0;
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
            if clock.now - map.checked_at > WATCH {
                map.checked_at = clock.now;
                map.shared.keep_up_with(world);
            }
            clock.now - map.used_at < KEEP && !map.shared.is_worn_out()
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

    /// The map with a `number`, if there still is one, or else one that fits a character.
    pub fn get_or_make(
        &mut self,
        number: Option<u64>,
        (rules, motion, fall_limit): Mappable,
        course: impl FnOnce() -> Course,
    ) -> &mut SceneMap {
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
        &mut self.kept[index]
    }
}
