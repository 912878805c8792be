//! The work that some pilots may spend on planning, tick by tick.

/// Pilots ask in the same order in each tick. Those who were left with nothing are the first to get
/// some in the next, so the last of them waits no longer than the first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    /// It is negative after a leg that ran over, and the next ticks make up for that.
    left: i64,
    /// How many have asked in this tick, and the first that may be given any.
    asked: u32,
    first: u32,
    /// The first that was left with nothing.
    unserved: Option<u32>,
}

impl Budget {
    pub fn begin_tick(&mut self, work: f64) {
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
