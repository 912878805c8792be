//! Explores a whole level with the route search, and says what it found.

use super::{
    explorer::Explorer,
    state::{Link, State},
    Level, Limit, Roaming, RouteSearch, Target,
};
use crate::{
    math::Vec3,
    rules::{Intent, Motion},
    world::{Clock, NodeId},
};

/// The work of a closer look, which steers in the air too: about a second.
const CLOSER_LOOK: u64 = 6_000_000;

/// Input that goes somewhere from the start, and the feet at its end.
#[derive(Clone, Debug)]
pub struct Visit {
    pub intents: Vec<Intent>,
    pub feet: Vec3,
}

/// Runs and jumps from every place that it gets to. The limit is what ended that early, if any did.
pub fn roam(
    level: &Level,
    motion: Motion,
    clock: Clock,
    mut poll: impl FnMut() -> Result<(), Limit>,
    memory_limit: usize,
) -> (Roaming, Option<Limit>) {
    let roaming = Roaming::with_spacing(2.4 * level.rules.hull.radius);
    let mut explorer = Explorer::new(level, State::first(motion, clock), 0, false, Some(roaming));
    let limit = explorer.explore(&mut poll, memory_limit, u64::MAX).err();
    let mut roaming = explorer.roaming.unwrap_or_default();
    roaming.links = explorer.links;
    (roaming, limit.filter(|limit| *limit != Limit::Exhausted))
}

impl Roaming {
    /// A body at each place.
    pub fn bodies(&self) -> impl Iterator<Item = &Motion> {
        self.places.iter().map(|place| &place.motion)
    }

    pub fn visit(&self, place: usize) -> Visit {
        let State { motion, last, .. } = &self.places[place];
        Visit {
            intents: Link::intents(Some(*last), &self.links),
            feet: motion.feet,
        }
    }

    pub fn visit_to(&self, sensor: NodeId) -> Option<Visit> {
        let (feet, last) = *self.entries.get(&sensor)?;
        Some(Visit {
            intents: Link::intents(Some(last), &self.links),
            feet,
        })
    }

    /// The place that is nearest to a sensor, and how far its body's middle is from that.
    pub fn nearest_to(&self, level: &mut Level, sensor: NodeId) -> Option<(usize, f64)> {
        level.aim_at(Target::Sensor(sensor));
        let distances = self.bodies().map(|motion| level.to_goal(motion).length());
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether a finer search from a place gets to what the level is aimed at.
    pub fn gets_there(
        &self,
        level: &Level,
        place: usize,
        poll: impl FnMut() -> Result<(), Limit>,
    ) -> bool {
        let State { motion, clock, .. } = &self.places[place];
        let mut search = RouteSearch::new(level, motion.clone(), *clock);
        search.work_left = CLOSER_LOOK;
        search.next_route(poll, usize::MAX).is_ok()
    }

    pub fn has_reached_goal(&self) -> bool {
        self.leads_to_goal.contains(&true)
    }

    /// The groups of places that lead to no death and not to the goal or, with none reached, to the start.
    pub fn traps(&self) -> Vec<Vec<usize>> {
        let (count, has_goal) = (self.places.len(), self.has_reached_goal());
        let mut is_done = vec![false; count];
        let mut spread = |mut open: Vec<usize>, next: &[Vec<usize>]| {
            let mut found = Vec::new();
            while let Some(place) = open.pop() {
                if !std::mem::replace(&mut is_done[place], true) {
                    found.push(place);
                    open.extend(&next[place]);
                }
            }
            found
        };
        let is_exit = |place: &usize| {
            self.leads_to_goal[*place] || self.leads_to_death[*place] || *place == 0 && !has_goal
        };
        spread((0..count).filter(is_exit).collect(), &self.sources);
        let groups = (0..count).map(|first| spread(vec![first], &self.neighbours));
        groups.filter(|group| !group.is_empty()).collect()
    }
}
