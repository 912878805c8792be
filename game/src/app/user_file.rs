//! What the settings and the best times share: their folders, their version and their errors.

use directories::ProjectDirs;
use serde::{
    de::{DeserializeOwned, Error},
    Deserialize, Deserializer,
};
use std::{
    fmt, fs, io,
    ops::Range,
    path::{Path, PathBuf},
};

/// The format that this build reads and writes.
pub(super) const VERSION: u32 = 1;

/// The user's folders for Surefoot. There are none for a user with no home.
pub(super) fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "surefoot")
}

/// Why a settings or best-times file cannot be used. It prints as `PATH, line N, KEY: cause`.
#[derive(Debug, thiserror::Error)]
pub struct FileError {
    path: PathBuf,
    line: Option<usize>,
    key: Option<String>,
    cause: String,
}

impl FileError {
    pub(super) fn io(path: &Path, error: io::Error) -> Self {
        Self {
            path: path.to_owned(),
            line: None,
            key: None,
            cause: error.to_string(),
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        if let Some(key) = &self.key {
            write!(f, ", {key}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// Reads only where the file's format is this build's.
#[derive(Deserialize)]
struct Header {
    #[serde(default, rename = "version", deserialize_with = "known_version")]
    _version: (),
}

fn known_version<'de, D: Deserializer<'de>>(reader: D) -> Result<(), D::Error> {
    match u32::deserialize(reader)? {
        VERSION => Ok(()),
        other => Err(D::Error::custom(format!(
            "this game reads format {VERSION}, not {other}; update the game, or move the file away"
        ))),
    }
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    let bytes = fs::read(path).map_err(|error| FileError::io(path, error))?;
    // Only a comment can hold an accent, so the encoding that it was saved in does not matter.
    let text = String::from_utf8_lossy(&bytes);
    // The version comes first: a newer file's keys are not mistakes.
    parse::<Header>(path, &text)?;
    parse(path, &text)
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, FileError> {
    let describe = |error: &toml::de::Error, key: Option<String>| {
        let line = error.span().map(|span| line_of(text, span));
        // Text that is not TOML has no path to a key, but its line usually starts with one.
        let key = key.or_else(|| key_on(text.lines().nth(line? - 1)?));
        FileError {
            path: path.to_owned(),
            line,
            key,
            cause: error.message().to_owned(),
        }
    };
    let document = toml::Deserializer::parse(text).map_err(|error| describe(&error, None))?;
    serde_path_to_error::deserialize(document).map_err(|error| {
        let has_key = error.path().iter().next().is_some();
        describe(error.inner(), has_key.then(|| error.path().to_string()))
    })
}

fn key_on(line: &str) -> Option<String> {
    let key = line.split_once('=')?.0.trim();
    key.chars()
        .all(|letter| letter.is_alphanumeric() || "_-.".contains(letter))
        .then(|| key.into())
}

fn line_of(text: &str, span: Range<usize>) -> usize {
    1 + text
        .bytes()
        .take(span.start)
        .filter(|byte| *byte == b'\n')
        .count()
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), FileError> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| crate::files::write_whole(path, text))
        .map_err(|error| FileError::io(path, error))
}
