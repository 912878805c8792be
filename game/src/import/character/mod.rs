//! Makes a player's prefab of a model.

mod cutting;
mod guesses;
#[cfg(feature = "editor")]
mod in_editor;
mod library;
mod machine;
mod plan;
mod prefab;
mod recipe;
mod roles;
mod stance;
mod stand_ins;
mod timeline;

pub use guesses::Guess;

use super::{
    project::{as_asset, NewFiles, DATA},
    source::{has_extension, Source},
    ImportError,
};
use crate::{
    animation::{
        clips_file::{clips_from_bytes, clips_to_bytes, CLIPS_EXTENSION},
        figure::Figure,
        names::is_prop,
    },
    trial::Loader,
};
use fyrox::{
    asset::{untyped::ResourceKind, Resource},
    core::visitor::Visitor,
    engine::Engine,
    scene::{graph::Graph, mesh::Mesh},
};
use guesses::{Guesses, AUTO};
use library::{figure_of, Library};
use plan::Plan;
use prefab::Prefab;
use recipe::Recipe;
use std::path::{Path, PathBuf};
use timeline::Timeline;

/// A model with more nodes than this is no character.
const MOST_NODES: usize = 2000;

/// Makes a player's prefab of a glTF or FBX model, or brings up to date one that it made before.
///
/// ```no_run
/// use surefoot::{import::CharacterImport, trial::Simulation};
///
/// let made = CharacterImport::new("data/knight.fbx", "data/knight.rgs")
///     .with_clip_file("data/Running.fbx")
///     .with_correction("height", "1.7")
///     .run(Simulation::new().engine())?;
/// made.guesses.iter().for_each(|guess| println!("{guess}"));
/// # Ok::<(), surefoot::import::ImportError>(())
/// ```
#[derive(Clone, Debug)]
pub struct CharacterImport {
    model: PathBuf,
    prefab: PathBuf,
    clip_files: Vec<PathBuf>,
    /// Each is used if it fits a model that has next to no clips of its own.
    likely_clip_files: Vec<PathBuf>,
    /// These are no longer remembered.
    dropped_clip_files: Vec<PathBuf>,
    corrections: Vec<(String, String)>,
}

/// What an import decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedCharacter {
    /// Each can be corrected.
    pub guesses: Vec<Guess>,
    /// What else the user should know, such as a texture that is missing.
    pub notes: Vec<String>,
}

impl CharacterImport {
    /// The model may be anywhere. One outside the project's `data` folder is copied in.
    pub fn new(model: impl Into<PathBuf>, prefab: impl Into<PathBuf>) -> Self {
        Self {
            model: model.into(),
            prefab: prefab.into(),
            clip_files: Vec::new(),
            likely_clip_files: Vec::new(),
            dropped_clip_files: Vec::new(),
            corrections: Vec::new(),
        }
    }

    /// Adds the clips of another file with the same skeleton. It is remembered for later runs.
    #[must_use]
    pub fn with_clip_file(mut self, file: impl Into<PathBuf>) -> Self {
        self.clip_files.push(file.into());
        self
    }

    /// Sets what a [`Guess`] of this key would have. It is remembered, until it is set to `auto`.
    #[must_use]
    pub fn with_correction(mut self, key: &str, value: &str) -> Self {
        self.corrections
            .push((key.trim().to_lowercase(), value.trim().into()));
        self
    }

