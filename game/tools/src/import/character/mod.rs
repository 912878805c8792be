//! Makes a player's prefab of a model.

mod body;
mod bones;
mod clips;
mod cutting;
mod fitting;
#[cfg(feature = "editor")]
mod in_editor;
mod library;
mod machine;
mod moves;
mod plan;
mod posing;
mod prefab;
mod roles;
mod stance;
mod stand_ins;
mod timeline;
mod transfer;
mod twins;

use super::{
    error::{unsaved, ImportError},
    guesses::{Guess, Guesses, AUTO},
    home::{Home, Output},
    ids::{ids_in, with_steady_node_ids},
    kinds::has_extension,
    new_files::NewFiles,
    project::{as_asset, open_scene, take_turn, DATA},
    recipe::Recipe,
    record::{digest_of, name_of},
    source::Source,
};
use body::body_of;
use bones::{list_for_clips, Bones};
use fyrox::{
    asset::{untyped::ResourceKind, Resource},
    core::visitor::Visitor,
    engine::Engine,
    generic_animation::AnimationTracksDataResource,
    scene::Scene,
};
use library::Library;
use moves::choose_moves;
use plan::Plan;
use prefab::Prefab;
use std::{
    fs,
    path::{Path, PathBuf},
};
use surefoot::internal::{clips_from_bytes, clips_to_bytes};
use timeline::Timeline;
use transfer::{ClipRig, Transfer};

/// Makes a player's prefab of a glTF, VRM, FBX or OBJ model, or brings up to date one that it made before.
///
/// ```no_run
/// use surefoot::trial::Simulation;
/// use surefoot_tools::import::CharacterImport;
///
/// let made = CharacterImport::new("data/knight.fbx", "data/knight.rgs")
///     .with_clip_file("data/Running.fbx")
///     .with_correction("height", "1.7")
///     .run(Simulation::new().engine())?;
/// made.guesses.iter().for_each(|guess| println!("{guess}"));
/// # Ok::<(), surefoot_tools::import::ImportError>(())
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
    allowed_folders: Vec<PathBuf>,
}

