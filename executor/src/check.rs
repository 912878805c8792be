//! `executor check`: lints levels and searches them for a route, with no window.

use crate::trial::{in_project_of, keep_apart};
use fyrox::core::log::Log;
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    error::Error,
    io::IsTerminal,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};
use surefoot::{
    check::{Check, Progress, RouteResult, Verdict},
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

/// Exits 0 when all is clean and can be finished, 1 when not, and 2 on a file that cannot be used.
pub fn run(arguments: &Arguments) -> ExitCode {
    Log::set_log_info(false);
    // The lints say what the scripts would log.
    Log::enable_writing_to_stdout(false);
    if arguments.files.len() > 1 && arguments.route.is_some() {
        eprintln!("--route writes one file, so it takes one level");
        return ExitCode::from(2);
    }
    let status = arguments
        .files
        .iter()
        .map(|file| match check(file, arguments) {
            Ok(verdict) => {
                verdict
                    .to_string()
                    .lines()
                    .for_each(|line| println!("{}: {line}", file.display()));
                u8::from(!verdict.is_clean())
            }
            Err(error) => {
                eprintln!("{error}");
                2
            }
        });
    ExitCode::from(status.max().unwrap_or(0))
}

fn check(file: &Path, arguments: &Arguments) -> Result<Verdict, Box<dyn Error>> {
    if let Some(out) = &arguments.route {
        keep_apart(file, out)?;
    }
    let mut check = Check::default();
    check.time_limit = Duration::from_secs(arguments.time_limit);
    check.seed = arguments.seed;
    check.length = arguments.length as f32;
    let is_trial = file
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let verdict = showing_progress(check.progress(), || -> Result<_, Box<dyn Error>> {
        if is_trial {
            let trial = Trial::load(file)?;
            return Ok(in_project_of(file, trial.scene(), || {
                check.run_trial(&trial, &mut Simulation::new())
            })??);
        }
        let scene = from_project_root(file)?;
        Ok(in_project_of(file, Some(&scene), || {
            check.run(&scene, &mut Simulation::new())
        })??)
    })?;
    if let (Some(out), RouteResult::Found { trial, .. }) = (&arguments.route, &verdict.route) {
        trial.save(out)?;
    }
    Ok(verdict)
}

/// A scene's path from the folder that holds its `data` folder, if it is in one.
fn from_project_root(scene: &Path) -> std::io::Result<PathBuf> {
    let whole = std::path::absolute(scene)?;
    let root = whole
        .ancestors()
        .find(|folder| folder.ends_with("data"))
        .and_then(Path::parent);
    let inside = root
        .filter(|_| whole.exists())
        .and_then(|root| whole.strip_prefix(root).ok());
    Ok(inside.unwrap_or(scene).to_owned())
}

/// Shows a bar on a terminal, and a line now and then in a log.
fn showing_progress<T>(progress: Progress, work: impl FnOnce() -> T) -> T {
    let (finished, is_finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let is_terminal = std::io::stderr().is_terminal();
            let style =
                ProgressStyle::with_template("searching {wide_bar} {pos}% of the time limit")
                    .expect("a valid template");
            let bar = ProgressBar::new(100).with_style(style);
            let pause = Duration::from_millis(if is_terminal { 250 } else { 3000 });
            while is_finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.share() * 100.0) as u64);
                if !is_terminal {
                    eprintln!("searching: {}% of the time limit", bar.position());
                }
            }
            bar.finish_and_clear();
        });
        let _finished = finished;
        work()
    })
}
