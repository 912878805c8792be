//! The game's plugin, which registers its scripts and loads its first scene.

mod high_jump;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use surefoot::moves::register_move;

pub use fyrox;

// See .cargo/config.toml.
const _: Option<&str> = option_env!("PROJECT_FOLDER");

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Game {}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        register_move::<high_jump::HighJump>(&context);
        Ok(())
    }

    fn init(&mut self, scene: Option<&str>, mut context: PluginContext) -> GameResult {
        context.load_scene_or_ui::<Self>(scene.unwrap_or("data/scene.rgs"));
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            graphics.window.set_title("my_game");
        }
        Ok(())
    }
}