/// What an import decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedCharacter {
    /// Each can be corrected.
    pub guesses: Vec<Guess>,
    /// What else the user should know, such as a texture that is missing.
    pub notes: Vec<String>,
    /// The `.clips` file that the prefab uses.
    pub clips_file: PathBuf,
    /// The model that the prefab uses: the one that was given, or its copy in the project.
    pub model_file: PathBuf,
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
            allowed_folders: Vec::new(),
        }
    }

    /// Adds the clips of another file: any humanoid's on a humanoid, or else those of the same
    /// skeleton. It is remembered for later runs.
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

    /// Lets the model and the files of clips name files in this folder, which are then copied into
    /// the project. One that names a file outside its own folder is otherwise refused.
    #[must_use]
    pub fn with_allowed_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.allowed_folders.push(folder.into());
        self
    }

    /// Writes the prefab and what it needs, or nothing. The working directory must be the project's
    /// root. `engine` must know the scripts that have been added to an earlier prefab.
    pub fn run(&self, engine: &Engine) -> Result<ImportedCharacter, ImportError> {
        let _turn = take_turn();
        let (made, _, files) = self.make(engine)?;
        files.write()?;
        Ok(made)
    }

    /// The prefab as [`Self::run`] would make it, with nothing written. Its model and its clips are
    /// only in memory, so it can be played but not saved.
    pub fn preview(&self, engine: &Engine) -> Result<Scene, ImportError> {
        Ok(self.make(engine)?.1)
    }

    fn make(&self, engine: &Engine) -> Result<(ImportedCharacter, Scene, NewFiles), ImportError> {
        let (name, folder) = self.name_and_folder()?;
        let mut recipe = Recipe::of(&self.prefab)?.unwrap_or_default();
        let mut guesses = Guesses::new(recipe.corrections(), &self.corrections);
        let source = self.read(&self.model)?;
        let output = self.output(&source);
        let mut files = new_files(Home::find(&folder, &output)?, &mut recipe);

        let model_file = files.take_in_model(&source)?;
        let file_name = model_file.file_name().unwrap_or_default();
        let id = files.id_of(&model_file);
        // A copy that moves to another folder is still the model that the prefab has.
        let former = files.home.former_copy(file_name, &output);
        let former = former.filter(|_| !output.ids.contains(&id));
        source.model.header().uuid = former.unwrap_or(id);
        let file = source.path.display();
        guesses.notes.extend(
            source
                .warning
                .iter()
                .map(|warning| format!("{file}: {warning}")),
        );
        let model = source.remembered_as(model_file.clone());
        if !is_same_source(&model, &recipe.model) && former.is_none() {
            recipe.clip_files.clear();
        }
        recipe.model = model;
        let (figure, hidden) = body_of(&source, &mut guesses)?;
        let bones = Bones::guess(&figure, &source, &mut guesses)?;
        let build = bones.build.as_ref();
        let rig_of = |file| ClipRig::of(file, &figure, build);
        let is_usable = |file: &Source| {
            let rig = ClipRig::of(file, &figure, build);
            rig.is_ok_and(|rig| Transfer::between(rig, &figure, build).is_ok())
        };
        let wanted = self.wanted_clip_files(&recipe, &source, is_usable, &mut guesses);
        let clip_files = self.take_in_clip_files(&wanted, &mut recipe, &mut files)?;
        let mut rigs: Vec<_> = clip_files.iter().map(rig_of).collect::<Result<_, _>>()?;
        list_for_clips(&mut rigs, build.is_some(), &mut guesses)?;
        let listed_last = guesses.list.len();
        let mut library = Library::of(&figure, build, &source);
        rigs.into_iter().try_for_each(|rig| library.add_file(rig))?;
        let plan = Plan::make(&figure, &source, &library, &mut guesses)?;
        let moves = choose_moves(&recipe, &mut guesses)?;
        // `hidden` and the bones are decided first, and are seldom wrong.
        guesses.list.rotate_left(listed_last);
        guesses.require_known_keys()?;

        let mut timeline = Timeline::of(&figure, &plan.clips);
        let tracks = add_tracks(&mut timeline, &mut files)?;
        let mut prefab = self
            .open(engine, &recipe)?
            .unwrap_or_else(|| Prefab::new(&name));
        let joints = prefab.set_model(&source.model, &figure, &hidden);
        prefab.set_bones(&joints, bones.corrected);
        prefab.set_size(&plan);
        prefab.set_moves(&moves, plan.crouch_height);
        let kept = prefab.set_clips(&plan, &timeline, &tracks, &joints, &self.recast(&recipe));
        prefab.set_states();

        let mut notes = guesses.notes;
        notes.extend(kept);
        notes.append(&mut files.notes);
        if !files.copies.is_empty() {
            let copies: Vec<_> = files.copies.iter().map(|copy| name_of(copy)).collect();
            notes.push(format!("copied into the project: {}", copies.join(", ")));
        }
        recipe.set_corrections(guesses.corrections);
        let mut text = self.text_of(&mut prefab, &output, &files.home)?;
        if let Some(former) = former {
            text = text.replace(&former.to_string(), &id.to_string());
        }
        files.add_scene(&self.prefab, text);
        recipe.written = prefab.written;
        let path = Recipe::path_for(&self.prefab);
        files.add(&path, recipe.to_toml().map_err(unsaved(&path))?);
        let made = ImportedCharacter {
            guesses: guesses.list,
            notes,
            clips_file: files.home.clips_path(),
            model_file,
        };
        Ok((made, prefab.scene, files))
    }

    fn read(&self, file: &Path) -> Result<Source, ImportError> {
        Source::read(file, &self.allowed_folders)
    }

    fn output(&self, model: &Source) -> Output<'_> {
        let mut sources = self.clip_files.iter();
        let old = Some(&self.prefab).filter(|prefab| prefab.is_file());
        let old = old.and_then(|old| fs::read_to_string(old).ok());
        Output {
            path: &self.prefab,
            ids: ids_in(&old.unwrap_or_default()),
            has_files_beside: as_asset(&self.prefab).is_some(),
            needs_copies: model.needs_copy() || sources.any(|source| as_asset(source).is_none()),
        }
    }

    /// The keys that this run sets to `auto`, or to another value than they had.
    fn recast(&self, earlier: &Recipe) -> Vec<&str> {
        let earlier = earlier.corrections();
        let changes = self.corrections.iter().filter(|(key, value)| {
            value.eq_ignore_ascii_case(AUTO) || earlier.get(key) != Some(value)
        });
        changes.map(|(key, _)| key.as_str()).collect()
    }

    /// Those that are given, remembered or likely.
    fn wanted_clip_files(
        &self,
        recipe: &Recipe,
        model: &Source,
        is_usable: impl Fn(&Source) -> bool,
        guesses: &mut Guesses,
    ) -> Vec<PathBuf> {
        let remembered = recipe
            .clip_files
            .iter()
            .filter(|file| !self.dropped_clip_files.contains(file));
        let (remembered, gone): (Vec<_>, Vec<_>) = remembered.partition(|file| file.exists());
        let note = |file: &PathBuf| format!("{} has gone, and its clips with it", file.display());
        guesses.notes.extend(gone.into_iter().map(note));
        let likely = self.likely_clip_files.iter().filter(|file| {
            model.clips.len() <= 1 && self.read(file).is_ok_and(|clips| is_usable(&clips))
        });
        self.clip_files
            .iter()
            .chain(remembered)
            .chain(likely)
            .cloned()
            .collect()
    }

    /// Reads each once, and lists it in the recipe.
    fn take_in_clip_files(
        &self,
        wanted: &[PathBuf],
        recipe: &mut Recipe,
        files: &mut NewFiles,
    ) -> Result<Vec<Source>, ImportError> {
        let (mut assets, mut sources) = (vec![recipe.model.clone()], Vec::new());
        for file in wanted {
            let is_known = |assets: &[PathBuf], asset: &Path| {
                assets.iter().any(|it| is_same_source(it, asset))
            };
            if as_asset(file).is_some_and(|asset| is_known(&assets, &asset)) {
                continue;
            }
            let source = self.read(file)?;
            let asset = files.take_in_clips(&source)?;
            if !is_known(&assets, &asset) {
                assets.push(asset);
                sources.push(source);
            }
        }
        recipe.clip_files = assets.split_off(1);
        Ok(sources)
    }

    fn text_of(
        &self,
        prefab: &mut Prefab,
        output: &Output,
        home: &Home,
    ) -> Result<String, ImportError> {
        let mut visitor = Visitor::new();
        let saved = prefab.scene.save("Scene", &mut visitor);
        saved.map_err(unsaved(&self.prefab))?;
        let (text, name) = (visitor.save_ascii_to_string(), name_of(&home.folder));
        let graph = &prefab.scene.graph;
        Ok(with_steady_node_ids(&text, graph, &name, &output.ids))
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

    /// The prefab of an earlier run. An empty file, as `mktemp` leaves one, is none.
    fn open(&self, engine: &Engine, earlier: &Recipe) -> Result<Option<Prefab>, ImportError> {
        if !self.prefab.metadata().is_ok_and(|old| old.len() > 0) {
            return Ok(None);
        }
        let refuse = |cause: &str| ImportError::about(&self.prefab, cause);
        let other = "this file is not an imported character, and would be replaced. Give another name, or delete it first";
        // Loading any scene would leave the engine's own files in the project.
        if !fs::read(&self.prefab).is_ok_and(|bytes| Prefab::may_be_in(&bytes)) {
            return Err(refuse(other));
        }
        let prefab = Prefab::of(open_scene(engine, &self.prefab)?, earlier.written.clone());
        prefab.map(Some).ok_or_else(|| refuse(other))
    }
}

