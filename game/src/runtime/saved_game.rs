//! Whether a saved game can be played on. The engine hides a script's failure to load, so a script
//! keeps what it could not read, and this asks for that.

use super::saved_value::Causes;
use crate::fields::short_name;
use fyrox::{
    core::{
        reflect::Reflect,
        visitor::{Visit, Visitor},
    },
    graph::SceneGraph,
    scene::Scene,
};
use std::sync::Arc;

/// So many scripts are named in the message.
const MOST_NAMED: usize = 5;

/// A saved game with a state of play that cannot be read. Its text names each script and node.
///
/// [`Loader::load`](crate::trial::Loader::load) refuses such a game. One that the engine's loader
/// has loaded is disabled before its first tick, and this reaches `Plugin::on_game_error`.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the saved state of {} cannot be read: {cause}. Load another save",
    listed(.scripts)
)]
pub struct UnreadableSave {
    scripts: Vec<String>,
    cause: String,
}

fn listed(scripts: &[String]) -> String {
    match scripts.split_at_checked(MOST_NAMED) {
        Some((named, [_, ..])) => {
            let more = scripts.len() - MOST_NAMED;
            format!("{} and {more} more", named.join(", "))
        }
        _ => scripts.join(", "),
    }
}

/// Tells whether every state of play in a scene that has just been loaded could be read. It changes
/// nothing: the engine's visitors borrow mutably.
pub fn verify_save(scene: &mut Scene) -> Result<(), UnreadableSave> {
    let causes = Arc::new(Causes::default());
    let mut scripts = Vec::new();
    for node in scene.graph.linear_iter_mut() {
        for slot in 0..node.script_count() {
            let script = node.script_mut(slot);
            let Some(script) = script.filter(|own| own.assembly_name() == env!("CARGO_PKG_NAME"))
            else {
                continue;
            };
            let (mut visitor, known) = (Visitor::new(), causes.0.lock().len());
            visitor.blackboard.register(causes.clone());
            if script.visit("Script", &mut visitor).is_ok() && causes.0.lock().len() > known {
                let name = short_name(script);
                scripts.push(format!("{name} on \"{}\"", node.name()));
            }
        }
    }
    let first = causes.0.lock().first().cloned();
    first.map_or(Ok(()), |cause| Err(UnreadableSave { scripts, cause }))
}
