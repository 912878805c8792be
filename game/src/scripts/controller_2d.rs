use super::fields::script;
use crate::{
    character::{Character, ControlledBy, Setup},
    fields::warn_of_values_out_of_range,
    runtime::SavedValue,
    scene::Footprint,
};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::collider::BitMask,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use surefoot_core::rules::{Collisions, MoverFields, Ray2D};

surefoot_core::direct_fields!(script! {
    /// Moves a 2D box where other code sends it, with no gravity or feel of its own: for enemies.
    ///
    /// Put it on a kinematic 2D rigid body that has one box collider. The box goes horizontally and
    /// then vertically, follows slopes and rides platforms. It is stopped by its whole outline, so
    /// nothing slips between its rays; the rays tell which parts of a side are touching.
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f004")]
    pub struct Controller2D {
        /// The collision groups that block it, of those that its collider allows.
        pub collision_mask: InheritableVariable<BitMask> = BitMask::all(),
        /// Up is against the scene's 2D gravity, whichever way that points. Without this it is +Y. A
        /// `GravityField` turns the character either way.
        pub follows_gravity: InheritableVariable<bool>,
        #[reflect(hidden)]
        #[component(include)]
        character: Character,
        #[reflect(hidden)]
        travel: SavedValue<Vector2<f32>>,
    }
});

impl Controller2D {
    /// Adds to the move, in metres, that this script makes at its next update.
    pub fn move_by(&mut self, travel: Vector2<f32>) {
        if travel.iter().all(|part| part.is_finite()) {
            *self.travel.value.get_or_insert_default() += travel;
        }
    }

    /// What it touched at the end of its last move.
    pub fn collisions(&self) -> Collisions {
        self.character.collisions()
    }

    /// Its rays at the end of its last move: those below, above, to the left and to the right.
    pub fn rays(&self) -> &[Ray2D] {
        &self.character.rays
    }

    pub(super) fn setup(&self) -> Setup<'static> {
        Setup {
            script_name: "Controller2D",
            script: Footprint::of(self),
            is_2d: true,
            fields: MoverFields::Direct(self.settings(), self.travel.value.unwrap_or_default()),
            follows_gravity: *self.follows_gravity,
            seat: 0,
            collision_mask: self.collision_mask.0,
            controlled_by: ControlledBy::Code,
            camera: Handle::NONE,
            model: Handle::NONE,
            animator: Handle::NONE,
            clips: None,
            push_force: *self.push_force,
        }
    }
}

impl ScriptTrait for Controller2D {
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
        self.travel.value = None;
        self.character.update(&setup, ctx);
        Ok(())
    }
}
