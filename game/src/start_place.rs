//! Starts the player somewhere else, for `--start-at` and the editor's "Play from here".

use crate::{character::Character, level::Respawner, runtime::StartOverride, scripts::find_player};
use fyrox::{
    core::{algebra::Vector3, log::Log},
    scene::{node::Node, SceneContainer},
};
use std::str::FromStr;

/// How far from the origin a start may be on each axis, in metres.
const FURTHEST: f32 = 1e6;

/// Where the player's feet start and respawn, written as `X,Y,Z`.
#[derive(Clone, Copy, Debug)]
pub struct StartPlace(Vector3<f32>);

impl FromStr for StartPlace {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| {
            part.trim()
                .parse()
                .ok()
                .filter(|x: &f32| x.abs() <= FURTHEST)
        };
        match text.split(',').map(number).collect::<Vec<_>>()[..] {
            [Some(x), Some(y), Some(z)] => Ok(Self(Vector3::new(x, y, z))),
            _ => Err(format!(
                "give three numbers, each within {FURTHEST} of zero, as in 4,1.5,-20"
            )),
        }
    }
}

impl StartPlace {
    /// The environment variable that holds one. The editor cannot pass an argument: the engine's executor drops them
    /// all, the scene's path too, when it meets one that it does not know.
    pub const VARIABLE: &'static str = "SUREFOOT_START_AT";

    /// Teleports a character there, and has its [`Respawner`] bring it back there.
    pub fn put(self, player: &mut Node) {
        if let Some(character) = Character::of_mut(player) {
            character.teleport(self.0);
        }
        if let Some(respawner) = player.try_get_script_mut::<Respawner>() {
            respawner.set_place(self.0);
        }
    }
}

impl StartOverride {
    pub fn from_environment() -> Option<Self> {
        let variable = StartPlace::VARIABLE;
        let text = std::env::var(variable).ok()?;
        let report = |remedy: &String| {
            Log::err(format!("{variable} is \"{text}\". Unset it, or {remedy}."));
        };
        Some(Self {
            place: text.parse::<StartPlace>().inspect_err(report).ok()?.0,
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
            if *self.player.get_or_insert(node.instance_id()) == node.instance_id() {
                StartPlace(self.place).put(node);
            }
        }
    }
}
