//! Going back by a jump or a climb, from a perch that someone with the right of way needs.

use super::{Pilot, Status};
use crate::plan::{
    navigation::Destination,
    simulator::{Simulator, Spot},
};

/// It remembers where so many of its last passages began.
const MOST_REMEMBERED: usize = 8;
/// A retreat that has not been made in this many seconds is given up.
const LONGEST: f64 = 6.0;

impl Pilot {
    /// For a body that stands, and sets out on a passage.
    pub(super) fn remember_way_back(&mut self, from: Spot) {
        if self.retreat.is_none() && from.platform == Default::default() {
            self.way_back
                .drain(..self.way_back.len().saturating_sub(MOST_REMEMBERED - 1));
            self.way_back.push(from.at_start);
        }
    }

    /// Where its path should lead just now.
    pub(super) fn aim(&self, simulator: &Simulator) -> Destination {
        let within = simulator.scale.cell;
        let back = self
            .retreat
            .map(|(at, _)| Destination::Point { at, within });
        back.unwrap_or(self.destination)
    }

    /// True if it has just turned back.
    pub(super) fn begin_retreat(&mut self, now: f64) -> bool {
        let begins = self.retreat.is_none() && self.avoider.retreats();
        if begins {
            self.retreat = self.way_back.pop().map(|at| (at, now));
            self.status = Status::Moving;
            self.drop_path();
        }
        begins
    }

    /// Takes up its own trip again, once it is back or cannot get there.
    pub(super) fn end_retreat_if_over(&mut self, now: f64) {
        let Some((_, since)) = self.retreat else {
            return self.avoider.end_retreat();
        };
        if self.status != Status::Moving || now - since > LONGEST || !self.avoider.retreats() {
            (self.retreat, self.status) = (None, Status::Moving);
            self.avoider.end_retreat();
            self.drop_path();
        }
    }
}
