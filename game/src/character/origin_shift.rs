//! Keeps a place that a character's other scripts remember in step with its origin shifts.

use super::Character;
use fyrox::core::algebra::Vector3;
use serde::{Deserialize, Serialize};
use surefoot_core::math::{stored_if_any, to_engine, Vec3};

/// The sum of the character's shifts that a place has had. A new one is for a place that has just
/// been given, in the level as it is now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShiftsSeen(#[serde(with = "stored_if_any")] Option<Vec3>);

impl ShiftsSeen {
    /// Moves `place` by the shifts that have been made since the last call.
    pub fn move_along(&mut self, place: &mut Option<Vector3<f32>>, character: &Character) {
        // The game has moved the level already for a shift that is still to be made.
        let total = character.shifted + character.requests.shift;
        let before = self.0.replace(total).filter(|before| *before != total);
        if let Some((place, before)) = place.as_mut().zip(before) {
            *place += to_engine(total - before);
        }
    }
}
