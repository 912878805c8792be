//! Searches a level ever more finely.

use super::{explorer::Explorer, state::State, Level, Limit};
use crate::{
    math::Vec3,
    rules::{Intent, Motion},
    world::Clock,
};

/// Each pass halves the spacing of the places that it tells apart, and doubles its headings.
const PASSES: u32 = 3;

/// A search for input that takes a character to a goal.
pub struct RouteSearch<'a> {
    level: &'a Level,
    start: State,
    pass: u32,
    avoids_loose_bodies: bool,
    /// It counts as exhausted after this much more work: a unit for each part that a tick is near, and two for the tick.
    pub work_left: u64,
    /// The least distance to the goal so far, and the feet there.
    pub closest: (f64, Vec3),
}

impl<'a> RouteSearch<'a> {
    pub fn new(level: &'a Level, motion: Motion, clock: Clock) -> Self {
        Self {
            level,
            closest: (level.to_goal(&motion).length(), motion.feet),
            start: State::first(motion, clock),
            pass: 0,
            avoids_loose_bodies: false,
            work_left: u64::MAX,
        }
    }

    /// The intent of each tick of a route. Ask again if that one fails in the engine. The search
    /// ends when `poll` says so, or when it holds about `memory_limit` bytes.
    pub fn next_route(
        &mut self,
        mut poll: impl FnMut() -> Result<(), Limit>,
        memory_limit: usize,
    ) -> Result<Vec<Intent>, Limit> {
        while self.pass < PASSES {
            let mut explorer = Explorer::new(
                self.level,
                self.start.clone(),
                self.pass,
                self.avoids_loose_bodies,
                None,
            );
            let explored = explorer.explore(&mut poll, memory_limit, self.work_left);
            self.work_left = self.work_left.saturating_sub(explorer.work);
            if explorer.closest.0 < self.closest.0 {
                self.closest = explorer.closest;
            }
            if explored == Err(Limit::Exhausted) {
                self.pass += 1;
                continue;
            }
            // A level holds dynamic bodies still, which is the likeliest reason for a route to
            // fail. So the pass is made once more, keeping off them.
            self.pass += u32::from(self.avoids_loose_bodies);
            self.avoids_loose_bodies = true;
            return explored;
        }
        Err(Limit::Exhausted)
    }
}
