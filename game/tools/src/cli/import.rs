//! The `import` command: turns a model into something that can be played.

use super::{
    game::Game,
    project::{self, Project},
    report::{note, say, Failure, Status},
};
use crate::import::{CharacterImport, ImportError, LevelImport};
use fyrox::core::log::Log;
use std::{
    panic,
    path::{self, Path, PathBuf},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a player's prefab from a glTF, VRM, FBX or OBJ model, and list what was guessed
    #[command(override_usage = "import character [OPTIONS] MODEL [CLIP_FILES]... OUT.rgs")]
    Character(CharacterArguments),
    /// Make a scene from a level's glTF, FBX or OBJ model: solid, lit, and with a player
    Level(LevelArguments),
}

#[derive(clap::Args)]
pub struct LevelArguments {
    /// The level: a .glb, .gltf, .fbx or .obj file. One from outside the project is copied in
    model: PathBuf,
    /// The scene to write. One that has been edited since is kept, and gets the new model
    #[arg(value_name = "OUT.rgs")]
    scene: PathBuf,
    /// Correct a line of the list, as in units=centimetres, up=+Z or start=0,1,4, until it is set to auto
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
    /// The player's prefab, in the project's data folder, in place of the plain player
    #[arg(long, value_name = "PREFAB.rgs")]
    player: Option<PathBuf>,
    #[command(flatten)]
    allowed: Allowed,
}

#[derive(clap::Args)]
pub struct Allowed {
    /// Let a model name files in this folder, outside its own. They are copied into the project
    #[arg(long = "allow-folder", value_name = "FOLDER")]
    folders: Vec<PathBuf>,
}

impl Allowed {
    fn in_project(&self, project: &Project) -> Vec<PathBuf> {
        let folders = self.folders.iter();
        folders.map(|folder| from_root(project, folder)).collect()
    }
}

#[derive(clap::Args)]
pub struct CharacterArguments {
    /// The model, any further files of clips for it, and last the prefab to write (.rgs)
    #[arg(required = true, num_args = 2.., value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Correct a line of the list, as in height=1.7, run=Running_B or moves=Dasher,Swimmer, until it is set to auto
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    allowed: Allowed,
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text
        .split_once('=')
        .ok_or("give a key, = and a value, as in height=1.7")?;
    Ok((key.into(), value.into()))
}

pub fn run(command: &Command, game: &Game) -> Result<Status, Failure> {
    match command {
        Command::Character(arguments) => character(arguments, game),
        Command::Level(arguments) => level(arguments, game),
    }
}

fn project_of(model: &Path, output: &Path) -> Project {
    let by_model = || project::root_above(model).filter(|_| !Path::new("data").is_dir());
    Project::at(project::root_above(output).or_else(by_model))
}

/// A file's path as it is from the project's root.
fn from_root(project: &Project, file: &Path) -> PathBuf {
    let moved = project.is_elsewhere().then(|| path::absolute(file).ok());
    moved.flatten().unwrap_or_else(|| file.to_owned())
}

/// An import says in its own words what the engine would log, or panic on.
fn quietly<T>(
    project: &Project,
    model: &Path,
    import: impl FnOnce() -> Result<T, ImportError> + panic::UnwindSafe,
) -> Result<T, Failure> {
    Log::enable_writing_to_stdout(false);
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let made = project.within(|| panic::catch_unwind(import));
    panic::set_hook(hook);
    let made = made?.map_err(|_| {
        Failure::of_input(format!(
            "{}: the engine cannot make sense of it. Export it again",
            model.display()
        ))
    })?;
    made.map_err(Failure::of_input)
}

fn level(arguments: &LevelArguments, game: &Game) -> Result<Status, Failure> {
    let project = project_of(&arguments.model, &arguments.scene);
    let [model, scene] = [&arguments.model, &arguments.scene].map(|file| from_root(&project, file));
    let player = arguments
        .player
        .as_ref()
        .map(|file| from_root(&project, file));
    let mut import = LevelImport::new(&model, scene);
    for folder in arguments.allowed.in_project(&project) {
        import = import.with_allowed_folder(folder);
    }
    for (key, value) in &arguments.set {
        import = import.with_correction(key, value);
    }
    let made = quietly(&project, &model, || {
        // Only from the project's root is a prefab known to be among its assets.
        let import = player.into_iter().fold(import, LevelImport::with_player);
        import.run(game.simulation().engine())
    })?;
    made.guesses.iter().try_for_each(say)?;
    made.lines.iter().try_for_each(say)?;
    if !made.guesses.is_empty() {
        say("To correct a line of the list, run this again with --set KEY=VALUE.")?;
    }
    Ok(Status::Success)
}

fn character(
    CharacterArguments {
        files,
        set,
        allowed,
    }: &CharacterArguments,
    game: &Game,
) -> Result<Status, Failure> {
    let [model, clip_files @ .., prefab] = &files[..] else {
        return Err(Failure::of_input("give a model, and the prefab to write"));
    };
    let project = project_of(model, prefab);
    let from_root = |file| from_root(&project, file);
    let mut import = CharacterImport::new(from_root(model), from_root(prefab));
    for file in clip_files {
        import = import.with_clip_file(from_root(file));
    }
    for folder in allowed.in_project(&project) {
        import = import.with_allowed_folder(folder);
    }
    for (key, value) in set {
        import = import.with_correction(key, value);
    }
    let made = quietly(&project, model, || import.run(game.simulation().engine()))?;
    made.guesses.iter().try_for_each(say)?;
    made.notes
        .iter()
        .for_each(|text| note(format!("note: {text}")));
    say(format!(
        "wrote {}. To correct a line, run this again with --set KEY=VALUE",
        prefab.display()
    ))?;
    Ok(Status::Success)
}
