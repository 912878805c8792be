//! Starts the player somewhere else, for the editor's "Play from here".
//!
//! The place comes in an environment variable, because the engine's executor drops all of its
//! arguments, the scene's path too, when it meets one that it does not know.

use crate::{find_player, Character, Respawner};
use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle},
    scene::{base::SceneNodeId, Scene, SceneContainer},
};

/// Holds the place of the player's feet, as `X,Y,Z`.
pub(crate) const VARIABLE: &str = "SUREFOOT_START_AT";

#[derive(Debug)]
pub(crate) struct StartPlace {
    feet: Vector3<f32>,
    /// The first player met. It is moved again when its level restarts; other levels' are not.
    player: Option<SceneNodeId>,
    seen: Vec<Handle<Scene>>,
}

impl StartPlace {
    pub fn from_environment() -> Option<Self> {
        let text = std::env::var(VARIABLE).ok()?;
        let numbers: Option<Vec<f32>> = text
            .split(',')
            .map(|part| part.trim().parse().ok().filter(|x: &f32| x.abs() < 1e7))
            .collect();
        let Some(&[x, y, z]) = numbers.as_deref() else {
            Log::err(format!(
                "{VARIABLE} is \"{text}\". Make it three numbers, as in 4,0.5,-2, or unset it."
            ));
            return None;
        };
        Some(Self {
            feet: Vector3::new(x, y, z),
            player: None,
            seen: Vec::new(),
        })
    }

    pub fn apply(&mut self, scenes: &mut SceneContainer) {
        self.seen.retain(|scene| scenes.is_valid_handle(*scene));
        for (handle, scene) in scenes.pair_iter_mut() {
            if self.seen.contains(&handle) {
                continue;
            }
            let Some(player) = find_player(&scene.graph) else {
                continue;
            };
            self.seen.push(handle);
            let node = &mut scene.graph[player];
            if *self.player.get_or_insert(node.instance_id()) != node.instance_id() {
                continue;
            }
            if let Some(character) = Character::of_mut(node) {
                character.teleport(self.feet);
            }
            if let Some(respawner) = node.try_get_script_mut::<Respawner>() {
                respawner.set_place(self.feet);
            }
        }
    }
}
