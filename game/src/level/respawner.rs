//! Death by a fall or a crush, and coming back from any death.

use crate::{
    character::{Character, EventKind, OwnEvent, ShiftsSeen},
    fields::warn_of_values_out_of_range,
    runtime::Kept,
    scene::{handle_of, id_of},
    scripts::starting_feet,
};
use fyrox::{
    core::{
        algebra::Vector3, log::Log, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use serde::{Deserialize, Serialize};
use surefoot_core::{math::limited, rules::MovementState, world::NodeId};

/// Kills its character when it falls out of the level or is crushed, and brings it back at the last
/// [`Checkpoint`](crate::Checkpoint), or at its start. Put it beside a movement script.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f011")]
#[visit(optional)]
#[non_exhaustive]
pub struct Respawner {
    /// Below this height in the world, in metres, the character dies, unless a `GravityField` holds it.
    #[reflect(min_value = -100000.0, max_value = 100000.0, step = 1.0)]
    pub fall_limit: InheritableVariable<f32>,
    /// How long it stays dead, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub delay: InheritableVariable<f32>,
    #[reflect(hidden)]
    memory: Kept<RespawnMemory>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RespawnMemory {
    place: Option<Vector3<f32>>,
    time_dead: f32,
    checkpoint: NodeId,
    shifts: ShiftsSeen,
    /// How far origin shifts have raised the level, in metres.
    rise: f64,
}

impl Default for Respawner {
    fn default() -> Self {
        Self {
            fall_limit: (-30.0).into(),
            delay: 0.6.into(),
            memory: Kept::default(),
        }
    }
}

impl Respawner {
    /// Where the character's feet come back to. There is none before play starts.
    pub fn place(&self) -> Option<Vector3<f32>> {
        self.memory.value?.place
    }

    /// Sets where the character's feet come back to.
    pub fn set_place(&mut self, feet: Vector3<f32>) {
        let memory = self.memory();
        (memory.place, memory.shifts) = (Some(feet), ShiftsSeen::default());
    }

    /// The last one that its character reached.
    pub(super) fn checkpoint(&self) -> Handle<Node> {
        handle_of(self.memory.value.unwrap_or_default().checkpoint)
    }

    pub(super) fn set_checkpoint(&mut self, checkpoint: Handle<Node>) {
        self.memory().checkpoint = id_of(checkpoint);
    }

    pub(crate) fn remembered(&self) -> RespawnMemory {
        self.memory.value.unwrap_or_default()
    }

    pub(crate) fn memory(&mut self) -> &mut RespawnMemory {
        self.memory.value.get_or_insert_default()
    }

    /// Why it has nothing to bring back on a node, if it has not.
    #[doc(hidden)]
    pub fn fault(node: &Node) -> Option<String> {
        let name = node.name();
        Character::of(node).is_none().then(|| {
            format!(
                "Respawner on \"{name}\" has no character to bring back. \
                 Put it beside a movement script."
            )
        })
    }

    #[doc(hidden)]
    pub fn lowest_height(&self) -> f64 {
        limited(*self.fall_limit, -1e5, 1e5) + self.remembered().rise
    }

    /// Does what the one on a node does after a tick, while it is not running.
    pub(crate) fn review_on(node: &mut Node, dt: f32) -> Option<()> {
        let mut respawner = node.try_get_script::<Self>()?.clone();
        respawner.review(Character::of_mut(node)?, dt);
        node.try_get_script_mut::<Self>()?.memory = respawner.memory;
        Some(())
    }

    fn review(&mut self, character: &mut Character, dt: f32) {
        if character.is_paused {
            return;
        }
        let memory = self.memory();
        memory.shifts.move_along(&mut memory.place, character);
        let up = character.rules().map(|rules| rules.up);
        memory.rise = up.map_or(0.0, |up| character.shifted.dot(up));
        if character.state() != MovementState::Dead {
            self.memory().time_dead = 0.0;
            let height = character
                .rules()
                .map(|rules| rules.height_of(&character.motion));
            if height.is_some_and(|height| f64::from(height as f32) < self.lowest_height()) {
                character.kill();
            }
            return;
        }
        let delay = limited(*self.delay, 0.0, 60.0);
        let memory = self.memory();
        memory.time_dead += dt;
        if let Some(place) = memory
            .place
            .filter(|_| f64::from(memory.time_dead) >= delay)
        {
            character.revive();
            character.teleport(place);
        }
    }
}

impl ScriptTrait for Respawner {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        if let Some(fault) = Self::fault(ctx.scene.graph.try_get_node(ctx.handle)?) {
            Log::err(fault);
        }
        self.memory().place = self
            .place()
            .or_else(|| starting_feet(&ctx.scene.graph, ctx.handle));
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.scene.graph.try_get_node(ctx.handle)?;
        if Character::of(node).is_some() {
            // The engine ends all of a node's subscriptions when any of its scripts is removed.
            let dispatcher = &mut ctx.message_dispatcher;
            dispatcher.subscribe_to::<OwnEvent>(ctx.handle);
            dispatcher.subscribe_to::<Review>(ctx.handle);
            ctx.message_sender.send_to_target(ctx.handle, Review);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(character) = Character::of_mut(ctx.scene.graph.try_get_node_mut(ctx.handle)?)
        else {
            return Ok(());
        };
        if let Some(event) = message.downcast_ref::<OwnEvent>() {
            if event.character == ctx.handle && event.kind == EventKind::Crushed {
                character.kill();
            }
        } else if message.downcast_ref::<Review>().is_some() {
            self.review(character, ctx.dt);
        }
        Ok(())
    }
}

/// Sent to itself. It arrives after every update, so the order of a node's scripts does not matter.
#[derive(Debug)]
struct Review;

impl ScriptMessagePayload for Review {}
