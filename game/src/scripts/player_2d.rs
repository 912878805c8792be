use crate::{
    character::{Character, ControlledBy, Setup},
    fields::warn_of_values_out_of_range,
    scene::Footprint,
};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{collider::BitMask, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::rules::{Mover, PlatformerSettings};

/// A platformer character: runs, jumps, slides down walls and leaps from them.
///
/// Put it on a kinematic 2D rigid body that has one box collider. It has the fields of
/// [`Controller2D`](super::Controller2D), and needs no second script.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f002")]
#[visit(optional)]
#[non_exhaustive]
pub struct Player2D {
    /// Speed at full stick, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub move_speed: InheritableVariable<f32>,
    /// About how long a change of speed takes on the ground, in seconds. Zero is instant.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub acceleration_time_grounded: InheritableVariable<f32>,
    /// About how long a change of speed takes in the air, in seconds. Zero is instant.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub acceleration_time_airborne: InheritableVariable<f32>,
    /// The height of a jump with the button held, in metres.
    #[reflect(min_value = 0.01, max_value = 1000.0, step = 0.1)]
    pub jump_height: InheritableVariable<f32>,
    /// How long a full jump rises, in seconds. With the height it sets gravity.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.01)]
    pub time_to_jump_apex: InheritableVariable<f32>,
    /// The height of the shortest tap, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub min_jump_height: InheritableVariable<f32>,
    /// How long after leaving a ledge a jump still works, in seconds. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub coyote_time: InheritableVariable<f32>,
    /// How long before landing a press is remembered, in seconds. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub jump_buffer_time: InheritableVariable<f32>,
    /// A head that clips a corner by less than this, in metres, is moved round it. Zero turns it
    /// off.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub corner_nudge: InheritableVariable<f32>,
    /// The fastest fall while pushing into a wall, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub wall_slide_speed: InheritableVariable<f32>,
    /// The leap from a wall, in metres a second: away from it, and up. Zero turns it off.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub wall_jump_velocity: InheritableVariable<Vector2<f32>>,
    /// The fastest fall, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub max_fall_speed: InheritableVariable<f32>,
    /// The most that it pushes a dynamic body with, in newtons. Zero pushes nothing.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 10.0)]
    pub push_force: InheritableVariable<f32>,
    /// Up is against the scene's 2D gravity, whichever way that points. Without this it is +Y. A
    /// `GravityField` turns the character either way.
    pub follows_gravity: InheritableVariable<bool>,

    /// How far inside the box its rays start, in metres.
    #[reflect(min_value = 0.001, max_value = 0.2, step = 0.005)]
    pub skin_width: InheritableVariable<f32>,
    /// Rays that feel to each side. A wall must meet half of them to be slid down or jumped from.
    #[reflect(min_value = 2.0, max_value = 64.0, step = 1.0)]
    pub horizontal_ray_count: InheritableVariable<u32>,
    /// Rays that feel above and below.
    #[reflect(min_value = 2.0, max_value = 64.0, step = 1.0)]
    pub vertical_ray_count: InheritableVariable<u32>,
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
    /// The camera that says which way the screen's right is. Empty takes the first camera under
    /// this node, or else in the scene.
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

impl Default for Player2D {
    fn default() -> Self {
        let usual = PlatformerSettings::default();
        Self {
            move_speed: usual.move_speed.into(),
            acceleration_time_grounded: usual.acceleration_time_grounded.into(),
            acceleration_time_airborne: usual.acceleration_time_airborne.into(),
            jump_height: usual.jump_height.into(),
            time_to_jump_apex: usual.time_to_jump_apex.into(),
            min_jump_height: usual.min_jump_height.into(),
            coyote_time: usual.coyote_time.into(),
            jump_buffer_time: usual.jump_buffer_time.into(),
            corner_nudge: usual.corner_nudge.into(),
            wall_slide_speed: usual.wall_slide_speed.into(),
            wall_jump_velocity: usual.wall_jump_velocity.into(),
            max_fall_speed: usual.max_fall_speed.into(),
            push_force: usual.push_force.into(),
            follows_gravity: false.into(),
            skin_width: usual.skin_width.into(),
            horizontal_ray_count: usual.horizontal_ray_count.into(),
            vertical_ray_count: usual.vertical_ray_count.into(),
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

impl Player2D {
    #[inline]
    pub(super) fn settings(&self) -> PlatformerSettings {
        PlatformerSettings {
            move_speed: *self.move_speed,
            acceleration_time_grounded: *self.acceleration_time_grounded,
            acceleration_time_airborne: *self.acceleration_time_airborne,
            jump_height: *self.jump_height,
            time_to_jump_apex: *self.time_to_jump_apex,
            min_jump_height: *self.min_jump_height,
            coyote_time: *self.coyote_time,
            jump_buffer_time: *self.jump_buffer_time,
            corner_nudge: *self.corner_nudge,
            wall_slide_speed: *self.wall_slide_speed,
            wall_jump_velocity: *self.wall_jump_velocity,
            max_fall_speed: *self.max_fall_speed,
            push_force: *self.push_force,
            skin_width: *self.skin_width,
            horizontal_ray_count: *self.horizontal_ray_count,
            vertical_ray_count: *self.vertical_ray_count,
            slope_limit: *self.slope_limit,
            step_height: *self.step_height,
        }
    }

    pub(super) fn setup(&self) -> Setup<'static> {
        let settings = self.settings();
        Setup {
            script_name: "Player2D",
            script: Footprint::of(self),
            is_2d: true,
            mover: Mover::Platformer(settings.rules()),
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

impl ScriptTrait for Player2D {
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
