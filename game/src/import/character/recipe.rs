//! The file beside a prefab that says what it was made from, and what the user corrected.

use crate::import::ImportError;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    io::ErrorKind,
    path::{Path, PathBuf},
};
use surefoot_files::parse_toml;

const HEADING: &str = "# What the character beside this was made from. Edit `corrections` or `clip_files`, and import it again.\n";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    pub model: PathBuf,
    #[serde(default)]
    pub clip_files: Vec<PathBuf>,
    /// The files that were copied into the project.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<PathBuf>,
    #[serde(default)]
    pub corrections: toml::Table,
    /// What was last put into the prefab. While that stays the same, the user's own edit is kept.
    #[serde(default)]
    pub written: BTreeMap<String, String>,
}

impl Recipe {
    pub fn path_for(prefab: &Path) -> PathBuf {
        prefab.with_extension("import.toml")
    }

    pub fn of(prefab: &Path) -> Result<Option<Self>, ImportError> {
        let path = Self::path_for(prefab);
        let text = match std::fs::read_to_string(&path) {
            Ok(text) => text,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => {
                return Err(ImportError::about(
                    &path,
                    format!("cannot be read: {error}"),
                ))
            }
        };
        parse_toml(&text).map(Some).map_err(|fault| {
            let line = fault
                .line
                .map_or(String::new(), |line| format!("line {line}: "));
            let cause = format!(
                "{line}{}. Mend it, or delete it to guess afresh",
                fault.cause.trim_end()
            );
            ImportError::about(&path, cause)
        })
    }

    /// Each as text, however it was typed.
    pub fn corrections(&self) -> BTreeMap<String, String> {
        fn text(value: &toml::Value) -> String {
            match value {
                toml::Value::String(text) => text.trim().into(),
                toml::Value::Array(list) => list.iter().map(text).collect::<Vec<_>>().join(", "),
                other => other.to_string(),
            }
        }
        self.corrections
            .iter()
            .map(|(key, value)| (key.to_lowercase(), text(value)))
            .collect()
    }

    pub fn to_toml(&self) -> Result<String, toml::ser::Error> {
        Ok(format!("{HEADING}{}", toml::to_string(self)?))
    }
}
