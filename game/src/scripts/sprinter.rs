use super::built_in_moves::report_faults;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::Sprint;

/// Faster while the sprint button is held, unless it is crouched.
///
/// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f042")]
#[visit(optional)]
#[non_exhaustive]
pub struct Sprinter {
    /// Times its speed, on the ground and in the air.
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.1)]
    pub speed_factor: InheritableVariable<f32>,
}

impl Default for Sprinter {
    fn default() -> Self {
        let usual = Sprint::default();
        Self {
            speed_factor: usual.speed_factor.into(),
        }
    }
}

impl Sprinter {
    #[inline]
    pub(super) fn settings(&self) -> Sprint {
        Sprint {
            speed_factor: *self.speed_factor,
        }
    }
}

impl ScriptTrait for Sprinter {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        report_faults(self, ctx)
    }
}
