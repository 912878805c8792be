//! Reads the TOML files that an import keeps.

use super::error::ImportError;
use serde::de::DeserializeOwned;
use std::{io::ErrorKind, path::Path};
use surefoot_files::parse_toml;

/// With its text. A file that is missing or blank is none.
pub(super) fn read<T: DeserializeOwned>(
    path: &Path,
    remedy: &str,
) -> Result<Option<(T, String)>, ImportError> {
    let refuse = |cause: String| ImportError::about(path, cause);
    let text = match std::fs::read_to_string(path) {
        Ok(text) if text.trim().is_empty() => return Ok(None),
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            return Err(refuse("it is in another encoding. Save it as UTF-8".into()))
        }
        Err(error) => return Err(refuse(format!("cannot be read: {error}"))),
    };
    match parse_toml(&text) {
        Ok(value) => Ok(Some((value, text))),
        Err(fault) => Err(refuse(format!("{fault}. {remedy}"))),
    }
}
