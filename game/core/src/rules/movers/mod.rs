//! The four ways in which a body runs and jumps. A character has one.

mod direct;
mod feel;
mod fields;
mod footing;
mod inertia;
mod platformer;
mod runner;
mod third_person;

pub use direct::{DirectRules, DirectSettings};
pub use feel::Feel;
pub use fields::MoverFields;
pub use footing::FootingFields;
pub use platformer::{PlatformerRules, PlatformerSettings};
pub use runner::{RunnerRules, RunnerSettings};
pub use third_person::{ThirdPersonRules, ThirdPersonSettings};

use super::{
    jump::{Grace, JumpArc},
    rays::RayLayout,
    RootMotion,
};
use crate::math::Vec3;

/// Which script moves the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mover {
    ThirdPerson(ThirdPersonRules),
    Platformer(PlatformerRules),
    Runner(RunnerRules),
    Direct(DirectRules),
}

impl Mover {
    pub fn arc(&self) -> JumpArc {
        match self {
            Self::ThirdPerson(rules) => rules.arc,
            Self::Platformer(rules) => rules.arc,
            Self::Runner(rules) => rules.arc,
            Self::Direct(_) => JumpArc::falling(0.0, 0.0),
        }
    }

    pub fn grace(&self) -> Grace {
        match self {
            Self::ThirdPerson(rules) => rules.grace,
            Self::Platformer(rules) => rules.grace,
            Self::Runner(rules) => rules.grace,
            Self::Direct(_) => Grace::default(),
        }
    }

    /// Its speed on level ground at full stick, in metres a second.
    pub fn top_speed(&self) -> f64 {
        match self {
            Self::ThirdPerson(rules) => rules.run_speed,
            Self::Platformer(rules) => rules.move_speed,
            Self::Runner(rules) => rules.run_speed,
            Self::Direct(_) => 0.0,
        }
    }

    /// The seconds for which it goes on at its speed once the stick is let go.
    pub fn coasting_time(&self, is_grounded: bool) -> f64 {
        match (self, is_grounded) {
            (Self::ThirdPerson(rules), true) => match rules.inertia {
                Some(inertia) if inertia.braking > 0.0 => 0.5 * rules.run_speed / inertia.braking,
                _ => rules.smoothing,
            },
            (Self::ThirdPerson(rules), false) => match rules.inertia {
                Some(inertia) if inertia.air_acceleration > 0.0 => {
                    (0.5 * self.top_speed() / inertia.air_acceleration).min(0.5)
                }
                _ => 0.0,
            },
            (Self::Platformer(rules), true) => rules.ground_smoothing,
            (Self::Platformer(rules), false) => rules.air_smoothing,
            _ => 0.0,
        }
    }

    /// What the full stick asks for, in metres a second.
    pub fn stick_speed(&self, is_grounded: bool, clips: Option<&RootMotion>) -> f64 {
        match self {
            Self::ThirdPerson(rules) => rules.stick_speed(is_grounded, clips),
            _ => self.top_speed(),
        }
    }

    /// How fast its velocity closes on the stick's, in metres a second squared. None is at once.
    #[inline]
    pub fn acceleration(&self, is_grounded: bool) -> Option<f64> {
        let Self::ThirdPerson(ThirdPersonRules {
            inertia: Some(inertia),
            ..
        }) = self
        else {
            return None;
        };
        let rate = if is_grounded {
            inertia.acceleration
        } else {
            inertia.air_acceleration
        };
        (rate > 0.0).then_some(rate)
    }

    /// Of the plane that it is locked to.
    #[inline]
    pub fn plane_normal(&self) -> Option<Vec3> {
        match self {
            Self::ThirdPerson(rules) => rules.plane_normal,
            _ => None,
        }
    }

    /// Whether the stick steers it, so that it can stop and go anywhere.
    pub fn is_steered(&self) -> bool {
        matches!(self, Self::ThirdPerson(_) | Self::Platformer(_))
    }

    /// How fast it turns, in radians a second. A 2D body turns at once, and never to a wall.
    pub(crate) fn turn_rate(&self) -> f64 {
        match self {
            Self::ThirdPerson(rules) => rules.turn_rate,
            _ => 0.0,
        }
    }

    #[inline]
    pub fn rays(&self) -> Option<RayLayout> {
        match self {
            Self::Platformer(rules) => Some(rules.rays),
            Self::Runner(_) => Some(RayLayout::default()),
            Self::Direct(rules) => Some(rules.rays),
            Self::ThirdPerson(_) => None,
        }
    }
}
