use crate::{
    character::{Character, ControlledBy, Setup},
    fields::warn_of_values_out_of_range,
    scene::Footprint,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{collider::BitMask, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::{Mover, RunnerSettings};

/// An endless runner: it keeps up with a home point that moves to the screen's right, and jumps.
///
/// Put it on a kinematic 2D rigid body that has one box collider. With no camera it runs along +X.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f003")]
#[visit(optional)]
#[non_exhaustive]
pub struct RunnerJump {
    /// The speed of the home point, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub run_speed: InheritableVariable<f32>,
    /// The upward speed that each jump sets, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub jump_speed: InheritableVariable<f32>,
    /// In metres a second squared. The jump is `jump_speed` squared over twice this high.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.5)]
    pub gravity: InheritableVariable<f32>,
    /// Jumps before it must land. The first is lost by running off a ledge.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub max_jumps: InheritableVariable<u32>,
    /// How much faster than home it runs to get back there, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub recover_speed: InheritableVariable<f32>,
    /// This far behind home, in metres, the run is over.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.1)]
    pub max_lag: InheritableVariable<f32>,
    /// This far below the start, in metres, the run is over.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.5)]
    pub fall_limit: InheritableVariable<f32>,
    /// How long after leaving a ledge a jump still works, in seconds. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub coyote_time: InheritableVariable<f32>,
    /// How long before landing a press is remembered, in seconds. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub jump_buffer_time: InheritableVariable<f32>,
    /// The fastest fall, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub max_fall_speed: InheritableVariable<f32>,
    /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 10.0)]
    pub push_force: InheritableVariable<f32>,
    /// Up is against the scene's 2D gravity, whichever way that points. Without this it is +Y. A
    /// `GravityField` turns the character either way.
    pub follows_gravity: InheritableVariable<bool>,

    /// The collision groups that block it, of those that its collider allows.
    pub collision_mask: InheritableVariable<BitMask>,
    /// Ground this steep or steeper, in degrees, cannot be stood on.
    #[reflect(min_value = 0.0, max_value = 89.0, step = 1.0)]
    pub slope_limit: InheritableVariable<f32>,
    /// The highest lip that is walked over, in metres. Zero turns stepping off.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub step_height: InheritableVariable<f32>,
    /// Whether the player or other code moves this character.
    pub controlled_by: InheritableVariable<ControlledBy>,
    /// Which player moves it, counted from 0, where several share the machine.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 1.0)]
    pub seat: InheritableVariable<u32>,
    /// The camera toward whose right it runs. Empty takes the first camera under this node, or else
    /// in the scene.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The child that is turned to face the way the character goes. Empty takes the first child
    /// with a mesh.
    pub model: InheritableVariable<Handle<Node>>,
    /// The animation state machine whose parameters are set. Empty takes the first one under this
    /// node.
    pub animator: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    #[component(include)]
    character: Character,
}

impl Default for RunnerJump {
    fn default() -> Self {
        let usual = RunnerSettings::default();
        Self {
            run_speed: usual.run_speed.into(),
            jump_speed: usual.jump_speed.into(),
            gravity: usual.gravity.into(),
            max_jumps: usual.max_jumps.into(),
            recover_speed: usual.recover_speed.into(),
            max_lag: usual.max_lag.into(),
            fall_limit: usual.fall_limit.into(),
            coyote_time: usual.coyote_time.into(),
            jump_buffer_time: usual.jump_buffer_time.into(),
            max_fall_speed: usual.max_fall_speed.into(),
            push_force: usual.push_force.into(),
            follows_gravity: false.into(),
            collision_mask: BitMask::all().into(),
            slope_limit: usual.slope_limit.into(),
            step_height: usual.step_height.into(),
            controlled_by: Default::default(),
            seat: 0.into(),
            camera: Default::default(),
            model: Default::default(),
            animator: Default::default(),
            character: Character::default(),
        }
    }
}

impl RunnerJump {
    #[inline]
    pub(super) fn settings(&self) -> RunnerSettings {
        RunnerSettings {
            run_speed: *self.run_speed,
            jump_speed: *self.jump_speed,
            gravity: *self.gravity,
            max_jumps: *self.max_jumps,
            recover_speed: *self.recover_speed,
            max_lag: *self.max_lag,
            fall_limit: *self.fall_limit,
            coyote_time: *self.coyote_time,
            jump_buffer_time: *self.jump_buffer_time,
            max_fall_speed: *self.max_fall_speed,
            push_force: *self.push_force,
            slope_limit: *self.slope_limit,
            step_height: *self.step_height,
        }
    }

    pub(super) fn setup(&self) -> Setup<'static> {
        let settings = self.settings();
        Setup {
            script_name: "RunnerJump",
            script: Footprint::of(self),
            is_2d: true,
            mover: Mover::Runner(settings.rules()),
            footing: settings.footing(),
            follows_gravity: *self.follows_gravity,
            seat: *self.seat,
            collision_mask: self.collision_mask.0,
            controlled_by: *self.controlled_by,
            camera: *self.camera,
            model: *self.model,
            animator: *self.animator,
            clips: None,
            push_force: *self.push_force,
        }
    }
}

impl ScriptTrait for RunnerJump {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let setup = self.setup();
        self.character.update(&setup, ctx);
        Ok(())
    }
}
