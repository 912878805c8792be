//! The work that some pilots may spend on planning, tick by tick.

use crate::batches::BATCH;

/// The units of work that they may plan for in a second of play: about a millisecond in each of 60 ticks,
/// or this much for each pilot if that is more.
const WORK_IN_A_SECOND: f64 = 480_000.0;
const WORK_OF_EACH: f64 = 450.0;

/// One for each batch of pilots, so that no thread waits for another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budgets(Vec<Budget>);

impl Budgets {
    /// Shares out the work of a tick of `dt` seconds.
    pub fn begin_tick(&mut self, pilots: usize, dt: f64) -> &mut [Budget] {
        let share = dt * WORK_OF_EACH.max(WORK_IN_A_SECOND / pilots as f64);
        self.0.resize(pilots.div_ceil(BATCH), Budget::default());
        for (number, budget) in self.0.iter_mut().enumerate() {
            budget.begin_tick(share * (pilots - number * BATCH).min(BATCH) as f64);
        }
        &mut self.0
    }
}

/// Pilots ask in the same order in each tick. Those who were left with nothing are the first to get
/// some in the next, so the last of them waits no longer than the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    /// It is negative after a leg that ran over, and the next ticks make up for that.
    left: i64,
    /// How many have asked in this tick, and the first that may be given any.
    asked: u32,
    first: u32,
    /// The first that was left with nothing.
    unserved: Option<u32>,
}

impl Budget {
    fn begin_tick(&mut self, work: f64) {
        *self = Self {
            left: self.left.min(0) + work as i64 + 1,
            first: self.unserved.unwrap_or_default(),
            ..Self::default()
        };
    }

    /// What the next pilot may spend.
    pub fn grant(&mut self) -> u64 {
        let number = self.asked;
        self.asked += 1;
        if number < self.first {
            return 0;
        }
        if self.left <= 0 {
            self.unserved.get_or_insert(number);
        }
        self.left.max(0) as u64
    }

    pub fn spend(&mut self, work: u64) {
        self.left -= work as i64;
    }
}

#[cfg(test)]
mod tests {
    use crate::plan::navigation::budget::Budget;

    #[test]
    fn pilots_that_each_spend_all_there_is_take_turns() {
        let (mut budget, mut turns) = (Budget::default(), [0; 5]);
        for _ in 0..50 {
            budget.begin_tick(8000.0);
            for turns in &mut turns {
                let granted = budget.grant();
                budget.spend(granted);
                *turns += u32::from(granted > 0);
            }
        }
        assert_eq!(turns, [10; 5]);
    }
}
