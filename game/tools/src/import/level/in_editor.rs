//! What the editor, which has no command line, takes a level's files to be.

use super::{ImportedLevel, LevelImport, PLAYER, STAMP};
use crate::import::{
    error::ImportError,
    guesses::{Guess, Guesses},
    kinds::is_model,
    project::DATA,
    recipe::Recipe,
    record::name_of,
};
use fyrox::{engine::Engine, walkdir::WalkDir};
use std::{fs, path::Path};

impl LevelImport {
    /// For a model. Its scene is the `open` one, if an import made that. Otherwise it goes beside
    /// the model, and leaves the model's own name to a character.
    pub(crate) fn of_asset(model: &Path, open: Option<&Path>) -> Option<Self> {
        let is_imported =
            |scene: &&Path| fs::read_to_string(scene).is_ok_and(|text| STAMP.is_in(&text));
        let name = format!("{}_level.rgs", model.file_stem()?.to_string_lossy());
        let scene = open
            .filter(is_imported)
            .map_or(model.with_file_name(name), Path::to_owned);
        is_model(model).then(|| Self::new(model, scene))
    }

    pub(crate) fn scene(&self) -> &Path {
        &self.scene
    }

    /// Its lines are listed even if it fails, as one of them may be the cause.
    pub(crate) fn run_listed(
        &self,
        engine: &Engine,
    ) -> (Result<ImportedLevel, ImportError>, Vec<Guess>) {
        let mut guesses = Guesses::default();
        let made = self.run_with(engine, &mut guesses);
        offer_players(&mut guesses.list);
        (made, guesses.list)
    }

    /// Another run, in which a line has a `choice` as its value. This one's corrections stay,
    /// since one that fails does not store them.
    pub(crate) fn with_choice(&self, line: &Guess, choice: &str) -> Self {
        let mut again = self.clone();
        again.corrections.retain(|(key, _)| key != line.key);
        again.with_correction(line.key, choice)
    }
}

/// Offers the project's imported characters on the player's line.
fn offer_players(guesses: &mut [Guess]) {
    let files = WalkDir::new(DATA).sort_by_file_name().into_iter().flatten();
    let prefabs = files.map(|file| file.into_path()).filter(|file| {
        let is_made =
            || Recipe::of(file).is_ok_and(|it| it.is_some_and(|it| !it.written.is_empty()));
        file.extension().is_some_and(|kind| kind == "rgs") && is_made()
    });
    if let Some(line) = guesses.iter_mut().find(|line| line.key == PLAYER) {
        line.choices = prefabs.map(|prefab| name_of(&prefab)).collect();
    }
}
