//! Death by a fall or a crush, and coming back from any death.

use crate::{
    character::Character, fields::warn_of_values_out_of_range, runtime::SavedValue,
    scripts::starting_feet,
};
use fyrox::{
    core::{
        algebra::Vector3, log::Log, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::level::{Respawn, RespawnMemory, RespawnSettings};

/// Kills its character when it falls out of the level or is crushed, and brings it back at the last
/// [`Checkpoint`](crate::Checkpoint), or at its start. Put it beside a movement script.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f011")]
#[visit(optional)]
#[non_exhaustive]
pub struct Respawner {
    /// Below this height in the world, in metres, the character dies, unless a `GravityField` holds
    /// it. The default is -30.
    #[reflect(min_value = -100000.0, max_value = 100000.0, step = 1.0)]
    pub fall_limit: InheritableVariable<f32>,
    /// How long it stays dead, in seconds. The default is 0.6.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub delay: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub(crate) memory: SavedValue<RespawnMemory>,
}

impl Default for Respawner {
    fn default() -> Self {
        let usual = RespawnSettings::default();
        Self {
            fall_limit: usual.fall_limit.into(),
            delay: usual.delay.into(),
            memory: SavedValue::default(),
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
        let memory = self.memory.value.get_or_insert_default();
        (memory.place, memory.shifts) = (Some(feet), Default::default());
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
        let memory = self.memory.value.unwrap_or_default();
        self.settings().lowest_height(&memory)
    }

    pub(crate) fn settings(&self) -> RespawnSettings {
        let (fall_limit, delay) = (*self.fall_limit, *self.delay);
        RespawnSettings { fall_limit, delay }
    }

    fn find(node: &mut Node) -> Option<Respawn<'_>> {
        let own = node.try_get_script_mut::<Self>()?;
        Some(Respawn {
            settings: own.settings(),
            memory: own.memory.value.get_or_insert_default(),
        })
    }
}

impl ScriptTrait for Respawner {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        if let Some(fault) = Self::fault(ctx.scene.graph.try_get_node(ctx.handle)?) {
            Log::err(fault);
        }
        let start = || starting_feet(&ctx.scene.graph, ctx.handle);
        self.memory.value.get_or_insert_default().place = self.place().or_else(start);
        self.on_update(ctx)
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // On each tick, as the movement script may be replaced.
        if let Some(character) = Character::of_mut(ctx.scene.graph.try_get_node_mut(ctx.handle)?) {
            character.find_respawn = Some(Self::find);
        }
        Ok(())
    }
}
