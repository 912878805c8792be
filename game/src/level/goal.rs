use super::marks::have_reread;
use crate::{
    character::ShowsProgress,
    runtime::{SavedValue, SceneState},
    scene::{handle_of, id_of, Mark},
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use surefoot_core::world::NodeId;

/// The end of a level: a sensor for the player to reach.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f017")]
#[visit(optional)]
#[non_exhaustive]
pub struct Goal {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    shows: ShowsProgress,
    #[reflect(hidden)]
    is_reached: SavedValue<bool>,
    #[reflect(hidden)]
    reached_by: SavedValue<NodeId>,
}

impl Goal {
    /// Whether the player has been here.
    pub fn is_reached(&self) -> bool {
        self.is_reached.value == Some(true)
    }

    /// The player's character that got here first.
    pub fn reached_by(&self) -> Option<Handle<Node>> {
        self.reached_by.value.map(handle_of)
    }

    fn show(graph: &mut Graph, node: Handle<Node>, by: Option<Handle<Node>>) {
        if let Some(goal) = graph[node].try_get_script_mut::<Self>() {
            (goal.is_reached.value, goal.reached_by.value) = (by.map(|_| true), by.map(id_of));
        }
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            mark: Mark::Goal,
            shows: ShowsProgress(Self::show),
            is_reached: SavedValue::default(),
            reached_by: SavedValue::default(),
        }
    }
}

impl ScriptTrait for Goal {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (owner, graph) = (id_of(ctx.handle), &mut ctx.scene.graph);
        if let Some(shared) =
            SceneState::of(&mut ctx.plugins, ctx.scene_handle, graph, ctx.elapsed_time)
        {
            shared.level_state.undo_progress(owner);
            if self.is_reached() {
                let by = self.reached_by.value.unwrap_or_default();
                shared.level_state.note_progress(owner, by);
            }
        }
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }
}
