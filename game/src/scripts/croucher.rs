use super::built_in_moves::report_faults;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::Crouch;

/// Lower and slower while the crouch button is held, and until there is room to stand.
///
/// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f041")]
#[visit(optional)]
#[non_exhaustive]
pub struct Croucher {
    /// Its height while crouched, in metres. A capsule is never lower than it is wide.
    #[reflect(min_value = 0.02, max_value = 200.0, step = 0.05)]
    pub height: InheritableVariable<f32>,
    /// The share of its speed that is left while crouched.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub speed_factor: InheritableVariable<f32>,
}

impl Default for Croucher {
    fn default() -> Self {
        let usual = Crouch::default();
        Self {
            height: usual.height.into(),
            speed_factor: usual.speed_factor.into(),
        }
    }
}

impl Croucher {
    #[inline]
    pub(super) fn settings(&self) -> Crouch {
        Crouch {
            height: *self.height,
            speed_factor: *self.speed_factor,
        }
    }
}

impl ScriptTrait for Croucher {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        report_faults(self, ctx)
    }
}
