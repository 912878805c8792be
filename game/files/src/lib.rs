//! Reading TOML and writing files, the same way for every kind of file.

mod editing;
mod writing;

pub use editing::carry_over;
pub use writing::{link_target, remove_drafts, write_whole};

use serde::{
    de::{DeserializeOwned, Error},
    Deserialize, Deserializer,
};
use std::{fmt, ops::RangeInclusive};

/// What is wrong with a TOML text, and where.
#[derive(Debug)]
pub struct TomlFault {
    /// Counted from 1.
    pub line: Option<usize>,
    pub key: Option<String>,
    pub cause: String,
}

impl fmt::Display for TomlFault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.line, &self.key) {
            (Some(line), Some(key)) => write!(formatter, "line {line}, `{key}`: ")?,
            (Some(line), None) => write!(formatter, "line {line}: ")?,
            (None, _) => {}
        }
        formatter.write_str(self.cause.trim_end())
    }
}

pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, TomlFault> {
    let line_of = |error: &toml::de::Error| {
        let before = text.bytes().take(error.span()?.start);
        Some(1 + before.filter(|byte| *byte == b'\n').count())
    };
    let document = toml::Deserializer::parse(text).map_err(|error| {
        let line = line_of(&error);
        let words = line.and_then(|line| text.lines().nth(line - 1));
        TomlFault {
            line,
            // Text that is not TOML has no path to a key, but its line usually starts with one.
            key: words.and_then(key_on),
            cause: error.message().to_owned() + &words.and_then(odd_space_on).unwrap_or_default(),
        }
    })?;
    serde_path_to_error::deserialize(document).map_err(|error| {
        // A key that is missing from the top of the file has no place.
        let has_place = error.path().iter().next().is_some();
        TomlFault {
            line: line_of(error.inner()).filter(|_| has_place),
            key: has_place.then(|| error.path().to_string()),
            cause: error
                .inner()
                .message()
                .replace("expected f64", "expected a number")
                .replace("expected f32", "expected a number"),
        }
    })
}

/// Text that is pasted from a web page has spaces that look right and are not.
fn odd_space_on(line: &str) -> Option<String> {
    let space = line
        .chars()
        .find(|letter| letter.is_whitespace() && !letter.is_ascii())?;
    Some(format!(
        "; the line has a special space, U+{:04X}: type a plain one",
        u32::from(space)
    ))
}

fn key_on(line: &str) -> Option<String> {
    let key = line.split_once('=')?.0.trim();
    let is_in_key = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    (!key.is_empty() && key.chars().all(is_in_key)).then(|| key.into())
}

/// Reads a number and refuses it outside `range`, while the reader still knows its line.
pub fn number_in<'de, D: Deserializer<'de>>(
    reader: D,
    range: RangeInclusive<f32>,
) -> Result<f32, D::Error> {
    let value = f32::deserialize(reader)?;
    if range.contains(&value) {
        return Ok(value);
    }
    let (low, high) = range.into_inner();
    Err(D::Error::custom(format!(
        "{value} is out of range; use a number from {low} to {high}"
    )))
}
