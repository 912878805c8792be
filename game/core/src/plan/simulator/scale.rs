//! The sizes that a character gives its map.

use crate::rules::{MoveKind, Rules};

/// The sizes of a character's map, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The spacing of the places.
    pub cell: f64,
    /// How high the feet jump.
    pub jump_height: f64,
    /// The seconds that a jump takes over level ground.
    pub jump_time: f64,
    /// Nothing further over the feet, and nothing further off, is aimed at.
    pub reach: f64,
    pub range: f64,
}

impl Scale {
    pub fn of(rules: &Rules) -> Self {
        let (arc, hull) = (rules.mover.arc(), rules.hull);
        let jump_time = (2.0 * arc.speed / arc.gravity.max(0.1)).min(10.0);
        let jump_height = 0.25 * arc.speed * jump_time;
        // What a move can do is not known until it is played.
        let mut moves = rules.moves.infos();
        let margin = if moves.any(|info| info.kind != MoveKind::Holds) {
            2.0
        } else {
            1.0
        };
        Self {
            cell: (2.4 * hull.radius).max(0.3 * hull.height),
            jump_height,
            jump_time,
            reach: margin * jump_height + 1.25 * hull.height,
            range: margin * rules.mover.top_speed() * jump_time + hull.height,
        }
    }
}
