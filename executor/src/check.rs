//! `executor check`: lints levels and searches them for a route, with no window.

use crate::{
    output_kind::OutputKind,
    outputs,
    project::{self, Project},
    report::{note, say, Failure, Status},
};
use fyrox::core::log::Log;
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};
use surefoot::{
    check::{Check, Progress, RouteResult, Stage},
    trial::{Simulation, Trial},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenes (.rgs), or trials (.toml) whose place is checked
    #[arg(required = true, value_name = "SCENE_OR_TRIAL")]
    files: Vec<PathBuf>,
    /// Write the route as a trial (one level only)
    #[arg(long, value_name = "OUT.toml")]
    route: Option<PathBuf>,
    /// Give up a search after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 25, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    time_limit: u64,
    /// The seed of a runner's track
    #[arg(long, value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,
    /// How much of a runner's track to play
    #[arg(long, value_name = "METRES", default_value_t = 1500, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    length: u32,
}

/// The status is that of the worst level.
pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    // The lints say what the scripts would log.
    Log::enable_writing_to_stdout(false);
    if arguments.files.len() > 1 && arguments.route.is_some() {
        return Err(Failure::of_input(
            "--route writes one file, so it takes one level",
        ));
    }
    let status_of = |file: &PathBuf| check(file, arguments).unwrap_or_else(Failure::report);
    Ok(arguments
        .files
        .iter()
        .map(status_of)
        .fold(Status::Success, Status::max))
}

fn check(file: &Path, arguments: &Arguments) -> Result<Status, Failure> {
    let is_trial = file
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let trial = is_trial.then(|| Trial::load(file)).transpose()?;
    let scene = project::from_root(file);
    let project = Project::of(
        file,
        trial
            .as_ref()
            .map_or(Some(&scene), |trial| trial.scene().or(trial.prefab())),
    );
    outputs::check(
        project.scene.as_deref().into_iter().chain([file]),
        [(OutputKind::Route, &arguments.route)],
    )?;

    let mut check = Check::default();
    check.time_limit = Duration::from_secs(arguments.time_limit);
    check.seed = arguments.seed;
    check.length = arguments.length as f32;
    let run = || match &trial {
        Some(trial) => check.run_trial(trial, &mut Simulation::new()),
        None => check.run(&scene, &mut Simulation::new()),
    };
    let verdict = project.within(|| showing_progress(check.progress(), run))??;
    for line in verdict.to_string().lines() {
        say(format!("{}: {line}", file.display()))?;
    }
    if let (Some(out), RouteResult::Found { trial, .. }) = (&arguments.route, &verdict.route) {
        trial.save(out)?;
    }
    Ok(Status::of_test(verdict.is_clean()))
}

/// Shows a bar on a terminal, and a line now and then in a log.
fn showing_progress<T>(progress: Progress, work: impl FnOnce() -> T) -> T {
    let (finished, is_finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let is_terminal = std::io::stderr().is_terminal();
            let style =
                |template| ProgressStyle::with_template(template).expect("a valid template");
            let bar = ProgressBar::new(100);
            let pause = Duration::from_millis(if is_terminal { 250 } else { 3000 });
            while is_finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let (stage, percent) = (progress.stage(), (progress.share() * 100.0) as u64);
                let status = status_line(stage, percent);
                if !is_terminal {
                    note(status);
                    continue;
                }
                bar.set_style(style(match stage {
                    Stage::Searching => "{msg} {wide_bar}",
                    _ => "{msg} {spinner}",
                }));
                bar.set_position(percent);
                bar.set_message(status);
            }
            bar.finish_and_clear();
        });
        let _finished = finished;
        work()
    })
}

fn status_line(stage: Stage, percent: u64) -> String {
    match stage {
        Stage::Searching => format!("searching: {percent}% of the time limit"),
        Stage::Replaying => "replaying a route in the engine".into(),
        _ => "loading the level".into(),
    }
}
