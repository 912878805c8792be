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
    /// Map the whole level, for traps, for what cannot be reached and for ways into closed places
    #[arg(long)]
    explore: bool,
    /// Write the findings as JSON (one level only). With --explore, a picture and a trial of each go beside it
    #[arg(long, value_name = "OUT.json")]
    report: Option<PathBuf>,
    /// Give up a search, or exploring, after this long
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
    if arguments.files.len() > 1 && arguments.report.is_some() {
        return Err(Failure::of_input(
            "--report writes one file, so it takes one level",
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
    let inputs = || project.scene.as_deref().into_iter().chain([file]);
    let picture = arguments
        .report
        .as_deref()
        .filter(|_| arguments.explore)
        .and_then(|report| beside(report, "png"));
    let known_outputs = [
        (OutputKind::Route, &arguments.route),
        (OutputKind::Report, &arguments.report),
        (OutputKind::Picture, &picture),
    ];
    outputs::check(inputs(), known_outputs)?;

    let mut check = Check::default();
    check.time_limit = Duration::from_secs(arguments.time_limit);
    check.explores = arguments.explore;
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
    if arguments.explore && verdict.exploration.is_none() {
        say(format!(
            "{}: not explored: that takes a PlayerMovement or a Player2D that starts over ground",
            file.display()
        ))?;
    }
    let discoveries = verdict
        .exploration
        .iter()
        .flat_map(|exploration| &exploration.discoveries);
    let visits: Vec<_> = (1..)
        .zip(discoveries.clone())
        .map(|(number, found)| {
            beside(
                arguments
                    .report
                    .as_deref()
                    .filter(|_| found.trial.is_some())?,
                &format!("{number}-{}.toml", found.kind),
            )
        })
        .collect();
    outputs::check(
        inputs(),
        known_outputs
            .into_iter()
            .chain(visits.iter().map(|visit| (OutputKind::Visit, visit))),
    )?;
    for (trial, out) in discoveries
        .zip(&visits)
        .filter_map(|(found, out)| found.trial.as_ref().zip(out.as_ref()))
    {
        trial.save(out)?;
    }
    if let Some((exploration, out)) = verdict.exploration.as_ref().zip(picture.as_ref()) {
        write(out, exploration.to_png())?;
    }
    match &arguments.report {
        Some(out) => write(out, verdict.to_json(|index| visits[index].as_ref()))?,
        None if !visits.is_empty() => {
            note("Add --report OUT.json for a picture, and a trial to watch of each finding.")
        }
        None => {}
    }
    if let (Some(out), RouteResult::Found { trial, .. }) = (&arguments.route, &verdict.route) {
        trial.save(out)?;
    }
    Ok(Status::of_test(verdict.is_clean()))
}

/// The report's name with another ending. A pipe or a device has nothing beside it.
fn beside(report: &Path, ending: &str) -> Option<PathBuf> {
    (report.is_file() || !report.exists()).then(|| report.with_extension(ending))
}

fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    surefoot_files::write_whole(file, contents).map_err(|error| {
        Failure::of_input(format!(
            "{}: cannot be written: {}",
            file.display(),
            error.kind()
        ))
    })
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
                let status = status_line(stage, percent, progress.places());
                if !is_terminal {
                    note(status);
                    continue;
                }
                bar.set_style(style(match stage {
                    Stage::Searching | Stage::Exploring => "{msg} {wide_bar}",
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

fn status_line(stage: Stage, percent: u64, places: usize) -> String {
    match stage {
        Stage::Searching => format!("searching: {percent}% of the time limit"),
        Stage::Exploring => format!("exploring: {places} places, {percent}% of the time limit"),
        Stage::Replaying => "replaying a route in the engine".into(),
        _ => "loading the level".into(),
    }
}
