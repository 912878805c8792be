//! Makes a scene of a level's model: solid, lit, and with a player who stands in it.

#[cfg(feature = "editor")]
mod in_editor;
mod layout;

use super::{
    error::{unsaved, ImportError},
    guesses::{Guess, Guesses, AUTO, CORRECTED},
    home::{Home, Output},
    ids::{id_of, ids_in, with_steady_node_ids},
    kinds::{has_extension, is_model},
    new_files::NewFiles,
    project::{as_asset, open_scene, take_turn, DATA},
    recipe::Recipe,
    record::name_of,
    source::Source,
};
use fyrox::{
    asset::untyped::ResourceKind,
    engine::Engine,
    graph::NodeMapping,
    resource::model::{Model, ModelResource},
};
use layout::Layout;
use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};
use surefoot::{internal::Stamp, trial::Simulation};

const STAMP: Stamp = Stamp::IMPORTED_LEVEL;
/// The key of the line that has the player's prefab.
const PLAYER: &str = "player";

const WOULD_BE_LOST: &str = "this file is not an unedited import, and would be lost. \
                             Give another name, or delete it first";
const IS_EDITED: &str = "it has been edited, so a correction cannot be made without losing that. \
                         Scale or turn its model, or move its player, in the editor; or delete it first";

/// Writes a scene that has a level with [`SolidLevel`](surefoot::SolidLevel) on it, a sun and a
/// player, or writes nothing. Returns what the user should know, a line at a time.
///
/// It is [`LevelImport`] with no options.
pub fn import_level(
    model: impl AsRef<Path>,
    scene: impl AsRef<Path>,
) -> Result<Vec<String>, ImportError> {
    let import = LevelImport::new(model.as_ref(), scene.as_ref());
    Ok(import.run(Simulation::new().engine())?.lines)
}

/// Makes a scene of a glTF, FBX or OBJ level. A scene of this model that has been edited is kept,
/// and only gets the new model.
///
/// ```no_run
/// use surefoot::trial::Simulation;
/// use surefoot_tools::import::LevelImport;
///
/// let made = LevelImport::new("art/castle.fbx", "data/castle.rgs")
///     .with_correction("units", "centimetres")
///     .with_player("data/knight.rgs")
///     .run(Simulation::new().engine())?;
/// made.lines.iter().for_each(|line| println!("{line}"));
/// # Ok::<(), surefoot_tools::import::ImportError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelImport {
    model: PathBuf,
    scene: PathBuf,
    corrections: Vec<(String, String)>,
    allowed_folders: Vec<PathBuf>,
}

/// What an import of a level decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedLevel {
    /// Each can be corrected. A scene that was kept has none.
    pub guesses: Vec<Guess>,
    /// What else the user should know, such as the level's size.
    pub lines: Vec<String>,
    /// The model that the scene uses: the one that was given, or its copy in the project.
    pub model_file: PathBuf,
}

impl LevelImport {
    /// The model may be anywhere. One outside the project's `data` folder is copied in.
    pub fn new(model: impl Into<PathBuf>, scene: impl Into<PathBuf>) -> Self {
        Self {
            model: model.into(),
            scene: scene.into(),
            corrections: Vec::new(),
            allowed_folders: Vec::new(),
        }
    }

    /// Sets what a [`Guess`] of this key would have. It is remembered, until it is set to `auto`.
    #[must_use]
    pub fn with_correction(mut self, key: &str, value: &str) -> Self {
        self.corrections
            .push((key.trim().to_lowercase(), value.trim().into()));
        self
    }

    /// Uses a prefab in the project's `data` folder in place of the plain player.
    #[must_use]
    pub fn with_player(self, prefab: impl AsRef<Path>) -> Self {
        let asset = as_asset(prefab.as_ref());
        self.with_correction(
            PLAYER,
            &name_of(asset.as_deref().unwrap_or(prefab.as_ref())),
        )
    }

