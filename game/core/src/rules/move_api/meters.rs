//! What moves share: meters, and a say in one another.

use super::Tick;
use crate::rules::{Meter, MoveId};

impl Tick<'_> {
    /// What is left in a meter.
    pub fn meter(&self, meter: &Meter) -> f64 {
        self.raw.motion.moves.meter(meter)
    }

    /// Takes an amount out of a meter and returns true, or takes nothing if it has less.
    pub fn spend(&mut self, meter: &Meter, amount: f64) -> bool {
        let has_enough = self.meter(meter) >= amount;
        if has_enough {
            self.add_to_meter(meter, -amount);
        }
        has_enough
    }

    /// Adds an amount, or takes a negative one, as far as the meter goes.
    pub fn add_to_meter(&mut self, meter: &Meter, amount: f64) {
        if amount.is_nan() {
            self.refuse("gave a meter an amount that is not a number");
        }
        let left = self.meter(meter);
        self.raw.motion.moves.set_meter(meter, left + amount);
    }

    /// In [`every_tick`](super::Move::every_tick): ends the move of this name, and keeps it from
    /// starting in this tick.
    pub fn block(&mut self, name: &str) {
        self.raw.motion.moves.cancel(MoveId::of(name));
        self.has_blocked = true;
    }
}
