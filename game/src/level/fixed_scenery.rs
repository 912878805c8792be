use crate::{runtime::SceneState, scene::NeverChanges};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

/// Says that no static collider under this node is moved, changed or disabled in play, so that
/// characters need not keep looking at them. Adding and removing them still works, and so do
/// kinematic and dynamic bodies. For any other change, call [`refresh_colliders`](crate::refresh_colliders).
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f181")]
#[visit(optional)]
#[non_exhaustive]
pub struct FixedScenery {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    never_changes: NeverChanges,
}

impl ScriptTrait for FixedScenery {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(shared) = SceneState::existing(&mut ctx.plugins, ctx.scene_handle) {
            shared.mirror.outdate_all(&ctx.scene.graph, ctx.handle);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        let shared = SceneState::existing(&mut ctx.plugins, ctx.scene_handle);
        if let Some(shared) = shared.filter(|_| ctx.scene.graph.is_valid_handle(ctx.node_handle)) {
            shared.mirror.outdate_all(&ctx.scene.graph, ctx.node_handle);
        }
        Ok(())
    }
}
