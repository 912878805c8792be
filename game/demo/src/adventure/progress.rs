//! How far the player has come in the adventure, and its file.

use super::story::SCENES;
use crate::user_file::{self, FileError, Version};
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

/// It names things and holds no places, so it still opens after the scenes have been edited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    version: Version,
    pub scene: SceneName,
    /// The node at which that scene was last entered.
    pub entrance: String,
    pub ticks: u32,
    /// The names of those that have been taken.
    pub coins: BTreeSet<String>,
    /// Those that are on for good.
    pub flags: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct SceneName(pub String);

impl Default for SceneName {
    fn default() -> Self {
        Self(SCENES[0].into())
    }
}

impl TryFrom<String> for SceneName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let known = SCENES
            .iter()
            .find(|known| known.eq_ignore_ascii_case(name.trim()));
        let known = known.map(|known| Self((*known).into()));
        known.ok_or_else(|| {
            format!(
                "there is no scene {name:?}; use one of {}",
                SCENES.join(", ")
            )
        })
    }
}

impl Progress {
    /// Whether there is anything to continue from.
    pub fn has_begun(&self) -> bool {
        !self.flags.is_empty()
    }
}

/// The player's one saved game. Play goes on even if its file cannot be used.
#[derive(Debug, Default)]
pub struct SaveSlot {
    saved: Progress,
    /// None where the file is broken, which is then left as it is.
    path: Option<PathBuf>,
}

impl SaveSlot {
    pub fn of_user() -> Result<Self, FileError> {
        let path = user_file::path_of("adventure.toml", ProjectDirs::data_dir);
        path.as_deref().map_or(Ok(Self::default()), Self::open)
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        let saved = user_file::exists(path).then(|| user_file::read(path));
        Ok(Self {
            saved: saved.transpose()?.unwrap_or_default(),
            path: Some(path.into()),
        })
    }

    pub fn saved(&self) -> Option<&Progress> {
        Some(&self.saved).filter(|saved| saved.has_begun())
    }

    /// A new game replaces the saved one only once it has come to something.
    pub fn keep(&mut self, progress: &Progress) -> Result<(), FileError> {
        match progress.has_begun() {
            true => self.replace(progress.clone()),
            false => Ok(()),
        }
    }

    pub fn clear(&mut self) -> Result<(), FileError> {
        self.replace(Progress::default())
    }

    fn replace(&mut self, progress: Progress) -> Result<(), FileError> {
        let is_new = std::mem::replace(&mut self.saved, progress) != self.saved;
        let text = toml::to_string(&self.saved).expect("progress holds only what TOML can");
        let path = self.path.as_ref().filter(|_| is_new);
        path.map_or(Ok(()), |path| user_file::write(path, &text))
    }
}
