//! Moves: a game's own, ours, and the examples.

mod built_in;
mod carrying;
mod clips;
mod examples;
mod marks_and_meters;
mod own;
mod routes;
mod steering;

#[path = "../../../game/examples/attack.rs"]
mod attack;
#[path = "../../../game/examples/cutscene.rs"]
mod cutscene;
#[path = "../../../game/examples/enemy.rs"]
mod enemy;
#[path = "../../../game/examples/glider.rs"]
pub mod glider;
#[path = "../../../game/examples/grappling_hook.rs"]
pub mod grappling_hook;
#[path = "../../../game/examples/ground_pound.rs"]
mod ground_pound;
#[path = "../../../game/examples/knock_back.rs"]
mod knock_back;
#[path = "../../../game/examples/pickup.rs"]
mod pickup;
#[path = "../../../game/examples/rope.rs"]
mod rope;
#[path = "../../../game/examples/stamina.rs"]
mod stamina;
#[path = "../../../game/examples/zip_line.rs"]
mod zip_line;

use crate::support::*;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
    script::ScriptTrait,
};
use surefoot::{
    moves::{register_mark, register_move},
    trial::Simulation,
    Intent,
};

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game;

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        register_move::<glider::Glider>(&context);
        register_move::<grappling_hook::GrapplingHook>(&context);
        register_move::<own::Wild>(&context);
        register_move::<attack::Attacker>(&context);
        register_move::<ground_pound::GroundPounder>(&context);
        register_move::<rope::RopeSwinger>(&context);
        register_move::<stamina::Stamina>(&context);
        register_move::<zip_line::ZipLiner>(&context);
        register_mark::<attack::Target>(&context);
        register_mark::<rope::Rope>(&context);
        register_mark::<zip_line::ZipLine>(&context);
        Ok(())
    }
}

/// An engine with a game that has moves of its own.
pub fn game() -> Simulation {
    enter_project();
    let mut simulation = Simulation::new();
    simulation.add_plugin(Game);
    simulation
}

pub fn holding(intent: Intent, button: &'static str) -> Intent {
    intent.with_button(button, true)
}

/// Starts a site whose player has one more script.
fn with(mut site: Site, feet: [f32; 2], script: impl ScriptTrait) -> Play {
    let player = site.player("Player", feet);
    site.attach(player, script);
    site.start()
}
