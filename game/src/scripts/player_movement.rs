use super::fields::script;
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
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use surefoot_core::rules::{Feel, MoverFields};

surefoot_core::third_person_fields!(script! {
    /// Third-person movement in 3D, with stairs, moving platforms and slopes that slide.
    ///
    /// Put it on a kinematic rigid body that has one upright capsule collider.
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f001")]
    pub struct PlayerMovement {
        /// Up is against the scene's gravity, whichever way that points. Without this it is +Y. A
        /// `GravityField` turns the character either way.
        pub follows_gravity: InheritableVariable<bool>,
        /// Feet are drawn on the ground and hands on what is climbed, and the body leans, ducks and
        /// looks. It changes no movement.
        pub limb_contact: InheritableVariable<bool> = true,
        /// Its model is posed in every tick, even when it is far or unseen. Turn it on if your game
        /// reads its bones' places. A player, and a character with hit boxes, always is.
        pub full_animation: InheritableVariable<bool>,
        /// Whether the player or other code moves this character.
        pub controlled_by: InheritableVariable<ControlledBy>,
        /// Which player moves it, counted from 0, where several share the machine.
        #[reflect(min_value = 0.0, max_value = 3.0, step = 1.0)]
        pub seat: InheritableVariable<u32>,
        /// The camera that the stick is relative to. Empty takes the first enabled camera under this node, or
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
});

impl PlayerMovement {
    /// Sets the fields of running and jumping to those of a preset.
    pub fn set_feel(&mut self, feel: Feel) {
        let mut settings = self.settings();
        feel.apply(&mut settings);
        self.set_settings(settings);
    }

    #[inline]
    pub(super) fn setup(&self, gravity: &Vector3<f32>) -> Setup<'static> {
        let scene_gravity = if *self.follows_gravity {
            -gravity.norm()
        } else {
            gravity.y
        };
        Setup {
            script_name: "PlayerMovement",
            script: Footprint::of(self),
            is_2d: false,
            fields: MoverFields::ThirdPerson(self.settings(), scene_gravity),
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

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        self.character.release_machine(&mut ctx.scene.graph);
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
