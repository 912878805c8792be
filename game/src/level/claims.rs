//! Scripts that tell `check --explore` what a designer means. They do nothing in play.

use super::marks::have_reread;
use crate::scene::Mark;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

/// Marks a collider, or all of a body's, as a place that the player must be able to enter.
/// It blocks no character.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f171")]
#[visit(optional)]
#[non_exhaustive]
pub struct MustReach {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
}

impl Default for MustReach {
    fn default() -> Self {
        Self {
            mark: Mark::MustReach,
        }
    }
}

impl ScriptTrait for MustReach {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}

/// Marks a collider, or all of a body's, as a place that the player must not be able to enter.
/// It blocks no character.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f172")]
#[visit(optional)]
#[non_exhaustive]
pub struct KeepOut {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
}

impl Default for KeepOut {
    fn default() -> Self {
        Self {
            mark: Mark::KeepOut,
        }
    }
}

impl ScriptTrait for KeepOut {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}
