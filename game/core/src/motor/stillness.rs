//! The one rule that keeps a body from shaking, whatever moves it: a tick's move that only goes
//! back is not made.

use super::Motor;
use crate::{
    math::{stored, Vec3},
    tolerance::{NEAR, POINTING},
};
use serde::{Deserialize, Serialize};

/// A body may turn back once, as at the top of a jump, but not again within this many moves.
const MEMORY: u8 = 3;

/// What the rule remembers. Replace it with the default when the input changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LastMove {
    #[serde(with = "stored")]
    travel: Vec3,
    /// Counts moves down from [`MEMORY`] once the body has turned back.
    turned_back: u8,
}

impl Motor<'_> {
    /// What the body is asked from now on is its own move, and not the world's.
    #[inline]
    pub fn begin_own_move(&mut self) {
        self.asked = Vec3::ZERO;
    }

    /// Puts the body back at `start`, and says so, if its move from there went against what it was
    /// asked, or turned back for a second time.
    #[inline]
    pub fn keep_still(&mut self, start: Vec3, last: &mut LastMove) -> bool {
        let travel = self.feet - start;
        let along = travel.dot(last.travel);
        let turns_back = along < 0.0 && along < -POINTING * travel.length() * last.travel.length();
        // Stopping a fall would leave the body hanging.
        let is_falling = self.asked.y < 0.0 && travel.y < 0.0;
        if !is_falling && (travel.dot(self.asked) < 0.0 || turns_back && last.turned_back > 0) {
            self.feet = start;
            self.probe(start, start, NEAR, 0.0);
            return true;
        }
        if travel != Vec3::ZERO {
            *last = LastMove {
                travel,
                turned_back: if turns_back {
                    MEMORY
                } else {
                    last.turned_back.saturating_sub(1)
                },
            };
        }
        false
    }
}
