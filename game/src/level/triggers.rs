//! Places that do something to a character that enters them. Each script goes on a sensor
//! collider, or on its body.

use super::{marks::have_reread, safe_place, Respawner};
use crate::{
    character::{Character, ControlledBy, EventKind, OwnEvent},
    runtime::{Kept, SceneState},
    scene::{id_of, Mark},
    scripts::setups_on,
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
use surefoot_core::math::{to_engine, Vec3};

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
    graph.try_get_node(character).is_ok_and(|node| {
        setups_on(graph, node).any(|setup| setup.controlled_by == ControlledBy::Player)
    })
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
        let Some(solid) = shared.mirror.world.get(id_of(collider)) else {
            return Ok(());
        };
        let node = ctx.scene.graph.try_get_node_mut(character)?;
        // Where two overlap, the one entered last holds.
        let is_staying = message
            .downcast_ref::<OwnEvent>()
            .is_some_and(|event| matches!(event.kind, EventKind::TriggerStayed { .. }));
        let has_another =
            |respawner: &Respawner| ![Handle::NONE, ctx.handle].contains(&respawner.checkpoint());
        if is_staying && node.try_get_script().is_some_and(has_another) {
            return Ok(());
        }
        let fall_limit = node
            .try_get_script()
            .map_or(f64::MIN, Respawner::lowest_height);
        let Some(rules) = Character::of(node).and_then(Character::rules) else {
            return Ok(());
        };
        let (world, clock) = (&shared.mirror.world, shared.mirror.clock);
        let mut motor = rules.motor(world, clock, &mut shared.scratch, Vec3::ZERO);
        let (Ok(place) | Err(place)) = safe_place(&mut motor, solid, fall_limit);
        if let Some(respawner) = node.try_get_script_mut::<Respawner>() {
            respawner.set_place(to_engine(place));
            if respawner.checkpoint() != ctx.handle {
                respawner.set_checkpoint(ctx.handle);
                announce(
                    ctx,
                    character,
                    LevelEvent::CheckpointReached {
                        character,
                        checkpoint: ctx.handle,
                    },
                );
            }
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
}

impl Goal {
    /// Whether the player has been here.
    pub fn is_reached(&self) -> bool {
        self.is_reached.value == Some(true)
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            mark: Mark::Goal,
            is_reached: Kept::default(),
        }
    }
}

impl ScriptTrait for Goal {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.is_reached.report_damage("Goal", ctx);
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
            self.is_reached.value = Some(true);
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
