//! The file beside a prefab or a level that says what it was made from, and what the user corrected.

use super::{error::ImportError, record::name_of, toml_file};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    error::Error,
    path::{Path, PathBuf},
};
use surefoot_files::carry_over;

const HEADING: &str = "# What the scene beside this was made from. Edit `corrections`, or a character's `clip_files`, and import it again.\n";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    pub model: PathBuf,
    #[serde(default)]
    pub clip_files: Vec<PathBuf>,
    /// The files that were copied into the project, by a version that kept no record.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<PathBuf>,
    #[serde(default)]
    pub corrections: toml::Table,
    /// What was last put into the prefab. While that stays the same, the user's own edit is kept.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub written: BTreeMap<String, String>,
    /// The file as the user has it, and as this would have written it.
    #[serde(skip)]
    texts: Option<(String, String)>,
}

impl Recipe {
    pub fn path_for(prefab: &Path) -> PathBuf {
        prefab.with_extension("import.toml")
    }

    pub fn of(prefab: &Path) -> Result<Option<Self>, ImportError> {
        let remedy = "Mend it, or delete it to guess afresh";
        let read = toml_file::read::<Self>(&Self::path_for(prefab), remedy)?;
        Ok(read.map(|(mut recipe, text)| {
            recipe.texts = toml::to_string(&recipe).ok().map(|plain| (text, plain));
            let files = recipe.clip_files.iter_mut().chain(&mut recipe.copies);
            for file in files.chain([&mut recipe.model]) {
                *file = name_of(file).trim().into();
            }
            recipe
        }))
    }

    /// Each as text, however it was typed.
    pub fn corrections(&self) -> BTreeMap<String, String> {
        self.corrections
            .iter()
            .map(|(key, value)| (key.to_lowercase(), text_of(value)))
            .collect()
    }

    /// One that stays the same stays as it was typed.
    pub fn set_corrections(&mut self, mut corrections: BTreeMap<String, String>) {
        self.corrections.retain(|key, value| {
            let new = corrections.remove(&key.to_lowercase());
            if let Some(new) = new.as_ref().filter(|new| **new != text_of(value)) {
                *value = new.clone().into();
            }
            new.is_some()
        });
        let added = corrections.into_iter();
        self.corrections
            .extend(added.map(|(key, value)| (key, value.into())));
    }

    /// The file as the user has it, with only what has changed written anew.
    pub fn to_toml(&self) -> Result<String, Box<dyn Error>> {
        let new = toml::to_string(self)?;
        let Some((text, old)) = &self.texts else {
            return Ok(format!("{HEADING}{new}"));
        };
        if *old == new {
            return Ok(text.clone());
        }
        let mut file = text.parse()?;
        carry_over(&old.parse()?, &new.parse()?, &mut file);
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let changed = file.to_string();
        Ok(changed.lines().flat_map(|line| [line, line_end]).collect())
    }
}

/// Whether a scene file is the prefab of an imported character, even if it has been edited since.
pub(crate) fn is_imported_character(scene: &Path) -> bool {
    Recipe::of(scene).is_ok_and(|recipe| recipe.is_some_and(|recipe| !recipe.written.is_empty()))
}

fn text_of(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.trim().into(),
        toml::Value::Array(list) => list.iter().map(text_of).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
