use super::built_in_moves::report_faults;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::Swim;

/// Swims in [`Water`](crate::Water): jump goes up, and crouch goes down.
///
/// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f044")]
#[visit(optional)]
#[non_exhaustive]
pub struct Swimmer {
    /// Speed at full stick, and up or down by the buttons, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub swim_speed: InheritableVariable<f32>,
    /// The share of its height that is under the surface at rest. It wades in shallower water.
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.05)]
    pub float_depth: InheritableVariable<f32>,
    /// How fast it floats up when left alone, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub rise_speed: InheritableVariable<f32>,
}

impl Default for Swimmer {
    fn default() -> Self {
        let usual = Swim::default();
        Self {
            swim_speed: usual.swim_speed.into(),
            float_depth: usual.float_depth.into(),
            rise_speed: usual.rise_speed.into(),
        }
    }
}

impl Swimmer {
    #[inline]
    pub(super) fn settings(&self) -> Swim {
        Swim {
            swim_speed: *self.swim_speed,
            float_depth: *self.float_depth,
            rise_speed: *self.rise_speed,
        }
    }
}

impl ScriptTrait for Swimmer {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        report_faults(self, ctx)
    }
}
