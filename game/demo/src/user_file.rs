//! What the settings and the best times share: their folders, their version and their errors.

pub(super) use super::host::exists;
use super::host::{self, IN_BROWSER};
use directories::ProjectDirs;
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use std::{
    fmt, io,
    path::{Path, PathBuf},
};
use surefoot_files::{parse_toml, TomlFault};
use toml_edit::DocumentMut;

/// Where one of the user's files is. A user with no home has none, and in a browser it is a key.
pub(super) fn path_of(name: &str, folder: fn(&ProjectDirs) -> &Path) -> Option<PathBuf> {
    if IN_BROWSER {
        return Some(name.into());
    }
    Some(folder(&ProjectDirs::from("", "", "surefoot")?).join(name))
}

/// The format that this build reads and writes. Reading any other number fails.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}

impl TryFrom<f64> for Version {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let Self(known) = Self::default();
        (number == f64::from(known)).then_some(Self(known)).ok_or_else(|| {
            format!("this game reads format {known}, not {number}; update the game, or move the file away")
        })
    }
}

/// Why a settings or best-times file cannot be used. It prints as `PATH, line N, KEY: cause`.
#[derive(Debug, thiserror::Error)]
pub struct FileError {
    path: PathBuf,
    fault: TomlFault,
    is_unwritten: bool,
}

impl FileError {
    /// Whether the writing failed, with nothing wrong in what the file holds.
    pub(super) fn is_unwritten(&self) -> bool {
        self.is_unwritten
    }

    fn io(path: &Path, verb: &str, error: io::Error) -> Self {
        Self {
            path: path.to_owned(),
            fault: TomlFault {
                line: None,
                key: None,
                cause: format!("cannot be {verb}: {error}"),
            },
            is_unwritten: false,
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.fault.line {
            write!(f, ", line {line}")?;
        }
        if let Some(key) = &self.fault.key {
            write!(f, ", {key}")?;
        }
        write!(f, ": {}", self.fault.cause)
    }
}

/// The version alone. It is read first, because a newer file's keys are not mistakes.
#[derive(Deserialize)]
struct Header {
    #[serde(default, rename = "version")]
    _version: Version,
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    let bytes = host::read(path).map_err(|error| FileError::io(path, "read", error))?;
    // Only a comment can hold an accent, so a Windows code page does no harm.
    let text = String::from_utf8_lossy(&bytes);
    let value = parse_toml::<Header>(&text).and_then(|_| parse_toml(&text));
    value.map_err(|mut fault| {
        if text.as_bytes() != bytes {
            fault.cause += ". Save the file as UTF-8";
        }
        FileError {
            path: path.to_owned(),
            fault,
            is_unwritten: false,
        }
    })
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), FileError> {
    host::write(path, text).map_err(|error| FileError {
        is_unwritten: true,
        ..FileError::io(path, "written", error)
    })
}

/// Changes a file as it is now, or `first` where there is none. One that is broken is left alone.
pub(super) fn edit(
    path: &Path,
    first: &str,
    change: impl FnOnce(&mut DocumentMut),
) -> Result<(), FileError> {
    let refusal = |error| FileError::io(path, "changed", error);
    let mut text = first.to_owned();
    if exists(path) {
        read::<Header>(path)?;
        text = String::from_utf8(host::read(path).map_err(refusal)?).map_err(|_| {
            refusal(io::Error::other(
                "its comments would be spoilt. Save it as UTF-8",
            ))
        })?;
    }
    let mut document = text
        .parse()
        .map_err(|error| refusal(io::Error::other(error)))?;
    change(&mut document);
    write(path, &document.to_string())
}
