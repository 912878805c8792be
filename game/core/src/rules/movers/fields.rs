//! A mover's settings as they were typed.

use super::{
    DirectSettings, FootingFields, Mover, PlatformerSettings, RunnerSettings, ThirdPersonSettings,
};
use nalgebra::Vector2;

/// All that a [`Mover`] is worked out from. Comparing these in each tick is quicker than that work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoverFields {
    /// With the scene's gravity along its up.
    ThirdPerson(ThirdPersonSettings, f32),
    Platformer(PlatformerSettings),
    Runner(RunnerSettings),
    /// With the move that it has been sent on.
    Direct(DirectSettings, Vector2<f32>),
}

impl MoverFields {
    pub fn mover(&self) -> Mover {
        match self {
            Self::ThirdPerson(settings, gravity) => Mover::ThirdPerson(settings.rules(*gravity)),
            Self::Platformer(settings) => Mover::Platformer(settings.rules()),
            Self::Runner(settings) => Mover::Runner(settings.rules()),
            Self::Direct(settings, travel) => Mover::Direct(settings.rules(*travel)),
        }
    }

    pub fn footing(&self) -> FootingFields {
        match self {
            Self::ThirdPerson(settings, _) => settings.footing(),
            Self::Platformer(settings) => settings.footing(),
            Self::Runner(settings) => settings.footing(),
            Self::Direct(settings, _) => settings.footing(),
        }
    }
}