    /// Writes the prefab and what it needs, or nothing. The working directory must be the project's
    /// root. `engine` must know the scripts that have been added to an earlier prefab.
    pub fn run(&self, engine: &Engine) -> Result<ImportedCharacter, ImportError> {
        let (name, folder) = self.name_and_folder()?;
        let earlier = Recipe::of(&self.prefab)?.unwrap_or_default();
        let mut guesses = self.corrected(&earlier);
        let mut files = NewFiles::default();
        files.earlier_copies.clone_from(&earlier.copies);

        let source = Source::read(&self.model)?;
        let model = files.take_in_model(&source, &folder.join(&name))?;
        source.model.header().uuid = files.id_of(&model);
        let (figure, hidden) = body_of(&source, &mut guesses)?;
        let missing = |part: &PathBuf| {
            format!(
                "the texture {} was not found. Put it beside {}",
                part.display(),
                model.display()
            )
        };
        guesses
            .notes
            .extend(source.missing_parts.iter().map(missing));

        let (mut clip_files, mut sources) = (Vec::new(), Vec::new());
        let remembered = earlier.clip_files.iter().filter(|_| earlier.model == model);
        let (remembered, gone): (Vec<_>, Vec<_>) = remembered
            .filter(|file| !self.dropped_clip_files.contains(file))
            .partition(|file| file.exists());
        guesses.notes.extend(
            gone.iter()
                .map(|file| format!("{} has gone, and its clips with it", file.display())),
        );
        let likely = self.likely_clip_files.iter().filter(|file| {
            let fits = |clips: Source| Library::of(&figure, &source).add_file(&clips).is_ok();
            source.clips.len() <= 1 && Source::read(file).is_ok_and(fits)
        });
        for file in self.clip_files.iter().chain(remembered).chain(likely) {
            if as_asset(file).is_some_and(|asset| asset == model || clip_files.contains(&asset)) {
                continue;
            }
            let clips = Source::read(file)?;
            let asset = files.take_in_clips(&clips, &folder.join(&name))?;
            if asset != model && !clip_files.contains(&asset) {
                clip_files.push(asset);
                sources.push(clips);
            }
        }
        let mut library = Library::of(&figure, &source);
        sources
            .iter()
            .try_for_each(|clips| library.add_file(clips))?;
        let plan = Plan::make(&figure, &source, &library, &mut guesses)?;
        // `hidden` is decided first, and matters least.
        guesses.list.rotate_left(1);
        guesses.require_known_keys()?;

        let unsaved = |error: &dyn std::fmt::Display| {
            ImportError::about(&self.prefab, format!("cannot be saved: {error}"))
        };
        let mut timeline = Timeline::of(&figure, &plan.clips);
        let bytes = clips_to_bytes(std::mem::take(&mut timeline.tracks))
            .map_err(|error| unsaved(&error))?;
        let tracks = clips_from_bytes(&bytes).map_err(|error| unsaved(&error))?;
        let clips_path = folder.join(format!("{name}.{CLIPS_EXTENSION}"));
        if std::fs::read(&clips_path).is_ok_and(|old| {
            earlier.model.as_os_str().is_empty() && !self.prefab.exists() && old != bytes
        }) {
            let cause = "this belongs to another character. Give the prefab another name, or delete this first";
            return Err(ImportError::about(&clips_path, cause));
        }
        let tracks = Resource::new_ok(files.id_of(&clips_path), ResourceKind::External, tracks);
        files.add(&clips_path, bytes);

        let mut prefab = self
            .open(engine, &earlier)?
            .unwrap_or_else(|| Prefab::new(&name));
        let joints = prefab.set_model(&source.model, &figure, &hidden);
        prefab.set_size(&plan);
        prefab.set_clips(&plan, &timeline, &tracks, &joints);
        let mut visitor = Visitor::new();
        prefab
            .scene
            .save("Scene", &mut visitor)
            .map_err(|error| unsaved(&error))?;
        as_asset(&self.prefab).map(|asset| files.id_of(&asset));
        files.add(&self.prefab, visitor.save_ascii_to_string());

        if !files.copies.is_empty() {
            let copies: Vec<_> = files
                .copies
                .iter()
                .map(|copy| copy.display().to_string())
                .collect();
            guesses
                .notes
                .push(format!("copied into the project: {}", copies.join(", ")));
        }
        let mut copies = [earlier.copies, files.copies.clone()].concat();
        copies.sort();
        copies.dedup();
        let corrections = guesses.corrections.into_iter();
        let recipe = Recipe {
            model,
            clip_files,
            copies,
            corrections: corrections
                .map(|(key, value)| (key, value.into()))
                .collect(),
            written: prefab.written,
        };
        files.add(
            &Recipe::path_for(&self.prefab),
            recipe.to_toml().map_err(|error| unsaved(&error))?,
        );
        files.write()?;
        Ok(ImportedCharacter {
            guesses: guesses.list,
            notes: guesses.notes,
        })
    }

