//! A knock-back. Put it beside the movement script of the one who is knocked.

use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{Character, Contact};

/// Throws its character back from any body that has the tag "hurts".
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a904")]
#[visit(optional)]
pub struct KnockBack {
    /// How fast it is thrown back, and up, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub speed: f32,
}

impl Default for KnockBack {
    fn default() -> Self {
        Self { speed: 8.0 }
    }
}

impl ScriptTrait for KnockBack {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let hurts = |contact: &&Contact| {
            let collider = graph.try_get_node(contact.collider);
            collider.is_ok_and(|collider| graph[collider.parent()].tag() == "hurts")
        };
        let character = Character::of(&graph[ctx.handle]);
        let hit = character.and_then(|character| character.contacts().iter().find(hurts).copied());
        if let (Some(hit), Some(character)) = (hit, Character::of_mut(&mut graph[ctx.handle])) {
            character.set_velocity((hit.normal + Vector3::y()) * self.speed);
        }
        Ok(())
    }
}
