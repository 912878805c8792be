//! Everything that opens a window: the game, one scene, or a trial to watch.

use super::{
    attempt::Attempt,
    game::{Game, Launch},
    output_kind::OutputKind,
    outputs,
    project::Project,
    report::{Failure, Status},
};
use fyrox::event_loop::EventLoop;
use std::{
    env,
    path::{self, Path, PathBuf},
    sync::Arc,
};
use surefoot::{
    trial::{Outputs, Start, Trial},
    StartPlace,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Play this scene in place of what the game starts with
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

pub fn run(arguments: Arguments, game: &Game) -> Result<Status, Failure> {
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
    if record.is_some() {
        game.register_moves();
    }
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
    game.enter_root()?;
    // The engine hands a plugin `--override-scene` as it was typed, and only if that is the one argument.
    let is_plain = outputs.record.is_none()
        && outputs.trace.is_none()
        && start_at.is_none()
        && scene.as_ref().is_none_or(|(found, as_given)| {
            found.is_err() || found.as_ref().ok() == as_given.canonicalize().as_ref().ok()
        });
    let start = scene.map(|(found, as_given)| Start::Scene {
        // One that is not there may be one of the game's own.
        path: found.map_or(as_given, from_here),
        start_at,
    });
    play(Launch { start, outputs }, is_plain, game)
}

pub fn watch(file: &Path, game: &Game) -> Result<Status, Failure> {
    let trial = Arc::new(Trial::load(file)?);
    let asset = trial.scene().or(trial.prefab());
    Project::of(file, asset, game).within(|| {
        // A trial of solids has no project, but the game may need its data.
        if asset.is_none_or(Path::is_absolute) {
            game.enter_root()?;
        }
        let (start, outputs) = (Some(Start::Replay(trial.clone())), Outputs::default());
        play(Launch { start, outputs }, false, game)
    })?
}

/// In a play that `is_plain`, the game's plugin loads the scene.
fn play(launch: Launch, is_plain: bool, game: &Game) -> Result<Status, Failure> {
    match game.open_window {
        Some(open) => open(launch)?,
        None => run_executor(launch, is_plain, game)?,
    }
    Ok(Status::Success)
}

fn run_executor(launch: Launch, is_plain: bool, game: &Game) -> Result<(), Failure> {
    let Launch { start, outputs } = launch;
    if let Some(Start::Scene { path, .. }) = &start {
        path.metadata().map_err(|error| {
            Failure::of_input(format!(
                "{}: the scene cannot be opened: {error}",
                path.display()
            ))
        })?;
    }
    let start = start.unwrap_or_else(|| Start::Scene {
        path: game.first_scene.clone(),
        start_at: None,
    });
    let event_loop = EventLoop::new();
    let no_display = event_loop.as_ref().err().map(|cause| {
        // The library's message starts with a place in its own source.
        let cause = String::from_iter(cause.to_string().rsplit(": ").take(1));
        Failure::of_system(format!(
            "no window could be opened, because there is no display: {cause}"
        ))
    });
    let executor = (game.executor)(event_loop.ok());
    // Before there is a window, so that a bad scene never leaves a black one.
    let attempt = (!is_plain).then(|| Attempt::load(&start, outputs, &executor));
    match (attempt.transpose()?, no_display) {
        (_, Some(failure)) => return Err(failure),
        (Some(attempt), None) => attempt.play(executor)?,
        (None, None) => executor.run(),
    }
    Ok(())
}

/// A recording names its scene from the project's root, so that it plays on another machine.
fn from_here(scene: PathBuf) -> PathBuf {
    let root = env::current_dir().and_then(|root| root.canonicalize());
    root.ok()
        .and_then(|root| Some(scene.strip_prefix(root).ok()?.to_owned()))
        .unwrap_or(scene)
}
