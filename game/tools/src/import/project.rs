//! The project, which is the working directory.

use fyrox::asset::io::normalize_path;
use std::{
    fs::File,
    path::{Path, PathBuf},
};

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

/// Keeps other imports waiting until it is dropped, on systems that can lock a folder.
pub(super) fn take_turn() -> Option<File> {
    File::open(".").ok().filter(|root| root.lock().is_ok())
}
