//! Finds the game's `data` folder.

use directories::ProjectDirs;
use include_dir::{include_dir, Dir};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

static EMBEDDED: Dir = include_dir!("$OUT_DIR/data");

/// Tells our data from any other folder of that name, which the engine would write into.
const LANDMARK: &str = "data/sprites/logo.png";

/// The folder that holds `data`.
pub fn find_root() -> Result<PathBuf, String> {
    surefoot::find_root(LANDMARK).or_else(|places| {
        unpack().map_err(|cause| {
            format!(
                "{places}\nand the built-in copy {cause}.\nPut the data folder beside the program."
            )
        })
    })
}

fn unpack() -> Result<PathBuf, String> {
    let folders = ProjectDirs::from("", "", "surefoot").ok_or("has no cache folder to go in")?;
    let cache = folders.cache_dir();
    let root = cache.join(concat!(env!("CARGO_PKG_VERSION"), "-", env!("DATA_HASH")));
    if !is_whole(&EMBEDDED, &root.join("data")) {
        unpack_to(cache, &root)
            .map_err(|error| format!("could not be unpacked to {}: {error}", root.display()))?;
    }
    Ok(root)
}

/// Cache cleaners delete single files.
fn is_whole(folder: &Dir, data: &Path) -> bool {
    folder.files().all(|file| data.join(file.path()).is_file())
        && folder.dirs().all(|folder| is_whole(folder, data))
}

/// Each file appears whole or not at all.
fn unpack_to(cache: &Path, root: &Path) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    let draft = tempfile::tempdir_in(cache)?;
    EMBEDDED.extract(draft.path())?;
    move_files(&EMBEDDED, draft.path(), &root.join("data"))
}

fn move_files(folder: &Dir, from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.join(folder.path()))?;
    for file in folder.files() {
        fs::rename(from.join(file.path()), to.join(file.path()))?;
    }
    folder
        .dirs()
        .try_for_each(|folder| move_files(folder, from, to))
}
