use super::built_in_moves::report_faults;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::LedgeGrab;

/// Catches any ledge that it falls past with the stick toward it. Jump pulls up, and crouch lets go.
///
/// Put it beside [`PlayerMovement`](super::PlayerMovement).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f045")]
#[visit(optional)]
#[non_exhaustive]
pub struct LedgeGrabber {
    /// Speed along the ledge at full stick, in metres a second.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub shimmy_speed: InheritableVariable<f32>,
}

impl Default for LedgeGrabber {
    fn default() -> Self {
        let usual = LedgeGrab::default();
        Self {
            shimmy_speed: usual.shimmy_speed.into(),
        }
    }
}

impl LedgeGrabber {
    #[inline]
    pub(super) fn settings(&self) -> LedgeGrab {
        LedgeGrab {
            shimmy_speed: *self.shimmy_speed,
        }
    }
}

impl ScriptTrait for LedgeGrabber {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        report_faults(self, ctx)
    }
}
