//! Everything that opens a window: the game, one scene, or a trial to watch.

use crate::{data, trial::in_project_of, Failure};
use fyrox::core::algebra::Vector3;
use std::{
    env,
    path::{self, Path, PathBuf},
    sync::Arc,
};
use surefoot::{
    app::{self, Outputs, PlayError, Settings, Start},
    trial::Trial,
};

/// How far from the origin a start may be, in metres.
const FURTHEST_START: f32 = 1e6;

#[derive(clap::Args)]
pub struct Arguments {
    /// Play this scene in place of the title menu
    #[arg(long, short, value_name = "SCENE.rgs")]
    override_scene: Option<PathBuf>,
    /// Start with the player's feet here
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    #[arg(requires = "override_scene", conflicts_with = "record")]
    start_at: Option<Vector3<f32>>,
    /// Save the latest attempt at a level as a trial
    #[arg(long, value_name = "OUT.toml")]
    record: Option<PathBuf>,
    /// Write the player's state after each tick of that attempt, as JSON lines
    #[arg(long, value_name = "OUT.jsonl")]
    trace: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let settings = user_settings()?;
    // Paths are from where the user is, and the game is about to leave there.
    let mut outputs = Outputs::default();
    outputs.record = arguments.record.as_deref().map(writable).transpose()?;
    outputs.trace = arguments.trace.as_deref().map(writable).transpose()?;
    let scene = arguments
        .override_scene
        .map(|path| (path.canonicalize(), path));
    data::enter_root().map_err(Failure::of_system)?;
    let start = match scene {
        None => Start::Menu,
        Some((found, as_given)) => Start::Scene {
            // One that is not there may be one of the game's own.
            path: found.map_or(as_given, from_root),
            start_at: arguments.start_at,
        },
    };
    play(start, settings, outputs)
}

pub fn watch(files: &[PathBuf]) -> Result<(), Failure> {
    let [file] = files else {
        return Err(Failure::of_input("--watch shows one trial"));
    };
    let settings = user_settings()?;
    let trial = Arc::new(Trial::load(file).map_err(Failure::of_input)?);
    let watch = || {
        // A trial of solids has no project, but the menus need their pictures.
        if trial.scene().is_none_or(Path::is_absolute) {
            data::enter_root().map_err(Failure::of_system)?;
        }
        play(Start::Replay(trial.clone()), settings, Outputs::default())
    };
    in_project_of(file, trial.scene(), watch).map_err(Failure::of_system)?
}

pub fn user_settings() -> Result<Settings, Failure> {
    let settings = Settings::user_path().map(|path| Settings::read_or_create(&path));
    Ok(settings
        .transpose()
        .map_err(Failure::of_input)?
        .unwrap_or_default())
}

fn play(start: Start, settings: Settings, outputs: Outputs) -> Result<(), Failure> {
    app::play(start, settings, outputs).map_err(|error| match error {
        PlayError::File(_) => Failure::of_input(error),
        _ => Failure::of_system(error),
    })
}

/// A recording names its scene from the project's root, so that it plays on another machine.
fn from_root(scene: PathBuf) -> PathBuf {
    let root = env::current_dir().and_then(|root| root.canonicalize());
    root.ok()
        .and_then(|root| Some(scene.strip_prefix(root).ok()?.to_owned()))
        .unwrap_or(scene)
}

/// Finds out now, and not after the play that was to be recorded.
fn writable(file: &Path) -> Result<PathBuf, Failure> {
    let refuse = |cause: String| Failure::of_input(format!("{}: {cause}", file.display()));
    let absolute = path::absolute(file).map_err(|error| refuse(error.to_string()))?;
    let Some(folder) = absolute.parent().filter(|_| !absolute.is_dir()) else {
        return Err(refuse("this is a folder. Give a file's name".into()));
    };
    tempfile::tempfile_in(folder)
        .map_err(|error| refuse(format!("its folder cannot be written to: {}", error.kind())))?;
    Ok(absolute)
}

fn point(text: &str) -> Result<Vector3<f32>, String> {
    let numbers: Result<Vec<f32>, _> = text
        .split(',')
        .map(|number| number.trim().parse())
        .collect();
    match numbers.as_deref() {
        Ok(&[x, y, z])
            if [x, y, z]
                .iter()
                .all(|number| number.abs() <= FURTHEST_START) =>
        {
            Ok(Vector3::new(x, y, z))
        }
        _ => Err(format!(
            "give three numbers, each within {FURTHEST_START} of zero, as in 4,1.5,-20"
        )),
    }
}
