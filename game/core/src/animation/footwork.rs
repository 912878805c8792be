//! Which way the clips step, for a body that faces one way and goes another.

use super::BodyState;
use crate::{
    math::{horizontal, turn_between, Vec3},
    rules::{Motion, Mover, Rules},
};

/// In radians: how much nearer to the travel another way must be than forward, and than the present one.
const FORWARD_BIAS: f64 = 0.35;
const HYSTERESIS: f64 = 0.17;

/// What is left between this and the travel is made up by turning the legs as they are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Footwork {
    #[default]
    Forward,
    /// The forward clips, played backward.
    Reversed,
    Left,
    Right,
    Back,
}

impl Footwork {
    /// The state of the model's own clip for it.
    pub fn state(self) -> Option<BodyState> {
        match self {
            Self::Forward | Self::Reversed => None,
            Self::Left => Some(BodyState::StrafeLeft),
            Self::Right => Some(BodyState::StrafeRight),
            Self::Back => Some(BodyState::Back),
        }
    }

    /// The way that its steps would take a body.
    pub fn way(self, facing: Vec3) -> Vec3 {
        match self {
            Self::Forward => facing,
            Self::Reversed | Self::Back => -facing,
            Self::Left => Vec3::Y.cross(facing),
            Self::Right => facing.cross(Vec3::Y),
        }
    }

    /// `has` tells which states can be shown. A body that turns to its travel only steps forward.
    #[must_use]
    pub fn next(self, motion: &Motion, rules: &Rules, has: impl Fn(BodyState) -> bool) -> Self {
        if !matches!(rules.mover, Mover::ThirdPerson(mover) if mover.strafes) {
            return Self::Forward;
        }
        let travel = horizontal(motion.last_move.travel());
        self.toward(motion.facing, travel.normalize_or(motion.heading), has)
    }

    fn toward(self, facing: Vec3, travel: Vec3, has: impl Fn(BodyState) -> bool) -> Self {
        let cost = |other: &Self| {
            let angle = turn_between(other.way(facing), travel).abs();
            let bonus = |is_due, bonus| if is_due { bonus } else { 0.0 };
            angle - bonus(*other == Self::Forward, FORWARD_BIAS) - bonus(*other == self, HYSTERESIS)
        };
        let back = if has(BodyState::Back) {
            Self::Back
        } else {
            Self::Reversed
        };
        let all = [Self::Forward, back, Self::Left, Self::Right].into_iter();
        all.filter(|other| other.state().is_none_or(&has))
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::{Footwork::*, *};
    use crate::math::Quat;

    fn after(start: Footwork, degrees: f64, has_clips: bool) -> Footwork {
        let travel = Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z;
        start.toward(Vec3::Z, travel, |_| has_clips)
    }

    #[test]
    fn each_way_of_a_keyboard_has_one_footwork_whatever_came_before() {
        for (degrees, with, without) in [
            (0.0, Forward, Forward),
            (45.0, Forward, Forward),
            (90.0, Left, Forward),
            (-90.0, Right, Forward),
            (180.0, Back, Reversed),
        ] {
            for start in [Forward, Reversed, Left, Right, Back] {
                assert_eq!(after(start, degrees, true), with, "{degrees} {start:?}");
                assert_eq!(after(start, degrees, false), without, "{degrees} {start:?}");
            }
        }
    }

    #[test]
    fn a_stick_that_wavers_at_a_boundary_changes_nothing() {
        for (start, degrees) in [(Forward, 102.0), (Reversed, 98.0)] {
            assert_eq!(after(start, degrees, false), start);
        }
    }
}
