//! A cutscene. Put it beside the player's movement script.

use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{Character, Intent};

/// Walks its character to a mark, whatever the player does, and then hands it back.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a906")]
#[visit(optional)]
pub struct Cutscene {
    /// Where it walks to, in metres.
    pub mark: Vector3<f32>,
    /// It has got there.
    pub is_over: bool,
}

impl ScriptTrait for Cutscene {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = &mut ctx.scene.graph[ctx.handle];
        let way = (self.mark - node.global_position()).xz();
        if let (false, Some(character)) = (self.is_over, Character::of_mut(node)) {
            self.is_over = way.norm() < 0.2;
            character.set_input_locked(!self.is_over);
            // With no camera yaw, the stick's forward is -Z.
            let stick = way.cap_magnitude(0.5);
            character.set_intent(Intent::moving(stick.x, -stick.y));
        }
        Ok(())
    }
}
