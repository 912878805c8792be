//! Everything that opens a window: the game, one scene, or a trial to watch.

use crate::{
    data,
    output_kind::OutputKind,
    outputs,
    project::Project,
    report::{Failure, Status},
};
use std::{
    env,
    path::{self, Path, PathBuf},
    sync::Arc,
};
use surefoot::{trial::Trial, StartPlace};
use surefoot_demo::{FileError, Outputs, PlayError, Settings, Start};

#[derive(clap::Args)]
pub struct Arguments {
    /// Play this scene in place of the title menu
    #[arg(long, short, value_name = "SCENE.rgs")]
    override_scene: Option<PathBuf>,
    /// Start with the player's feet here
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    #[arg(requires = "override_scene", conflicts_with = "record")]
    start_at: Option<StartPlace>,
    /// Save the latest attempt at a level as a trial
    #[arg(long, value_name = "OUT.toml")]
    record: Option<PathBuf>,
    /// Write the player's state after each tick of that attempt, as JSON lines
    #[arg(long, value_name = "OUT.jsonl")]
    trace: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Status, Failure> {
    let Arguments {
        override_scene,
        start_at,
        record,
        trace,
    } = arguments;
    let variable = StartPlace::VARIABLE;
    if record.is_some() && env::var_os(variable).is_some() {
        return Err(Failure::of_input(format!(
            "a recording always replays from the scene's own start. Unset {variable}, or leave out --record"
        )));
    }
    let settings = user_settings(Settings::read_for_play)?;
    outputs::check(
        override_scene.as_deref(),
        [
            (OutputKind::Recording, &record),
            (OutputKind::Trace, &trace),
        ],
    )?;
    // Paths are from where the user is, and the game is about to leave there.
    let absolute = |file: Option<PathBuf>| {
        file.map(path::absolute)
            .transpose()
            .map_err(Failure::of_input)
    };
    let outputs = Outputs {
        record: absolute(record)?,
        trace: absolute(trace)?,
    };
    let scene = override_scene.map(|path| (path.canonicalize(), path));
    data::enter_root().map_err(Failure::of_system)?;
    let start = match scene {
        None => Start::Menu,
        Some((found, as_given)) => Start::Scene {
            // One that is not there may be one of the game's own.
            path: found.map_or(as_given, from_here),
            start_at,
        },
    };
    play(start, settings, outputs)
}

pub fn watch(file: &Path) -> Result<Status, Failure> {
    let settings = user_settings(Settings::read_for_play)?;
    let trial = Arc::new(Trial::load(file)?);
    let asset = trial.scene().or(trial.prefab());
    Project::of(file, asset).within(|| {
        // A trial of solids has no project, but the menus need their pictures.
        if asset.is_none_or(Path::is_absolute) {
            data::enter_root().map_err(Failure::of_system)?;
        }
        play(Start::Replay(trial.clone()), settings, Outputs::default())
    })?
}

pub fn user_settings(read: fn(&Path) -> Result<Settings, FileError>) -> Result<Settings, Failure> {
    let settings = Settings::user_path().map(|path| read(&path));
    Ok(settings
        .transpose()
        .map_err(Failure::of_input)?
        .unwrap_or_default())
}

fn play(start: Start, settings: Settings, outputs: Outputs) -> Result<Status, Failure> {
    match surefoot_demo::play(start, settings, outputs) {
        Ok(()) => Ok(Status::Success),

        Err(error @ PlayError::NoDisplay(_)) => Err(Failure::of_system(error)),
        Err(error) => Err(Failure::of_input(error)),
    }
}

/// A recording names its scene from the project's root, so that it plays on another machine.
fn from_here(scene: PathBuf) -> PathBuf {
    let root = env::current_dir().and_then(|root| root.canonicalize());
    root.ok()
        .and_then(|root| Some(scene.strip_prefix(root).ok()?.to_owned()))
        .unwrap_or(scene)
}
