//! Turns a glTF or FBX model into something that can be played.

mod character;
mod fbx;
mod home;
mod ids;
mod level;
mod new_files;
mod project;
mod record;
mod source;
mod source_io;
mod toml_file;

pub use character::{CharacterImport, Guess, ImportedCharacter};
pub use level::{import_level, import_level_allowing};

use std::{fmt::Display, path::Path};

/// Why nothing was imported. It names the file and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ImportError(String);

impl ImportError {
    fn about(file: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", file.display()))
    }
}

fn has_extension(path: &Path, kind: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(kind))
}
