//! Finds the project that a scene belongs to: the engine loads assets only from its root.

use super::{game::Game, report::Failure};
use crate::import::is_imported_character;
use std::{
    env, io,
    path::{self, Path, PathBuf},
};
use walkdir::{DirEntry, WalkDir};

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
    pub fn of(file: &Path, scene: Option<&Path>, game: &Game) -> Self {
        let root = scene.filter(|scene| scene.is_relative()).and_then(|scene| {
            let has_scene =
                |folder: &Path| folder.join(scene).exists() && folder.join("data").is_dir();
            let file = path::absolute(file).ok()?;
            match file.ancestors().find(|folder| has_scene(folder)) {
                Some(root) => Some(root.to_owned()),
                None if scene.exists() => None,
                None => game.root().ok().filter(|root| has_scene(root)),
            }
        });
        Self {
            scene: scene.map(|scene| root.clone().unwrap_or_default().join(scene)),
            root,
        }
    }

    /// With no `root`, the working directory.
    pub fn at(root: Option<PathBuf>) -> Self {
        let is_here = |root: &PathBuf| env::current_dir().is_ok_and(|here| here == *root);
        Self {
            root: root.filter(|root| !is_here(root)),
            scene: None,
        }
    }

    /// Whether its root is other than the working directory.
    pub fn is_elsewhere(&self) -> bool {
        self.root.is_some()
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

/// The folder that holds the `data` folder which a file is in. The file need not exist.
pub fn root_above(file: &Path) -> Option<PathBuf> {
    let folder = path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
    let own = Path::new("data").canonicalize().ok();
    let data = folder.ancestors().find(|above| above.ends_with("data"))?;
    // A project may itself be in a folder of that name, or have one among its assets.
    if own.is_some_and(|own| own.starts_with(data) || data.starts_with(own)) {
        return env::current_dir().ok();
    }
    Some(data.parent()?.to_owned())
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

/// Every scene of the project that the working directory is in, but for those in a `prefabs` folder
/// and imported characters.
pub fn levels() -> Result<Vec<PathBuf>, Failure> {
    let here = env::current_dir().map_err(Failure::of_system)?;
    let steps_up = here.ancestors().position(|root| {
        // A `data` folder higher up may be anyone's.
        root.join("data").is_dir() && (root == here || root.join("Cargo.toml").is_file())
    });
    let data = PathBuf::from_iter(vec![".."; steps_up.unwrap_or(0)]).join("data");
    let files = WalkDir::new(data).sort_by_file_name().follow_links(true);
    let is_walked = |entry: &DirEntry| !entry.file_name().eq_ignore_ascii_case("prefabs");
    let mut levels = Vec::new();
    for entry in files.into_iter().filter_entry(is_walked) {
        match entry.map_err(|error| (error.io_error().map(io::Error::kind), error)) {
            Ok(entry) if has_extension(entry.path(), "rgs") => levels.push(entry.into_path()),
            // A link that leads nowhere, or back up, hides no level.
            Ok(_) | Err((None | Some(io::ErrorKind::NotFound), _)) => {}
            Err((_, error)) => {
                return Err(Failure::of_input(format!(
                    "{error}. Make it readable, or name the files to check"
                )))
            }
        }
    }
    levels.retain(|scene| !is_imported_character(scene));
    if levels.is_empty() {
        return Err(Failure::of_input(
            "there is no scene in a data folder here. Run this in a project, or name the files to check",
        ));
    }
    Ok(levels)
}

pub fn has_extension(file: &Path, extension: &str) -> bool {
    (file.extension()).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
