//! What a window opens on when its play is to be recorded or replayed.

use super::{set_seed, Loader, Recorder, Trial, TrialError};
use crate::{scripts::find_player, start_place::StartPlace};
use fyrox::scene::{camera::Camera, node::Node, Scene};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use surefoot_core::trial::USUAL_TICK_RATE;

const NO_CAMERA: &str =
    "the scene has no enabled camera, so nothing would be drawn. Add a camera, or a player prefab";
const NO_PLAYER: &str = "the scene has no player to start elsewhere. Add a player prefab";

/// A scene to play in a window, or a trial to watch there.
#[derive(Clone, Debug)]
pub enum Start {
    /// Any scene file.
    Scene {
        /// The file, from the project's root.
        path: PathBuf,
        /// Where the player's feet start, in place of where the scene has them.
        start_at: Option<StartPlace>,
    },
    /// A trial, played by its own input.
    Replay(Arc<Trial>),
}

impl Start {
    /// The ticks a second that it is played at.
    pub fn tick_rate(&self) -> f64 {
        match self {
            Self::Scene { .. } => USUAL_TICK_RATE,
            Self::Replay(trial) => trial.tick_rate(),
        }
    }

    /// Its scene, ready for the first tick, and an empty recording of it. A scene file gets a new seed.
    pub fn load(&self, loader: &Loader) -> Result<(Scene, Recorder), TrialError> {
        match self {
            Self::Scene { path, start_at } => {
                let mut scene = open(path, loader)?;
                if let Some(place) = start_at {
                    let player = find_player(&scene.graph)
                        .ok_or_else(|| TrialError::new(NO_PLAYER).in_file(Some(path)))?;
                    place.put(&mut scene.graph[player]);
                }
                let seed = u64::from(fyrox::rand::random::<u32>());
                set_seed(&mut scene, seed);
                let recorder = Recorder::of_scene(path, Some(seed), self.tick_rate());
                Ok((scene, recorder))
            }
            Self::Replay(trial) => {
                let mut scene = match trial.scene() {
                    Some(path) => open(path, loader)?,
                    None => trial.build_scene_with(loader)?,
                };
                trial.prepare(&mut scene);
                Ok((scene, Recorder::of_trial(trial)))
            }
        }
    }
}

fn open(path: &Path, loader: &Loader) -> Result<Scene, TrialError> {
    let scene = loader.load(path)?;
    let is_looking = |node: &Node| {
        node.is_globally_enabled() && node.cast::<Camera>().is_some_and(Camera::is_enabled)
    };
    if !scene.graph.linear_iter().any(is_looking) {
        return Err(TrialError::new(NO_CAMERA).in_file(Some(path)));
    }
    Ok(scene)
}
