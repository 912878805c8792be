//! Places that do something to a character that enters them. Each script goes on a sensor
//! collider, or on its body.

use super::{marks::have_reread, safe_place, Respawner};
use crate::{
    character::{Character, EventKind, OwnEvent},
    runtime::{Kept, SceneState},
    scene::{handle_of, id_of, Mark},
    scripts::seat_of,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};
use surefoot_core::{math::to_engine, world::NodeId};

/// A script message that tells of progress through a level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LevelEvent {
    /// A character will now respawn at this checkpoint.
    #[non_exhaustive]
    CheckpointReached {
        /// The character's node.
        character: Handle<Node>,
        /// The node with the [`Checkpoint`] script.
        checkpoint: Handle<Node>,
    },
    /// The player has reached a goal for the first time.
    #[non_exhaustive]
    GoalReached {
        /// The character's node.
        character: Handle<Node>,
        /// The node with the [`Goal`] script.
        goal: Handle<Node>,
    },
    /// The player has picked something up.
    #[non_exhaustive]
    Collected {
        /// The character's node.
        character: Handle<Node>,
        /// The node with the [`Collectible`](crate::Collectible) script, which is now disabled.
        collectible: Handle<Node>,
    },
}

impl ScriptMessagePayload for LevelEvent {}

/// A [`LevelEvent`], for its character's node alone.
#[derive(Debug)]
pub(super) struct OwnLevelEvent(pub LevelEvent);

impl ScriptMessagePayload for OwnLevelEvent {}

pub(super) fn announce(ctx: &ScriptMessageContext, character: Handle<Node>, event: LevelEvent) {
    ctx.message_sender.send_global(event);
    ctx.message_sender
        .send_to_target(character, OwnLevelEvent(event));
}

/// For a rollback, which may have to undo it.
pub(super) fn note_progress(ctx: &mut ScriptMessageContext, character: Handle<Node>) {
    if let Some(shared) = SceneState::existing(&mut ctx.plugins, ctx.scene_handle) {
        shared.progress.push([ctx.handle, character].map(id_of));
    }
}

/// Called on every tick: the engine ends all of a node's subscriptions when any of its scripts goes.
pub(super) fn listen(ctx: &mut ScriptContext) -> GameResult {
    ctx.message_dispatcher.subscribe_to::<OwnEvent>(ctx.handle);
    Ok(())
}

pub(super) fn begin(ctx: &mut ScriptContext) -> GameResult {
    // The engine warns of every message that has no subscriber.
    ctx.message_dispatcher
        .subscribe_to::<LevelEvent>(Handle::NONE);
    ctx.message_dispatcher
        .subscribe_to::<OwnLevelEvent>(Handle::NONE);
    have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
}

/// The character and the collider, where the message says that one is in this node's sensor.
pub(super) fn visitor_of(
    message: &dyn ScriptMessagePayload,
    ctx: &ScriptMessageContext,
) -> Option<(Handle<Node>, Handle<Node>)> {
    let event = message.downcast_ref::<OwnEvent>()?;
    let (EventKind::TriggerEntered { collider } | EventKind::TriggerStayed { collider }) =
        event.kind
    else {
        return None;
    };
    let body = ctx.scene.graph.try_get_node(collider).ok()?.parent();
    [collider, body]
        .contains(&ctx.handle)
        .then_some((event.character, collider))
}

pub(super) fn is_player(graph: &Graph, character: Handle<Node>) -> bool {
    graph
        .try_get_node(character)
        .is_ok_and(|node| seat_of(graph, node).is_some())
}

/// A character with a [`Respawner`] that enters this sensor comes back to the middle of its floor
/// or, where that is over a pit or a hazard, to the nearest floor in the sensor that is not.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f015")]
#[visit(optional)]
#[non_exhaustive]
pub struct Checkpoint {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self {
            mark: Mark::Checkpoint,
        }
    }
}

impl Checkpoint {
    /// Has a character in a checkpoint's collider come back there. Returns whether that is news.
    pub(super) fn admit(
        node: &mut Node,
        [checkpoint, collider]: [Handle<Node>; 2],
        is_staying: bool,
        shared: &mut SceneState,
    ) -> bool {
        let found = node
            .try_get_script::<Respawner>()
            .zip(Character::of(node).and_then(Character::rules));
        let (Some((respawner, rules)), Some(solid)) =
            (found, shared.mirror.world.get(id_of(collider)))
        else {
            return false;
        };
        // Where two overlap, the one entered last holds.
        let known = respawner.checkpoint();
        if is_staying && ![Handle::NONE, checkpoint].contains(&known) {
            return false;
        }
        let (Ok(place) | Err(place)) = safe_place(
            rules,
            &shared.mirror,
            &mut shared.scratch,
            solid,
            respawner.lowest_height(),
        );
        if let Some(respawner) = node.try_get_script_mut::<Respawner>() {
            respawner.set_place(to_engine(place));
            respawner.set_checkpoint(checkpoint);
        }
        known != checkpoint
    }
}

impl ScriptTrait for Checkpoint {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        begin(ctx)
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        listen(ctx)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some((character, collider)) = visitor_of(message, ctx) else {
            return Ok(());
        };
        let Some(shared) = SceneState::existing(&mut ctx.plugins, ctx.scene_handle) else {
            return Ok(());
        };
        let is_staying = message
            .downcast_ref::<OwnEvent>()
            .is_some_and(|event| matches!(event.kind, EventKind::TriggerStayed { .. }));
        let checkpoint = ctx.handle;
        if Self::admit(
            ctx.scene.graph.try_get_node_mut(character)?,
            [checkpoint, collider],
            is_staying,
            shared,
        ) {
            announce(
                ctx,
                character,
                LevelEvent::CheckpointReached {
                    character,
                    checkpoint,
                },
            );
        }
        Ok(())
    }
}

/// Kills a character that enters this sensor.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f016")]
#[visit(optional)]
#[non_exhaustive]
pub struct Hazard {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
}

impl Default for Hazard {
    fn default() -> Self {
        Self { mark: Mark::Hazard }
    }
}

impl ScriptTrait for Hazard {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        begin(ctx)
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        listen(ctx)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let visitor = visitor_of(message, ctx)
            .and_then(|(character, _)| ctx.scene.graph.try_get_node_mut(character).ok());
        if let Some(character) = visitor.and_then(Character::of_mut) {
            character.kill();
        }
        Ok(())
    }
}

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
    #[reflect(hidden)]
    is_reached: Kept<bool>,
    #[reflect(hidden)]
    reached_by: Kept<NodeId>,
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

    pub(super) fn set_reached_by(&mut self, character: Option<Handle<Node>>) {
        (self.is_reached.value, self.reached_by.value) =
            (character.map(|_| true), character.map(id_of));
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            mark: Mark::Goal,
            is_reached: Kept::default(),
            reached_by: Kept::default(),
        }
    }
}

impl ScriptTrait for Goal {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        begin(ctx)
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        listen(ctx)
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some((character, _)) = visitor_of(message, ctx).filter(|_| !self.is_reached()) else {
            return Ok(());
        };
        if is_player(&ctx.scene.graph, character) {
            self.set_reached_by(Some(character));
            note_progress(ctx, character);
            announce(
                ctx,
                character,
                LevelEvent::GoalReached {
                    character,
                    goal: ctx.handle,
                },
            );
        }
        Ok(())
    }
}
