//! An enemy that patrols. Put it beside a movement script whose `controlled_by` is `Code`.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{Character, Intent};

/// Walks along X, and turns round at walls.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a903")]
#[visit(optional)]
pub struct Enemy {
    /// It is on its way toward -X.
    pub goes_left: bool,
}

impl ScriptTrait for Enemy {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(character) = Character::of_mut(&mut ctx.scene.graph[ctx.handle]) {
            let sides = character.collisions();
            self.goes_left = sides.right || self.goes_left && !sides.left;
            let way = if self.goes_left { -0.5 } else { 0.5 };
            character.set_intent(Intent::moving(way, 0.0));
        }
        Ok(())
    }
}
