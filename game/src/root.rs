//! Finds the folder that holds a game's `data`.

use std::{
    env,
    path::{Path, PathBuf},
};

/// Finds the folder that holds the game's `data` folder: the program's own, or else the working
/// directory or one above it. The error lists those places.
///
/// The engine loads assets only from the working directory, so change to this folder before you make
/// the executor. `landmark` is a file of your game, which tells its `data` from any other folder of
/// that name.
///
/// ```no_run
/// if let Ok(root) = surefoot::find_root("data/scene.rgs") {
///     std::env::set_current_dir(root).unwrap();
/// }
/// ```
pub fn find_root(landmark: impl AsRef<Path>) -> Result<PathBuf, String> {
    let program = env::current_exe().unwrap_or_default();
    let here = env::current_dir().unwrap_or_default();
    let mut places = program.parent().into_iter().chain(here.ancestors());
    let root = places.find(|place| place.join(&landmark).is_file());
    root.map(PathBuf::from).ok_or_else(|| {
        format!(
            "the game's data folder was not found. It is not\n  \
             beside the program, in {}\n  \
             in or above the working folder, {}",
            program.parent().unwrap_or(&program).display(),
            here.display(),
        )
    })
}
