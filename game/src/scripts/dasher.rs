use super::built_in_moves::report_faults;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::Dash;

/// Dashes where the stick points, or else the way that it faces.
///
/// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f043")]
#[visit(optional)]
#[non_exhaustive]
pub struct Dasher {
    /// How far a dash goes, in metres. On the ground that is measured level.
    #[reflect(min_value = 0.0, max_value = 40.0, step = 0.1)]
    pub distance: InheritableVariable<f32>,
    /// How long a dash takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.01)]
    pub duration: InheritableVariable<f32>,
    /// How long after a dash the button does nothing, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub cooldown: InheritableVariable<f32>,
    /// How many dashes it may start in the air before it lands.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub air_dashes: InheritableVariable<u32>,
}

impl Default for Dasher {
    fn default() -> Self {
        let usual = Dash::default();
        Self {
            distance: usual.distance.into(),
            duration: usual.duration.into(),
            cooldown: usual.cooldown.into(),
            air_dashes: usual.air_dashes.into(),
        }
    }
}

impl Dasher {
    #[inline]
    pub(super) fn settings(&self) -> Dash {
        Dash {
            distance: *self.distance,
            duration: *self.duration,
            cooldown: *self.cooldown,
            air_dashes: *self.air_dashes,
        }
    }
}

impl ScriptTrait for Dasher {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        report_faults(self, ctx)
    }
}
