//! A pickup that unlocks a move. Put it on a body that has a sensor collider.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use surefoot::{find_player, Character, EventKind, OwnEvent};

/// Keeps a move from the player until it is collected.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a905")]
#[visit(optional)]
pub struct Pickup {
    /// The move's name, such as "dashing".
    pub unlocks: String,
}

impl ScriptTrait for Pickup {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<OwnEvent>(ctx.handle);
        let graph = &mut ctx.scene.graph;
        if let Some(player) =
            find_player(graph).and_then(|player| Character::of_mut(&mut graph[player]))
        {
            player.set_move_forbidden(&self.unlocks, true);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(event) = message.downcast_ref::<OwnEvent>() else {
            return Ok(());
        };
        let graph = &mut ctx.scene.graph;
        if matches!(event.kind, EventKind::TriggerEntered { .. })
            && find_player(graph) == Some(event.character)
        {
            if let Some(player) = Character::of_mut(&mut graph[event.character]) {
                player.set_move_forbidden(&self.unlocks, false);
            }
            graph.remove_node(ctx.handle);
        }
        Ok(())
    }
}
