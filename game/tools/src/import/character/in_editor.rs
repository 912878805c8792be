//! What the editor, which has no command line, takes an import's files to be.

use super::{roles::role_of, CharacterImport};
use crate::import::{
    guesses::{Guess, AUTO, NONE},
    recipe::Recipe,
};
use crate::import::{kinds::is_model, project::DATA};
use fyrox::{asset::io::normalize_path, walkdir::WalkDir};
use std::path::{Path, PathBuf};

/// The key of the line in the editor's list that has the files of clips.
const CLIP_FILES: &str = "clip_files";

impl CharacterImport {
    /// For a model, or for a prefab that was made of one.
    pub(crate) fn of_asset(asset: &Path) -> Option<Self> {
        if !is_model(asset) {
            let recipe = Recipe::of(asset)
                .ok()?
                .filter(|it| asset.is_file() && !it.written.is_empty())?;
            return Some(Self::new(recipe.model, asset));
        }
        let stem = asset.file_stem()?.to_string_lossy();
        let names =
            std::iter::once(stem.to_string()).chain((2..).map(|count| format!("{stem}_{count}")));
        let mut prefabs = names.map(|name| asset.with_file_name(format!("{name}.rgs")));
        let prefab = prefabs.find(|prefab| match Recipe::of(prefab) {
            Ok(Some(recipe)) => recipe.model == asset,
            Ok(None) => !prefab.exists(),
            // The import will say what is wrong with it.
            Err(_) => true,
        })?;
        let is_for_a_state = |file: &PathBuf| {
            file.file_stem()
                .is_some_and(|stem| role_of(&stem.to_string_lossy()).is_some())
        };
        let beside = models_under(asset.parent()?, 2).filter(is_for_a_state);
        Some(Self {
            likely_clip_files: beside.filter(|_| !prefab.exists()).collect(),
            ..Self::new(asset, &prefab)
        })
    }

    pub(crate) fn prefab(&self) -> &Path {
        &self.prefab
    }

    /// The files of clips, as a line of the list.
    pub(crate) fn clip_files_line(&self) -> Guess {
        let text = |file: &PathBuf| file.display().to_string();
        let used = Recipe::of(&self.prefab)
            .ok()
            .flatten()
            .unwrap_or_default()
            .clip_files;
        let used: Vec<_> = used.iter().map(text).collect();
        let others = models_under(Path::new(DATA), usize::MAX).filter(|file| *file != self.model);
        Guess {
            key: CLIP_FILES,
            value: if used.is_empty() {
                NONE.into()
            } else {
                used.join(", ")
            },
            reason: "other files with clips for this skeleton".into(),
            choices: others.map(|file| text(&file)).collect(),
            is_list: true,
        }
    }

    /// Another run, in which a line has a `choice` as its value. A list gains or loses it.
    pub(crate) fn with_choice(&self, line: &Guess, choice: &str) -> Self {
        let mut again = Self::new(&self.model, &self.prefab);
        let mut chosen: Vec<_> = line.value.split(", ").collect();
        let was_chosen = chosen.contains(&choice);
        if line.key == CLIP_FILES {
            let files = if was_chosen {
                &mut again.dropped_clip_files
            } else {
                &mut again.clip_files
            };
            files.push(choice.into());
            return again;
        }
        if !line.is_list || !line.choices.iter().any(|known| known == choice) {
            return again.with_correction(line.key, choice);
        }
        chosen.retain(|name| *name != choice && *name != NONE);
        chosen.extend((!was_chosen).then_some(choice));
        again.with_correction(line.key, &chosen.join(", "))
    }
}

impl Guess {
    /// What can be clicked for it.
    pub(crate) fn options(&self) -> impl Iterator<Item = &str> {
        let auto = (self.key != CLIP_FILES).then_some(AUTO);
        auto.into_iter()
            .chain(self.choices.iter().map(String::as_str))
    }
}

fn models_under(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
    let files = WalkDir::new(folder).max_depth(depth).sort_by_file_name();
    let files = files
        .into_iter()
        .flatten()
        .filter(|file| is_model(file.path()));
    files.filter_map(|file| normalize_path(file.path()).ok())
}
