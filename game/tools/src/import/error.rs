//! The error of every import.

use std::{fmt::Display, path::Path};

/// Why nothing was imported. It names the file and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ImportError(pub(super) String);

impl ImportError {
    pub(super) fn about(file: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", file.display()))
    }
}

pub(super) fn unsaved<E: Display>(file: &Path) -> impl Fn(E) -> ImportError + '_ {
    move |error| ImportError::about(file, format!("cannot be saved: {error}"))
}