    /// The character's name, and the folder for its assets.
    fn name_and_folder(&self) -> Result<(String, PathBuf), ImportError> {
        let refuse = |cause| Err(ImportError::about(&self.prefab, cause));
        if !has_extension(&self.prefab, "rgs") || self.prefab.is_dir() {
            return refuse("the prefab to write comes last, and its name ends in .rgs");
        }
        if !Path::new(DATA).is_dir() {
            return refuse("this is in no project. Put it in the `data` folder of one, or run this from a project's root");
        }
        if self
            .prefab
            .parent()
            .is_some_and(|folder| !Path::new(".").join(folder).is_dir())
        {
            return refuse("cannot be written: its folder does not exist. Make it first");
        }
        let folder = as_asset(&self.prefab).and_then(|asset| Some(asset.parent()?.to_owned()));
        let name = self
            .prefab
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        Ok((
            name.into(),
            folder.unwrap_or_else(|| Path::new(DATA).join("models")),
        ))
    }

    fn corrected(&self, earlier: &Recipe) -> Guesses {
        let mut corrections = earlier.corrections();
        corrections.extend(self.corrections.iter().cloned());
        corrections.retain(|_, value| !value.eq_ignore_ascii_case(AUTO));
        Guesses {
            corrections,
            fresh: self
                .corrections
                .iter()
                .map(|(key, _)| key.clone())
                .collect(),
            ..Default::default()
        }
    }

    /// The prefab of an earlier run. An empty file, as `mktemp` leaves one, is none.
    fn open(&self, engine: &Engine, earlier: &Recipe) -> Result<Option<Prefab>, ImportError> {
        if !self.prefab.metadata().is_ok_and(|old| old.len() > 0) {
            return Ok(None);
        }
        let refuse = |cause: &str| ImportError::about(&self.prefab, cause);
        let other = "this file is not an imported character, and would be replaced. Give another name, or delete it first";
        // Loading any scene would leave the engine's own files in the project.
        if !std::fs::read(&self.prefab).is_ok_and(|bytes| Prefab::may_be_in(&bytes)) {
            return Err(refuse(other));
        }
        let loaded = Loader::of(engine).load_with_losses(&self.prefab);
        let (scene, losses) = loaded.map_err(|error| ImportError(error.to_string()))?;
        let prefab = Prefab::of(scene, earlier.written.clone()).ok_or_else(|| refuse(other))?;
        if !losses.is_empty() {
            return Err(refuse("it has a script that this program does not know, which would be lost. Use Make character in your game's editor"));
        }
        Ok(Some(prefab))
    }
}

/// The model's figure, and the names of the meshes that are not shown.
fn body_of(source: &Source, guesses: &mut Guesses) -> Result<(Figure, Vec<String>), ImportError> {
    let refuse = |cause: &str| Err(ImportError::about(&source.path, cause));
    let mut figure = figure_of(&source.model);
    let data = source.model.data_ref();
    let graph = &data.get_scene().graph;
    if figure.joints.len() > MOST_NODES {
        return refuse(&format!(
            "a character may have {MOST_NODES} nodes at most. Export it by itself"
        ));
    }
    if figure.body.is_empty() {
        return refuse("it has no mesh. If it is a file of clips, give the model before it");
    }
    let meshes = figure
        .joints
        .iter()
        .filter(|joint| graph[joint.node].cast::<Mesh>().is_some());
    let meshes = meshes.map(|joint| joint.name.clone()).collect();
    let hidden = guesses.several(
        "hidden",
        meshes,
        (
            spare_props(&figure, graph),
            "a hand shows only the first thing in it",
        ),
    )?;
    figure.body = figure.find_body(graph, |name| hidden.iter().any(|hidden| hidden == name));
    if figure.body.is_empty() {
        return refuse("`hidden` leaves nothing of its body. Hide fewer meshes");
    }
    Ok((figure, hidden))
}

/// Asset packs put every weapon that a character may have into its hand at once.
fn spare_props(figure: &Figure, graph: &Graph) -> Vec<String> {
    let is_held = |joint: &&crate::animation::figure::Joint| {
        let holder = joint
            .parent
            .map_or("", |parent| &figure.joints[parent].name);
        graph[joint.node].cast::<Mesh>().is_some()
            && is_prop(&joint.name)
            && holder.to_lowercase().contains("hand")
    };
    let held: Vec<_> = figure.joints.iter().filter(is_held).collect();
    let spare = held.iter().enumerate().filter(|(index, joint)| {
        held[..*index]
            .iter()
            .any(|other| other.parent == joint.parent)
    });
    spare.map(|(_, joint)| joint.name.clone()).collect()
}
