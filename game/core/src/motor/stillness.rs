//! The one rule that keeps a body from shaking, whatever moves it: a tick's move that only goes
//! back is not made.

use super::Motor;
use crate::{
    math::{horizontal, stored, stored_if_any, Vec3},
    tolerance::{NEAR, POINTING, SAME_MOVE, STILL, TOUCH},
};
use serde::{Deserialize, Serialize};

/// Turns that are closer together than this, in seconds, may be a shake.
const MEMORY: f64 = 0.15;
/// A body may turn back this often by chance: blocked, knocked back, and going on.
const FREE_TURNS: u8 = 2;
/// A shake is held at least this long, in seconds, and twice as long each time that it starts again there.
const SHORTEST_HOLD: f64 = 0.05;
const MOST_DOUBLINGS: u8 = 6;
/// A shake goes to and fro alike. A move back by less than this share is only a body settling.
const SLIGHT_MOVE: f64 = 0.03;
/// The share of a move's length that may be downward while it counts as level.
const SLIGHT_SINKING: f64 = 0.1;

/// What the rule remembers. Replace it with the default when the input changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LastMove {
    #[serde(with = "stored")]
    travel: Vec3,
    /// How often it has turned back in quick succession, and how long that is still remembered.
    turns: u8,
    memory_left: f64,
    /// How many parts were near. A change may have opened the way.
    parts_near: usize,
    is_still: bool,
    /// The move that it is being kept from. A shake tries the same one for ever.
    #[serde(with = "stored_if_any")]
    refused: Option<Vec3>,
    /// How often a shake has been stopped here, how far the body has come since the first, and for
    /// how many more seconds nothing ends the latest hold.
    holds: u8,
    #[serde(with = "stored")]
    drift: Vec3,
    hold_left: f64,
}

impl Motor<'_> {
    /// What the body is asked from now on is its own move, and not the world's.
    #[inline]
    pub fn begin_own_move(&mut self, last: &mut LastMove, dt: f64) {
        self.asked = Vec3::ZERO;
        let parts_near = self.scratch.nearby.solid.len();
        let has_changed = std::mem::replace(&mut last.parts_near, parts_near) != parts_near;
        // A body that is kept still forgets nothing, unless what is around it may have let it go.
        if !last.is_still || self.has_movers_near() {
            last.memory_left -= dt;
        }
        last.hold_left = (last.hold_left - dt).max(0.0);
        if last.hold_left == 0.0 && (last.memory_left <= 0.0 || last.is_still && has_changed) {
            (last.turns, last.memory_left) = (0, 0.0);
        }
    }

    /// For a move with no gravity: sinking a little on its way is no fall, and may be stopped.
    pub fn overlook_slight_sinking(&mut self) {
        if (-SLIGHT_SINKING * self.asked.length()..0.0).contains(&self.asked.y) {
            self.asked.y = 0.0;
        }
    }

    /// Puts the body back at `start`, and says so, if its move from there went against what it was
    /// asked, or turned back once too often.
    #[inline(always)]
    pub fn keep_still(&mut self, start: Vec3, last: &mut LastMove) -> bool {
        let travel = self.feet - start;
        // Stopping a fall would leave the body hanging.
        let is_falling = self.asked.y < 0.0 && travel.y < 0.0;
        // A body that is a hair inside a slope's foot is let out on its way along that.
        let edges_along = || {
            let length = self.asked.length();
            travel.dot(self.asked) > -2.0 * TOUCH * length
                && travel.cross(self.asked).y.abs() > STILL * length
        };
        if last.holds > 0 && last.drift.length() > 0.5 * self.hull.radius {
            (last.holds, last.drift, last.hold_left) = Default::default();
        }
        let goes_back = last.would_shake(travel) || travel.dot(self.asked) < 0.0 && !edges_along();
        if goes_back && !is_falling {
            self.feet = start;
            self.probe(start, start, NEAR, 0.0);
        }
        goes_back && !is_falling
    }
}

impl LastMove {
    /// The body's own move in the last tick.
    pub fn travel(&self) -> Vec3 {
        if self.is_still {
            Vec3::ZERO
        } else {
            self.travel
        }
    }

    #[inline]
    fn is_undone_by(&self, travel: Vec3) -> bool {
        let along = travel.dot(self.travel);
        along < 0.0 && along < -POINTING * travel.length() * self.travel.length()
    }

    #[inline]
    fn would_shake(&mut self, travel: Vec3) -> bool {
        let is_new_start = || self.travel.length() < SLIGHT_MOVE * travel.length();
        if self.turns < FREE_TURNS || !self.is_undone_by(travel) || is_new_start() {
            return false;
        }
        if self.refused.is_none() {
            self.hold_left = SHORTEST_HOLD * f64::from(1 << self.holds.min(MOST_DOUBLINGS));
            self.holds = self.holds.saturating_add(1);
        }
        let refused = *self.refused.get_or_insert(travel);
        let differs =
            |one: Vec3, other: Vec3| one.distance(other) > (SAME_MOVE * one.length()).max(STILL);
        // A step's height must not hide that the body has gathered speed.
        let is_off_step =
            refused.y.abs() > NEAR && differs(horizontal(refused), horizontal(travel));
        let is_other = refused.distance(travel) > SAME_MOVE * refused.length() || is_off_step;
        if is_other && self.hold_left == 0.0 {
            self.turns = 0;
        }
        self.turns > 0
    }

    /// Takes in the move that a tick has ended with.
    #[inline]
    pub fn note(&mut self, travel: Vec3) {
        self.is_still = travel == Vec3::ZERO;
        if self.is_undone_by(travel) {
            (self.turns, self.memory_left) = (self.turns.saturating_add(1), MEMORY);
        }
        if !self.is_still {
            (self.travel, self.refused, self.hold_left) = (travel, None, 0.0);
            if self.holds > 0 {
                self.drift += travel;
            }
        }
    }
}
