use super::built_in_moves::report_faults;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::WallSettings;

/// Climbs and hangs on surfaces marked [`Climbable`](crate::Climbable), and pulls up onto ledges.
///
/// Put it beside [`PlayerMovement`](super::PlayerMovement).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f005")]
#[visit(optional)]
#[non_exhaustive]
pub struct WallClimber {
    /// Speed along the surface at full stick, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub climb_speed: InheritableVariable<f32>,
    /// The furthest that a surface may lean out and be climbed, in degrees.
    #[reflect(min_value = 0.0, max_value = 80.0, step = 1.0)]
    pub overhang_limit: InheritableVariable<f32>,
    /// How long pulling up onto a ledge takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub mantle_time: InheritableVariable<f32>,
    /// How fast a jump leaves the wall, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub push_off_speed: InheritableVariable<f32>,
    /// The upward speed of that jump, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub push_off_lift: InheritableVariable<f32>,
    /// How long after a jump off nothing is grabbed, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub regrab_delay: InheritableVariable<f32>,
}

impl Default for WallClimber {
    fn default() -> Self {
        let usual = WallSettings::default();
        Self {
            climb_speed: usual.climb_speed.into(),
            overhang_limit: usual.overhang_limit.into(),
            mantle_time: usual.mantle_time.into(),
            push_off_speed: usual.push_off_speed.into(),
            push_off_lift: usual.push_off_lift.into(),
            regrab_delay: usual.regrab_delay.into(),
        }
    }
}

impl WallClimber {
    #[inline]
    pub(super) fn settings(&self) -> WallSettings {
        WallSettings {
            climb_speed: *self.climb_speed,
            overhang_limit: *self.overhang_limit,
            mantle_time: *self.mantle_time,
            push_off_speed: *self.push_off_speed,
            push_off_lift: *self.push_off_lift,
            regrab_delay: *self.regrab_delay,
        }
    }
}

impl ScriptTrait for WallClimber {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        report_faults(self, ctx)
    }
}
