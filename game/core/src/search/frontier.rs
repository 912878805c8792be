//! The states that wait to be tried, and the order in which they are.

use super::state::State;
use crate::{math::Vec3, rules::Intent};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The side of the cubes, in metres, over which effort is spread.
const REGION: f64 = 3.0;
/// Each earlier task in its region puts a task back by this much distance to the goal, in metres.
const CROWDING: f64 = 2.0;

/// Kinds of move, from the cheap and likely to the dear and rare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Effort {
    /// Run, or climb, a little way.
    Walk,
    /// Jump where a walk met an edge or a wall.
    Leap,
    /// Let a platform come.
    Wait,
    /// Jump from anywhere, in every way.
    Jump,
    /// Change the input in mid-air.
    Steer,
}

/// The share of the search's ticks that each kind gets, while it has tasks.
const SHARES: [u64; 5] = [4, 4, 2, 2, 2];

pub(super) struct Task {
    pub effort: Effort,
    pub state: Box<State>,
    /// For a leap, the heading of the walk that called for it.
    pub heading: Option<Intent>,
}

#[derive(Default)]
pub(super) struct Frontier {
    /// Each kind's tasks, by rank and then by age.
    queues: [BTreeMap<(u64, u64), Task>; SHARES.len()],
    pushed: u64,
    /// Ticks used by each kind, over its share.
    spent: [u64; SHARES.len()],
    crowds: FxHashMap<(Effort, [i32; 3]), u32>,
}

impl Frontier {
    /// Near the goal comes first, but so does a region that has hardly been tried: a level that
    /// leads away from its goal is not starved.
    pub fn push(&mut self, task: Task, distance_to_goal: f64) {
        let region = (task.state.motion.feet / Vec3::new(REGION, 0.5 * REGION, REGION))
            .floor()
            .as_ivec3()
            .to_array();
        let crowd = self.crowds.entry((task.effort, region)).or_default();
        let rank = distance_to_goal + CROWDING * f64::from(*crowd);
        *crowd += 1;
        self.pushed += 1;
        self.queues[task.effort as usize].insert(((rank * 100.0) as u64, self.pushed), task);
    }

    pub fn len(&self) -> usize {
        self.queues.iter().map(BTreeMap::len).sum()
    }

    pub fn pop(&mut self) -> Option<Task> {
        let kinds = (0..self.queues.len()).filter(|kind| !self.queues[*kind].is_empty());
        let kind = kinds.min_by_key(|kind| self.spent[*kind])?;
        // A kind that had nothing to do saves up no turns.
        let level = self.spent[kind];
        self.spent
            .iter_mut()
            .for_each(|spent| *spent = level.max(*spent));
        self.queues[kind].pop_first().map(|(_, task)| task)
    }

    pub fn charge(&mut self, effort: Effort, ticks: u64) {
        self.spent[effort as usize] += ticks * 4 / SHARES[effort as usize] + 1;
    }
}
