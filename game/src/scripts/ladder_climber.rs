use super::built_in_moves::report_faults;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::LadderSettings;

/// Climbs whatever is marked [`Ladder`](crate::Ladder), in 2D and 3D, through the floors that it crosses.
///
/// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f006")]
#[visit(optional)]
#[non_exhaustive]
pub struct LadderClimber {
    /// Speed along the ladder at full stick, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub climb_speed: InheritableVariable<f32>,
    /// How fast a jump leaves a 3D ladder, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub push_off_speed: InheritableVariable<f32>,
    /// The upward speed of that jump, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub push_off_lift: InheritableVariable<f32>,
    /// How long after a jump off nothing is grabbed, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub regrab_delay: InheritableVariable<f32>,
}

impl Default for LadderClimber {
    fn default() -> Self {
        let usual = LadderSettings::default();
        Self {
            climb_speed: usual.climb_speed.into(),
            push_off_speed: usual.push_off_speed.into(),
            push_off_lift: usual.push_off_lift.into(),
            regrab_delay: usual.regrab_delay.into(),
        }
    }
}

impl LadderClimber {
    #[inline]
    pub(super) fn settings(&self) -> LadderSettings {
        LadderSettings {
            climb_speed: *self.climb_speed,
            push_off_speed: *self.push_off_speed,
            push_off_lift: *self.push_off_lift,
            regrab_delay: *self.regrab_delay,
        }
    }
}

impl ScriptTrait for LadderClimber {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        report_faults(self, ctx)
    }
}
