//! The tests that need no engine, and the judges that the engine's tests share with them.

#[cfg(test)]
mod any_up;
pub mod building;
#[cfg(test)]
mod crowds;
#[cfg(test)]
mod cuts;
#[cfg(test)]
mod errands;
#[cfg(test)]
mod feels;
#[cfg(test)]
mod fine_meshes;
pub mod furniture;
pub mod halls;
#[cfg(test)]
mod layers;
pub mod levels;
#[cfg(test)]
mod maps;
#[cfg(test)]
mod move_api;
pub mod navigators;
pub mod oracle;
#[cfg(test)]
mod quests;
pub mod rooms;
pub mod traces;
pub mod trials;
pub mod trips;
pub mod turned;
#[cfg(test)]
mod witness;

use std::path::{Path, PathBuf};
use surefoot_core::trial::{validate, TrialFile};
use toml::Table;

/// The files under a folder of the project, in order.
pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap();
    let entries = std::fs::read_dir(root.join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .flat_map(|path| {
            if path.is_dir() {
                files_in(&path)
            } else {
                vec![path]
            }
        })
        .collect();
    files.sort();
    files
}

pub fn read_table(path: &Path) -> Table {
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

#[track_caller]
pub fn trial_of(table: &Table) -> TrialFile {
    let file = table.clone().try_into().unwrap();
    validate(&file, |_| Ok(())).unwrap();
    file
}

/// Whether it has a scene file or a crate, or a field that only a script reads.
pub fn needs_engine(table: &Table) -> bool {
    surefoot_core::trial::BarePlay::start(&trial_of(table)).is_err()
}

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().expect("a whole number"))
}
