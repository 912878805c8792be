use super::{
    jump::{Grace, JumpArc, Release},
    tick::Tick,
    Character, ControlledBy, FootingFields, Gait, Setup,
};
use crate::{
    animation::{ClipNames, Strides},
    math::{limited, Spring},
    prefetch::Footprint,
    scripts::warn_of_values_out_of_range,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};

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
    /// Whether the player or other code moves this character.
    pub controlled_by: InheritableVariable<ControlledBy>,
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
    character: Character,
}

impl Default for PlayerMovement {
    fn default() -> Self {
        Self {
            run_speed: 5.0.into(),
            walk_factor: 0.5.into(),
            input_smoothing: 0.05.into(),
            rotation_speed: 720.0.into(),
            root_motion: true.into(),
            jump_height: 2.0.into(),
            gravity_multiplier: 1.5.into(),
            jump_release_gravity: 2.0.into(),
            jump_horizontal_speed: 3.0.into(),
            jump_grace_period: 0.2.into(),
            slope_limit: 45.0.into(),
            slide_decay: 3.0.into(),
            step_height: 0.3.into(),
            max_fall_speed: 55.0.into(),
            push_force: 400.0.into(),
            controlled_by: Default::default(),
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
    pub(super) fn setup(&self, scene_gravity: f32) -> Setup<'static> {
        let gravity =
            limited(-scene_gravity, 0.0, 1e3) * limited(*self.gravity_multiplier, 0.0, 100.0);
        let grace = limited(*self.jump_grace_period, 0.0, 2.0);
        let rules = ThirdPersonRules {
            run_speed: limited(*self.run_speed, 0.0, 1e3),
            air_speed: limited(*self.jump_horizontal_speed, 0.0, 1e3),
            walk_factor: limited(*self.walk_factor, 0.0, 1.0),
            smoothing: limited(*self.input_smoothing, 0.0, 10.0),
            turn_rate: limited(*self.rotation_speed, 0.0, 1e5).to_radians(),
            slide_decay: limited(*self.slide_decay, 0.0, 1e3),
            has_root_motion: *self.root_motion,
            arc: JumpArc {
                speed: JumpArc::speed_for_height(limited(*self.jump_height, 0.0, 1e3), gravity),
                gravity,
                max_fall_speed: limited(*self.max_fall_speed, 0.0, 1e3),
                release: Release::MultipliesGravity(limited(
                    *self.jump_release_gravity,
                    1.0,
                    100.0,
                )),
            },
            grace: Grace {
                coyote: grace,
                buffer: grace,
            },
        };
        Setup {
            script_name: "PlayerMovement",
            script: Footprint::of(self),
            is_2d: false,
            gait: Gait::ThirdPerson(rules),
            footing: FootingFields::new(*self.slope_limit, *self.step_height, 0.0),
            collision_mask: u32::MAX,
            controlled_by: *self.controlled_by,
            camera: *self.camera,
            model: *self.model,
            animator: *self.animator,
            clips: None,
            push_force: limited(*self.push_force, 0.0, 1e6),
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
            ..self.setup(ctx.scene.graph.physics.gravity.y)
        };
        self.character.update(&setup, ctx);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ThirdPersonRules {
    pub run_speed: f64,
    pub air_speed: f64,
    walk_factor: f64,
    smoothing: f64,
    pub turn_rate: f64,
    slide_decay: f64,
    has_root_motion: bool,
    pub arc: JumpArc,
    pub grace: Grace,
}

impl ThirdPersonRules {
    #[inline]
    pub(super) fn tick(&self, tick: &mut Tick, strides: Option<&Strides>) {
        if tick.wants_jump() && tick.has_footing() {
            tick.jump(self.arc.speed);
        }
        let (wish, dt) = (tick.wish, tick.dt);
        let magnitude = wish.strength * if wish.walk { self.walk_factor } else { 1.0 };
        if wish.strength > 0.0 {
            tick.motion.heading = wish.direction * wish.strength.recip();
            tick.turn_toward(tick.motion.heading, self.turn_rate);
        }
        let motion = &mut *tick.motion;
        let distance = if motion.mode.is_grounded() {
            let mean_magnitude =
                (motion.run.follow(magnitude, self.smoothing, dt) / dt).clamp(0.0, 1.0);
            let by_clips =
                strides.map(|strides| strides.advance(&mut motion.phase, mean_magnitude, dt));
            by_clips
                .filter(|_| self.has_root_motion)
                .flatten()
                .unwrap_or(mean_magnitude * self.run_speed * dt)
        } else {
            // It lands already running.
            motion.run = Spring::at(magnitude);
            magnitude * self.air_speed * dt
        };
        tick.advance(tick.motion.heading * distance, &self.arc, self.slide_decay);
    }
}
