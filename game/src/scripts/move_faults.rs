//! What can be wrong with a move's script.

use super::setups::setups_on;
use crate::{fields::warn_of_values_out_of_range, moves::MoveScript};
use fyrox::{
    core::{log::Log, TypeUuidProvider},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// Why a move on a node cannot do all that it should, if it cannot.
pub fn move_fault(script: &MoveScript, graph: &Graph, node: &Node) -> Option<String> {
    let has_mover = setups_on(graph, node).any(|setup| script.suits(&setup.fields.mover()));
    (!has_mover)
        .then(|| {
            format!(
                "{} on \"{}\" moves nothing by itself. Add {} to the same node.",
                script.name,
                node.name(),
                script.movers()
            )
        })
        .or_else(|| script.clash())
}

/// Logs what is wrong with a move's script, as it starts.
pub(super) fn report_faults<S: ScriptTrait + TypeUuidProvider>(
    script: &S,
    ctx: &ScriptContext,
) -> GameResult {
    warn_of_values_out_of_range(script, ctx);
    let graph = &ctx.scene.graph;
    let both = MoveScript::with_id(S::type_uuid()).zip(graph.try_get_node(ctx.handle).ok());
    if let Some(fault) = both.and_then(|(script, node)| move_fault(script, graph, node)) {
        Log::err(fault);
    }
    Ok(())
}
