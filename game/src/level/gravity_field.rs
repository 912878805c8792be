use super::marks::have_reread;
use crate::scene::Mark;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

/// Marks a collider, or all of a body's, as a place with an up of its own. A ball pulls characters to
/// its centre, and a box pulls them along its own -Y. It blocks none of them.
///
/// It holds a character whose middle is inside it. Where several do, a box comes before a ball and a
/// small box before a large one; of two balls, the one that the character is deeper in.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f180")]
#[visit(optional)]
#[non_exhaustive]
pub struct GravityField {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
}

impl Default for GravityField {
    fn default() -> Self {
        Self {
            mark: Mark::Gravity,
        }
    }
}

impl ScriptTrait for GravityField {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}
