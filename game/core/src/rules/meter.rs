//! Amounts that a character's moves share, such as stamina.

use super::{MoveId, MoveMemory};

/// An amount that moves spend and refill, and that a script can read. Each character has its own,
/// which starts full, and is full again after a death or a teleport.
///
/// ```
/// const STAMINA: surefoot::moves::Meter = surefoot::moves::Meter::new("stamina", 100.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meter {
    id: MoveId,
    capacity: f64,
}

impl Meter {
    /// Its name is what a saved game knows it by.
    pub const fn new(name: &str, capacity: f64) -> Self {
        let capacity = capacity.max(0.0).min(1e9);
        Self {
            id: MoveId::of(name),
            capacity,
        }
    }

    /// What it holds when it is full.
    pub const fn capacity(&self) -> f64 {
        self.capacity
    }
}

impl MoveMemory {
    pub fn meter(&self, meter: &Meter) -> f64 {
        let spent = self.meters.iter().find(|(id, _)| *id == meter.id);
        (meter.capacity - spent.map_or(0.0, |(_, spent)| *spent)).max(0.0)
    }

    /// An amount that is not a number changes nothing.
    pub fn set_meter(&mut self, meter: &Meter, amount: f64) {
        if amount.is_nan() {
            return;
        }
        self.meters.retain(|(id, _)| *id != meter.id);
        if amount < meter.capacity {
            self.meters
                .push((meter.id, meter.capacity - amount.max(0.0)));
        }
    }
}
