//! What can be played, and how it becomes a scene.

use super::{
    adventure::{self, story, Progress},
    levels::{Level, ADVENTURE, LEVELS},
    PlayError,
};
use fyrox::scene::Scene;
use std::{path::PathBuf, sync::Arc};
use surefoot::{
    trial::{Loader, Recorder, Start, Trial},
    StartPlace,
};

const TICK_RATE: f64 = 60.0;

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
        let afresh = |path, start_at| Start::Scene { path, start_at };
        let start = match &self {
            Self::Level(level) => afresh(level.scene(), None),
            Self::Adventure(progress) => afresh(story::path_of(&progress.scene.0), None),
            Self::Scene { path, start_at } => afresh(path.clone(), *start_at),
            Self::Replay(trial) => Start::Replay(trial.clone()),
        };
        let (mut scene, recorder) = start.load(loader)?;
        if let Self::Adventure(progress) = &self {
            adventure::resume(progress, &mut scene.graph);
        }
        Ok(Loaded {
            source: self,
            scene,
            recorder,
        })
    }
}