    /// Lets the model name files in this folder, which are then copied into the project. One that
    /// names a file outside its own folder is otherwise refused.
    #[must_use]
    pub fn with_allowed_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.allowed_folders.push(folder.into());
        self
    }

    /// Writes the scene and what it needs, or nothing. The working directory must be the project's
    /// root. `engine` must know the scripts of the player's prefab.
    pub fn run(&self, engine: &Engine) -> Result<ImportedLevel, ImportError> {
        self.run_with(engine, &mut Guesses::default())
    }

    fn run_with(
        &self,
        engine: &Engine,
        guesses: &mut Guesses,
    ) -> Result<ImportedLevel, ImportError> {
        let (path, _turn) = (&*self.scene, take_turn());
        let old = text_so_far(path).map_err(|cause| ImportError::about(path, cause))?;
        let source = Source::read(&self.model, &self.allowed_folders)?;
        let output = Output {
            path,
            ids: ids_in(&old),
            has_files_beside: false,
            needs_copies: source.needs_copy(),
        };
        let home = Home::find(&Path::new(DATA).join("models"), &output)?;
        let former = (home.former_copy(&source.copy_name(), &output))
            .or_else(|| home.unconverted(&source.path, &output));
        let unrecorded = unrecorded_copies(&home, &output);
        let mut files = NewFiles::new(home, &unrecorded);
        let asset = files.take_in_model(&source)?;
        let id = files.id_of(&asset);
        source.model.header().uuid = id;
        let is_kept = !old.is_empty() && !STAMP.is_unbroken(&old);
        if is_kept && !output.ids.contains(&id) && former.is_none() {
            return Err(ImportError::about(path, WOULD_BE_LOST));
        }

        let recipe = Recipe::of(path)?;
        *guesses = Guesses::new(
            recipe.iter().flat_map(Recipe::corrections),
            &self.corrections,
        );
        if is_kept
            && guesses.corrections != recipe.as_ref().map(Recipe::corrections).unwrap_or_default()
        {
            return Err(ImportError::about(path, IS_EDITED));
        }
        let player = player_of(engine, &mut files, guesses)?;
        let mut layout = Layout::of(&source, player.as_ref(), guesses)?;
        guesses.list.rotate_left(1);
        guesses.require_known_keys()?;
        let mut lines = vec![layout.contents];
        if !is_kept {
            let text = STAMP.text_of(&mut layout.scene).map_err(unsaved(path))?;
            let name = name_of(&files.home.folder);
            let text = with_steady_node_ids(&text, &layout.scene.graph, &name, &Default::default());
            files.add_scene(path, STAMP.sealed(&text));
            lines.append(&mut layout.lines);
            self.remember(
                recipe,
                source.remembered_as(asset.clone()),
                guesses,
                &mut files,
            )?;
        } else {
            guesses.list.clear();
            if let Some(former) = former.filter(|_| !output.ids.contains(&id)) {
                files.add_scene(path, old.replace(&former.to_string(), &id.to_string()));
            }
        }
        lines.extend(remarks(&source, &files, guesses));
        lines.push(match is_kept {
            true => format!(
                "Kept {}, which has been edited. It uses the model as it is now.",
                path.display()
            ),
            false => format!("Wrote {}.", path.display()),
        });
        files.write()?;
        Ok(ImportedLevel {
            guesses: guesses.list.clone(),
            lines,
            model_file: asset,
        })
    }

    /// A level has no recipe until it has a correction.
    fn remember(
        &self,
        earlier: Option<Recipe>,
        model: PathBuf,
        guesses: &Guesses,
        files: &mut NewFiles,
    ) -> Result<(), ImportError> {
        if earlier.is_some() || !guesses.corrections.is_empty() {
            let (mut recipe, path) = (earlier.unwrap_or_default(), Recipe::path_for(&self.scene));
            recipe.model = model;
            recipe.set_corrections(guesses.corrections.clone());
            files.add(&path, recipe.to_toml().map_err(unsaved(&path))?);
        }
        Ok(())
    }
}

fn remarks(source: &Source, files: &NewFiles, guesses: &Guesses) -> Vec<String> {
    let warning = source.warning.iter().map(|it| format!("Warning: {it}."));
    let copies = files
        .copies
        .iter()
        .map(|it| format!("Copied in {}.", it.display()));
    let notes = guesses
        .notes
        .iter()
        .chain(&files.notes)
        .map(|it| format!("Note: {it}."));
    warning.chain(copies).chain(notes).collect()
}

/// The prefab that was chosen, if one was.
fn player_of(
    engine: &Engine,
    files: &mut NewFiles,
    guesses: &mut Guesses,
) -> Result<Option<ModelResource>, ImportError> {
    let prefab = guesses.correction(PLAYER, |text| {
        let asset = as_asset(Path::new(text)).filter(|it| it.is_file() && has_extension(it, "rgs"));
        asset.ok_or(format!("the path of a prefab in `{DATA}`"))
    })?;
    let Some(prefab) = prefab else {
        guesses.show(PLAYER, AUTO, "the plain one, who climbs and swims");
        return Ok(None);
    };
    guesses.show(PLAYER, name_of(&prefab), CORRECTED);
    let model = Model::new(NodeMapping::UseHandles, open_scene(engine, &prefab)?);
    Ok(Some(ModelResource::new_ok(
        files.id_of(&prefab),
        ResourceKind::External,
        model,
    )))
}

/// Of a level that has no record: the copy of its model, and the files that this uses.
fn unrecorded_copies(home: &Home, output: &Output) -> Vec<PathBuf> {
    let files = fs::read_dir(&home.folder).into_iter().flatten().flatten();
    let mut copies: Vec<_> = files.map(|file| file.path()).collect();
    copies.retain(|file| {
        home.is_inherited
            && is_model(file)
            && id_of(file).is_some_and(|id| output.ids.contains(&id))
    });
    let models: Vec<_> = copies
        .iter()
        .flat_map(|copy| Source::read(copy, &[]))
        .collect();
    let parts = models.iter().flat_map(|model| model.parts.values());
    copies.extend(parts.filter_map(|part| as_asset(&part.file)));
    copies.retain(|copy| copy.starts_with(&home.folder));
    copies
}

/// It is empty for a new scene.
fn text_so_far(scene: &Path) -> Result<String, String> {
    if !has_extension(scene, "rgs") || scene.exists() && !scene.is_file() {
        return Err("the scene to write comes last, and its name ends in .rgs".into());
    }
    if scene
        .parent()
        .is_some_and(|folder| !Path::new(".").join(folder).is_dir())
    {
        return Err("cannot be written: its folder does not exist. Make it first".into());
    }
    match fs::read(scene) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(format!(
            "cannot be read: {}. Give another name",
            error.kind()
        )),
    }
}
