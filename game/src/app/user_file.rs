//! What the settings and the best times share: their folders, their version and their errors.

use directories::ProjectDirs;
use serde::{de::DeserializeOwned, Deserialize};
use std::{
    fmt, fs, io,
    ops::Range,
    path::{Path, PathBuf},
};
use toml::Spanned;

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

#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<u32>>,
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    let bytes = fs::read(path).map_err(|error| FileError::io(path, error))?;
    // Only a comment can hold an accent, so the encoding that it was saved in does not matter.
    let text = String::from_utf8_lossy(&bytes);
    // The version comes first: a newer file's keys are not mistakes.
    let header: Header = parse(path, &text)?;
    match header
        .version
        .filter(|version| *version.get_ref() != VERSION)
    {
        None => parse(path, &text),
        Some(version) => Err(FileError {
            path: path.to_owned(),
            line: Some(line_of(&text, version.span())),
            key: Some("version".into()),
            cause: format!(
                "this game reads format {VERSION}, not {}; update the game, or move the file away",
                version.get_ref()
            ),
        }),
    }
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, FileError> {
    let describe = |error: &toml::de::Error, key: Option<String>| {
        let line = error.span().map(|span| line_of(text, span));
        // Text that is not TOML has no path to a key, but its line usually starts with one.
        let key = key.or_else(|| {
            Some(
                text.lines()
                    .nth(line? - 1)?
                    .split_once('=')?
                    .0
                    .trim()
                    .into(),
            )
        });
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