/// A copy that has not been converted counts as the one that has.
fn is_same_source(one: &Path, other: &Path) -> bool {
    let is_converted =
        |from: &Path, to: &Path| !has_extension(from, "gltf") && from.with_extension("glb") == to;
    one == other || is_converted(other, one) || is_converted(one, other)
}

/// A character with no record has its copies listed in its recipe.
fn new_files(mut home: Home, recipe: &mut Recipe) -> NewFiles {
    let (clips, mut unrecorded) = (home.clips_path(), std::mem::take(&mut recipe.copies));
    match fs::read(&clips) {
        // No tool saves an edit to this file.
        Ok(bytes) if home.is_inherited => home.record.set(&clips, &digest_of(&bytes)),
        Ok(_) => unrecorded.push(clips),
        Err(_) => {}
    }
    NewFiles::new(home, &unrecorded)
}

/// Moves the timeline's tracks into their file, and returns that as the prefab is to refer to it.
fn add_tracks(
    timeline: &mut Timeline,
    files: &mut NewFiles,
) -> Result<AnimationTracksDataResource, ImportError> {
    let path = files.home.clips_path();
    let bytes = clips_to_bytes(std::mem::take(&mut timeline.tracks)).map_err(unsaved(&path))?;
    let tracks = clips_from_bytes(&bytes).map_err(unsaved(&path))?;
    files.add_own(&path, bytes, false)?;
    Ok(Resource::new_ok(
        files.id_of(&path),
        ResourceKind::External,
        tracks,
    ))
}
