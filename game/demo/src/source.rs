//! What can be played, and how it becomes a scene.

use super::{
    adventure::{self, story, Progress},
    levels::{Level, ADVENTURE, LEVELS},
    PlayError,
};
use fyrox::scene::{camera::Camera, node::Node, Scene};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use surefoot::{
    find_player,
    trial::{set_seed, Loader, Recorder, Trial},
    StartPlace,
};

const TICK_RATE: f64 = 60.0;
const NO_CAMERA: &str =
    "the scene has no enabled camera, so nothing would be drawn. Add a camera, or a player prefab";
const NO_PLAYER: &str = "the scene has no player to start elsewhere. Add a player prefab";

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// Only these and the adventure have best scores.
    Level(&'static Level),
    /// From where a player has got to.
    Adventure(Progress),
    Scene {
        path: PathBuf,
        start_at: Option<StartPlace>,
    },
    Replay(Arc<Trial>),
}

/// A scene that is ready for its first tick.
#[derive(Debug)]
pub(super) struct Loaded {
    pub source: Source,
    pub scene: Scene,
    /// An empty recording of it.
    pub recorder: Recorder,
}

impl Source {
    /// From its beginning.
    pub fn of_level(level: &'static Level) -> Self {
        match level.is_adventure() {
            true => Self::Adventure(Progress::default()),
            false => Self::Level(level),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Level(level) => level.title.into(),
            Self::Adventure(_) => ADVENTURE.title.into(),
            Self::Scene { path, .. } => path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            Self::Replay(_) => "Replay".into(),
        }
    }

    pub fn level(&self) -> Option<&'static Level> {
        match self {
            Self::Level(level) => Some(level),
            Self::Adventure(_) => Some(ADVENTURE),
            _ => None,
        }
    }

    pub fn level_index(&self) -> Option<usize> {
        let name = self.level()?.name;
        LEVELS.iter().position(|level| level.name == name)
    }

    pub fn tick_rate(&self) -> f64 {
        self.replay().map_or(TICK_RATE, |trial| trial.tick_rate())
    }

    pub fn replay(&self) -> Option<&Arc<Trial>> {
        match self {
            Self::Replay(trial) => Some(trial),
            _ => None,
        }
    }

    pub fn load(self, loader: &Loader) -> Result<Loaded, PlayError> {
        let open_afresh = |path: &Path, start_at: Option<StartPlace>| {
            let mut scene = open(path, loader)?;
            if let Some(place) = start_at {
                let player =
                    find_player(&scene.graph).ok_or_else(|| unplayable(path, NO_PLAYER))?;
                place.put(&mut scene.graph[player]);
            }
            let seed = u64::from(fyrox::rand::random::<u32>());
            set_seed(&mut scene, seed);
            Ok::<_, PlayError>((scene, Recorder::of_scene(path, Some(seed), TICK_RATE)))
        };
        let (scene, recorder) = match &self {
            Self::Level(level) => open_afresh(&level.scene(), None)?,
            Self::Adventure(progress) => {
                let mut opened = open_afresh(&story::path_of(&progress.scene.0), None)?;
                adventure::resume(progress, &mut opened.0.graph);
                opened
            }
            Self::Scene { path, start_at } => open_afresh(path, *start_at)?,
            Self::Replay(trial) => {
                let mut scene = trial
                    .scene()
                    .map_or_else(|| Ok(trial.build_scene()?), |path| open(path, loader))?;
                trial.prepare(&mut scene);
                (scene, Recorder::of_trial(trial))
            }
        };
        Ok(Loaded {
            source: self,
            scene,
            recorder,
        })
    }
}

fn unplayable(path: &Path, cause: &'static str) -> PlayError {
    PlayError::Unplayable {
        path: path.into(),
        cause,
    }
}

fn open(path: &Path, loader: &Loader) -> Result<Scene, PlayError> {
    let scene = loader.load(path)?;
    let is_looking = |node: &Node| {
        node.is_globally_enabled() && node.cast::<Camera>().is_some_and(Camera::is_enabled)
    };
    if !scene.graph.linear_iter().any(is_looking) {
        return Err(unplayable(path, NO_CAMERA));
    }
    Ok(scene)
}
