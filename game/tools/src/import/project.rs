//! The project, which is the working directory.

use super::error::ImportError;
use fyrox::{asset::io::normalize_path, engine::Engine, scene::Scene};
use std::{
    fs::File,
    path::{Path, PathBuf},
};
use surefoot::trial::Loader;

/// The only folder in which the engine finds assets.
pub(super) const DATA: &str = "data";

/// A file's path from the project's root, if it is among the assets. It need not exist.
pub(super) fn as_asset(file: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(file)
        .ok()?
        .parent()?
        .canonicalize()
        .ok()?;
    let inside = folder
        .strip_prefix(Path::new(DATA).canonicalize().ok()?)
        .ok()?;
    normalize_path(Path::new(DATA).join(inside).join(file.file_name()?)).ok()
}

/// A scene as it is stored, unless saving it or an instance of it would lose a script.
pub(super) fn open_scene(engine: &Engine, path: &Path) -> Result<Scene, ImportError> {
    let loaded = Loader::of(engine).load_as_stored(path);
    let (scene, losses) = loaded.map_err(|error| ImportError(error.to_string()))?;
    if !losses.is_empty() {
        let cause = "it has a script that this program does not know, which would be lost. \
                     Use Make character or Make level in your game's editor";
        return Err(ImportError::about(path, cause));
    }
    Ok(scene)
}

/// Keeps other imports waiting until it is dropped, on systems that can lock a folder.
pub(super) fn take_turn() -> Option<File> {
    File::open(".").ok().filter(|root| root.lock().is_ok())
}
