//! Death by a fall or a crush, and coming back from any death.

use crate::{
    character::{Character, CharacterEvent, EventKind},
    fields::warn_of_values_out_of_range,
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
use surefoot_core::{math::limited, rules::MovementState};

/// Kills its character when it falls out of the level or is crushed, and brings it back at the last
/// [`Checkpoint`](crate::Checkpoint), or at its start. Put it beside a movement script.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f011")]
#[visit(optional)]
#[non_exhaustive]
pub struct Respawner {
    /// Below this height in the world, in metres, the character dies.
    #[reflect(min_value = -100000.0, max_value = 100000.0, step = 1.0)]
    pub fall_limit: InheritableVariable<f32>,
    /// How long it stays dead, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub delay: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    place: Option<Vector3<f32>>,
    #[visit(skip)]
    #[reflect(hidden)]
    time_dead: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) checkpoint: Handle<Node>,
}

impl Default for Respawner {
    fn default() -> Self {
        Self {
            fall_limit: (-30.0).into(),
            delay: 0.6.into(),
            place: None,
            time_dead: 0.0,
            checkpoint: Handle::NONE,
        }
    }
}

impl Respawner {
    /// Where the character's feet come back to. There is none before play starts.
    pub fn place(&self) -> Option<Vector3<f32>> {
        self.place
    }

    /// Sets where the character's feet come back to.
    pub fn set_place(&mut self, feet: Vector3<f32>) {
        self.place = Some(feet);
    }

    /// Why it has nothing to bring back on a node, if it has not.
    pub(crate) fn fault(node: &Node) -> Option<String> {
        let name = node.name();
        Character::of(node).is_none().then(|| {
            format!(
                "Respawner on \"{name}\" has no character to bring back. \
                 Put it beside a movement script."
            )
        })
    }

    pub(crate) fn lowest_height(&self) -> f64 {
        limited(*self.fall_limit, -1e5, 1e5)
    }

    fn review(&mut self, character: &mut Character, dt: f32) {
        if character.state() != MovementState::Dead {
            self.time_dead = 0.0;
            if f64::from(character.feet().y) < self.lowest_height() {
                character.kill();
            }
            return;
        }
        self.time_dead += dt;
        if let Some(place) = self
            .place
            .filter(|_| f64::from(self.time_dead) >= limited(*self.delay, 0.0, 60.0))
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
        self.place = self
            .place
            .or_else(|| starting_feet(&ctx.scene.graph, ctx.handle));
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.scene.graph.try_get_node(ctx.handle)?;
        if Character::of(node).is_some() {
            // The engine ends all of a node's subscriptions when any of its scripts is removed.
            let dispatcher = &mut ctx.message_dispatcher;
            dispatcher.subscribe_to::<CharacterEvent>(ctx.handle);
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
        if let Some(event) = message.downcast_ref::<CharacterEvent>() {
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
