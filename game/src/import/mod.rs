//! Turns a glTF or FBX model into something that can be played.

mod character;
mod fbx;
mod level;
mod project;
mod source;
mod source_io;

pub use character::{CharacterImport, Guess, ImportedCharacter};
pub use level::import_level;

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
