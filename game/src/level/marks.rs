//! Scripts that only say what a collider is. Each goes on a collider, or on a body for all of its.

use crate::{runtime::SceneState, scene::Mark};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{node::Node, Scene},
    script::{PluginsRefMut, ScriptContext, ScriptDeinitContext, ScriptTrait},
};

/// Marks a 3D collider, or all of a body's, as a surface that a [`WallClimber`](crate::WallClimber)
/// climbs.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f012")]
#[visit(optional)]
#[non_exhaustive]
pub struct Climbable {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
}

impl Default for Climbable {
    fn default() -> Self {
        Self {
            mark: Mark::Climbable,
        }
    }
}

impl ScriptTrait for Climbable {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}

/// Marks a box collider, or all of a body's, as a ladder for a
/// [`LadderClimber`](crate::LadderClimber). It blocks no character. It runs along its own Y and, in
/// 3D, is climbed on its own +Z side.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f013")]
#[visit(optional)]
#[non_exhaustive]
pub struct Ladder {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
}

impl Default for Ladder {
    fn default() -> Self {
        Self { mark: Mark::Ladder }
    }
}

impl ScriptTrait for Ladder {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}

/// Marks a collider, or all of a body's, as a platform that is solid only from above.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f014")]
#[visit(optional)]
#[non_exhaustive]
pub struct OneWay {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
}

impl Default for OneWay {
    fn default() -> Self {
        Self { mark: Mark::OneWay }
    }
}

impl ScriptTrait for OneWay {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}

/// Marks a box collider, or all of a body's, as water for a [`Swimmer`](crate::Swimmer). It blocks
/// no character. Its surface is level with its highest point.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f046")]
#[visit(optional)]
#[non_exhaustive]
pub struct Water {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
}

impl Default for Water {
    fn default() -> Self {
        Self { mark: Mark::Water }
    }
}

impl ScriptTrait for Water {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}

/// A mark may be added or removed during play.
pub(super) fn have_reread(
    plugins: &mut PluginsRefMut,
    scene: Handle<Scene>,
    node: Handle<Node>,
) -> GameResult {
    if let Some(shared) = SceneState::existing(plugins, scene) {
        shared.mirror.outdate(node);
    }
    Ok(())
}
