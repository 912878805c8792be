use crate::{
    animation::ClipNames,
    character::{Character, ControlledBy, Setup},
    fields::warn_of_values_out_of_range,
    scene::Footprint,
};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::{Mover, ThirdPersonSettings};

/// Third-person movement in 3D, with stairs, moving platforms and slopes that slide.
///
/// Put it on a kinematic rigid body that has one upright capsule collider.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f001")]
#[visit(optional)]
#[non_exhaustive]
pub struct PlayerMovement {
    /// Speed on the ground at full stick, in metres a second, where there is no root motion.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub run_speed: InheritableVariable<f32>,
    /// The share of the speed that is left while the walk button is held.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub walk_factor: InheritableVariable<f32>,
    /// About how long it takes to get going or to stop on the ground, in seconds. Zero is instant.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub input_smoothing: InheritableVariable<f32>,
    /// How fast the model turns toward the stick, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 10.0)]
    pub rotation_speed: InheritableVariable<f32>,
    /// The walk and run clips set the speed on the ground, so that feet do not skate.
    pub root_motion: InheritableVariable<bool>,
    /// The height of a jump with the button held, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub jump_height: InheritableVariable<f32>,
    /// Times the scene's gravity. More makes the same jump quicker.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub gravity_multiplier: InheritableVariable<f32>,
    /// Times gravity while rising with the button up. One makes every jump a full one.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 0.1)]
    pub jump_release_gravity: InheritableVariable<f32>,
    /// The speed that the stick gives in the air, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub jump_horizontal_speed: InheritableVariable<f32>,
    /// In the air the stick gives the run's speed, in place of `jump_horizontal_speed`.
    pub jump_keeps_speed: InheritableVariable<bool>,
    /// The body faces the way that the camera looks, and steps sideways and backward.
    pub strafe: InheritableVariable<bool>,
    /// How long after a ledge, and before a landing, a jump works, in seconds. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub jump_grace_period: InheritableVariable<f32>,
    /// Ground this steep or steeper, in degrees, cannot be walked up, stood on or jumped from.
    #[reflect(min_value = 0.0, max_value = 89.0, step = 1.0)]
    pub slope_limit: InheritableVariable<f32>,
    /// The share of its speed that a slide or a shove loses each second on walkable ground.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub slide_decay: InheritableVariable<f32>,
    /// The highest step that is walked up or down, in metres. Zero turns stepping off.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub step_height: InheritableVariable<f32>,
    /// The fastest fall, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub max_fall_speed: InheritableVariable<f32>,
    /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 10.0)]
    pub push_force: InheritableVariable<f32>,
    /// Up is against the scene's gravity, whichever way that points. Without this it is +Y. A
    /// `GravityField` turns the character either way.
    pub follows_gravity: InheritableVariable<bool>,

    /// Feet are drawn on slopes and stairs, and hands and feet on what is climbed. It changes no movement.
    pub limb_contact: InheritableVariable<bool>,
    /// Whether the player or other code moves this character.
    pub controlled_by: InheritableVariable<ControlledBy>,
    /// Which player moves it, counted from 0, where several share the machine.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 1.0)]
    pub seat: InheritableVariable<u32>,
    /// The camera that the stick is relative to. Empty takes the first camera under this node, or
    /// else in the scene.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The child that is turned to face the way the character goes. Empty takes the first child
    /// with a mesh.
    pub model: InheritableVariable<Handle<Node>>,
    /// The animation state machine whose parameters are set. Empty takes the first one under this
    /// node.
    pub animator: InheritableVariable<Handle<Node>>,
    /// The names of the clips whose time and speed are set.
    pub clips: InheritableVariable<ClipNames>,
    #[reflect(hidden)]
    #[component(include)]
    pub(crate) character: Character,
}

impl Default for PlayerMovement {
    fn default() -> Self {
        let usual = ThirdPersonSettings::default();
        Self {
            run_speed: usual.run_speed.into(),
            walk_factor: usual.walk_factor.into(),
            input_smoothing: usual.input_smoothing.into(),
            rotation_speed: usual.rotation_speed.into(),
            root_motion: usual.root_motion.into(),
            jump_height: usual.jump_height.into(),
            gravity_multiplier: usual.gravity_multiplier.into(),
            jump_release_gravity: usual.jump_release_gravity.into(),
            jump_horizontal_speed: usual.jump_horizontal_speed.into(),
            jump_keeps_speed: usual.jump_keeps_speed.into(),
            strafe: usual.strafe.into(),
            jump_grace_period: usual.jump_grace_period.into(),
            slope_limit: usual.slope_limit.into(),
            slide_decay: usual.slide_decay.into(),
            step_height: usual.step_height.into(),
            max_fall_speed: usual.max_fall_speed.into(),
            push_force: usual.push_force.into(),
            follows_gravity: false.into(),
            limb_contact: true.into(),
            controlled_by: Default::default(),
            seat: 0.into(),
            camera: Default::default(),
            model: Default::default(),
            animator: Default::default(),
            clips: Default::default(),
            character: Character::default(),
        }
    }
}

impl PlayerMovement {
    #[inline]
    pub(super) fn settings(&self) -> ThirdPersonSettings {
        ThirdPersonSettings {
            run_speed: *self.run_speed,
            walk_factor: *self.walk_factor,
            input_smoothing: *self.input_smoothing,
            rotation_speed: *self.rotation_speed,
            root_motion: *self.root_motion,
            jump_height: *self.jump_height,
            gravity_multiplier: *self.gravity_multiplier,
            jump_release_gravity: *self.jump_release_gravity,
            jump_horizontal_speed: *self.jump_horizontal_speed,
            jump_keeps_speed: *self.jump_keeps_speed,
            strafe: *self.strafe,
            jump_grace_period: *self.jump_grace_period,
            slope_limit: *self.slope_limit,
            slide_decay: *self.slide_decay,
            step_height: *self.step_height,
            max_fall_speed: *self.max_fall_speed,
            push_force: *self.push_force,
        }
    }

    #[inline]
    pub(super) fn setup(&self, gravity: &Vector3<f32>) -> Setup<'static> {
        let scene_gravity = if *self.follows_gravity {
            -gravity.norm()
        } else {
            gravity.y
        };
        let settings = self.settings();
        Setup {
            script_name: "PlayerMovement",
            script: Footprint::of(self),
            is_2d: false,
            mover: Mover::ThirdPerson(settings.rules(scene_gravity)),
            footing: settings.footing(),
            follows_gravity: *self.follows_gravity,
            seat: *self.seat,
            collision_mask: u32::MAX,
            controlled_by: *self.controlled_by,
            camera: *self.camera,
            model: *self.model,
            animator: *self.animator,
            clips: None,
            push_force: *self.push_force,
        }
    }
}

impl ScriptTrait for PlayerMovement {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let setup = Setup {
            clips: Some(&self.clips),
            ..self.setup(&ctx.scene.graph.physics.gravity)
        };
        self.character.update(&setup, ctx);
        Ok(())
    }
}
