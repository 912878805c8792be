//! What every script of a level's logic does in play: it has the mirror read it again when it changes.

use crate::{fields::short_name, runtime::SceneState, scene::Logic};
use fyrox::{
    core::{log::Log, reflect::Reflect},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::ScriptContext,
};
use surefoot_core::level::Condition;

macro_rules! logic_script {
    ($name:ident $(, $prepare:path)?) => {
        impl fyrox::script::ScriptTrait for $name {
            fn on_start(&mut self, ctx: &mut fyrox::script::ScriptContext) -> fyrox::plugin::error::GameResult {
                crate::fields::warn_of_values_out_of_range(self, ctx);
                $($prepare(ctx.scene.graph.try_get_node_mut(ctx.handle)?);)?
                self.logic.seen = None;
                self.on_update(ctx)
            }

            fn on_update(&mut self, ctx: &mut fyrox::script::ScriptContext) -> fyrox::plugin::error::GameResult {
                let now = Some(self.fingerprint(&ctx.scene.graph));
                match std::mem::replace(&mut self.logic.seen, now) {
                    seen if seen == now => Ok(()),
                    seen => super::script::have_read(self, seen.is_none(), ctx),
                }
            }

            fn on_deinit(&mut self, ctx: &mut fyrox::script::ScriptDeinitContext) -> fyrox::plugin::error::GameResult {
                crate::level::marks::have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
            }
        }
    };
}

pub(super) use logic_script;

pub(super) fn have_read(
    script: &(impl Logic + Reflect),
    is_new: bool,
    ctx: &mut ScriptContext,
) -> GameResult {
    let graph = &ctx.scene.graph;
    let node = graph.try_get_node(ctx.handle)?;
    for fault in script.faults(graph, node).iter().filter(|_| is_new) {
        Log::err(format!(
            "{} on \"{}\": {fault}.",
            short_name(script),
            node.name()
        ));
    }
    if let Some(shared) = SceneState::existing(&mut ctx.plugins, ctx.scene_handle) {
        shared.mirror.outdate(ctx.handle);
    }
    Ok(())
}

pub(crate) fn condition_fault(needs: &[String]) -> Option<String> {
    Condition::parse(needs)
        .err()
        .map(|fault| format!("in needs, {fault}"))
}
