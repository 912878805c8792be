use super::fields::script;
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
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use surefoot_core::rules::MoverFields;

surefoot_core::runner_fields!(script! {
    /// An endless runner: it keeps up with a home point that moves to the screen's right, and jumps.
    ///
    /// Put it on a kinematic 2D rigid body that has one box collider. With no camera it runs along +X.
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f003")]
    pub struct RunnerJump {
        /// Up is against the scene's 2D gravity, whichever way that points. Without this it is +Y. A
        /// `GravityField` turns the character either way.
        pub follows_gravity: InheritableVariable<bool>,
        /// The collision groups that block it, of those that its collider allows.
        pub collision_mask: InheritableVariable<BitMask> = BitMask::all(),
        /// Whether the player or other code moves this character.
        pub controlled_by: InheritableVariable<ControlledBy>,
        /// Which player moves it, counted from 0, where several share the machine.
        #[reflect(min_value = 0.0, max_value = 3.0, step = 1.0)]
        pub seat: InheritableVariable<u32>,
        /// The camera toward whose right it runs. Empty takes the first enabled camera under this node, or else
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
});

impl RunnerJump {
    pub(super) fn setup(&self) -> Setup<'static> {
        Setup {
            script_name: "RunnerJump",
            script: Footprint::of(self),
            is_2d: true,
            fields: MoverFields::Runner(self.settings()),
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

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        self.character.release_machine(&mut ctx.scene.graph);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let setup = self.setup();
        self.character.update(&setup, ctx);
        Ok(())
    }
}
