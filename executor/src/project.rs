//! Finds the project that a scene belongs to: the engine loads assets only from its root.

use crate::{data, report::Failure};
use std::{
    env,
    path::{self, Path, PathBuf},
};

/// The folder that a scene is loaded from.
pub struct Project {
    /// With none, the working directory.
    root: Option<PathBuf>,
    /// The scene's file, from the working directory.
    pub scene: Option<PathBuf>,
}

impl Project {
    /// For the `scene` that `file` names: the nearest folder above `file` that has it, or else the
    /// working directory, or else the game's own, as for a recording.
    pub fn of(file: &Path, scene: Option<&Path>) -> Self {
        let root = scene.filter(|scene| scene.is_relative()).and_then(|scene| {
            let has_scene =
                |folder: &Path| folder.join(scene).exists() && folder.join("data").is_dir();
            let file = path::absolute(file).ok()?;
            match file.ancestors().find(|folder| has_scene(folder)) {
                Some(root) => Some(root.to_owned()),
                None if scene.exists() => None,
                None => data::find_root().ok().filter(|root| has_scene(root)),
            }
        });
        Self {
            scene: scene.map(|scene| root.clone().unwrap_or_default().join(scene)),
            root,
        }
    }

    /// Runs `work` from the root, and comes back.
    pub fn within<T>(&self, work: impl FnOnce() -> T) -> Result<T, Failure> {
        let Some(root) = &self.root else {
            return Ok(work());
        };
        let refuse = |error| Failure::of_input(format!("{}: {error}", root.display()));
        let before = env::current_dir().map_err(refuse)?;
        env::set_current_dir(root).map_err(refuse)?;
        let result = work();
        env::set_current_dir(before).map_err(refuse)?;
        Ok(result)
    }
}

/// A scene's path from the folder that holds its `data` folder, or as it is if it is in none.
pub fn from_root(scene: &Path) -> PathBuf {
    let inside = || {
        let whole = path::absolute(scene).ok().filter(|whole| whole.exists())?;
        let root = whole
            .ancestors()
            .find(|folder| folder.ends_with("data"))?
            .parent()?;
        Some(whole.strip_prefix(root).ok()?.to_owned())
    };
    inside().unwrap_or_else(|| scene.to_owned())
}
