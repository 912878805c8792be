//! The `check` command: lints levels and searches them for a route, with no window.

use super::{
    game::Game,
    junit::{judge_each, Judgement},
    output_kind::OutputKind,
    outputs::{self, write},
    progress::showing_progress,
    project::{self, Project},
    report::{note, say, Failure, Status},
};
use crate::check::{Check, RouteResult, Verdict};
use fyrox::core::log::Log;
use std::{
    path::{Path, PathBuf},
    time::Duration,
};
use surefoot::trial::{Trial, TrialError};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenes (.rgs), or trials (.toml) whose place is checked. With none, every scene in data/ but for imported characters and those in a prefabs folder
    #[arg(value_name = "SCENE_OR_TRIAL")]
    files: Vec<PathBuf>,
    /// Write the route as a trial (one level only)
    #[arg(long, value_name = "OUT.toml")]
    route: Option<PathBuf>,
    /// Map the whole level, for traps, for what cannot be reached and for ways into closed places
    #[arg(long)]
    explore: bool,
    /// Follow the exits from each scene that is given, and explore all that they lead to as one game
    #[arg(long, requires = "files")]
    game: bool,
    /// Write the findings as JSON (one level only). With --explore, pictures and a trial of each go beside it
    #[arg(long, value_name = "OUT.json")]
    report: Option<PathBuf>,
    /// Write the results as JUnit XML, for CI
    #[arg(long, value_name = "OUT.xml")]
    junit: Option<PathBuf>,
    /// Give up a search, or exploring, after as much work as two cores do in about this long
    #[arg(long, value_name = "SECONDS", default_value_t = 25, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    time_limit: u64,
    /// The seed of a runner's track, and of any script that asks for one
    #[arg(long, value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,
    /// How much of a runner's track to play
    #[arg(long, value_name = "METRES", default_value_t = 1500, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    length: u32,
    /// The game's ticks a second: 60 for a scene and its own for a trial, unless given
    #[arg(long, value_name = "RATE", value_parser = clap::value_parser!(u32).range(10..=10_000))]
    tick_rate: Option<u32>,
}

/// The status is that of the worst level.
pub fn run(arguments: &Arguments, game: &Game) -> Result<Status, Failure> {
    // The lints say what the scripts would log.
    Log::enable_writing_to_stdout(false);
    let files = match &arguments.files[..] {
        [] => project::levels()?,
        given => given.to_vec(),
    };
    for (option, out) in [
        ("--route", &arguments.route),
        ("--report", &arguments.report),
    ] {
        if files.len() > 1 && out.is_some() {
            return Err(Failure::of_input(format!(
                "{option} writes one file, so it takes one level"
            )));
        }
    }
    game.register_moves();
    let statuses = judge_each("check", &files, &arguments.junit, |file| {
        check(file, arguments, game)
    })?;
    Ok(statuses.into_iter().fold(Status::Success, Status::max))
}

fn check(file: &Path, arguments: &Arguments, game: &Game) -> Result<Judgement, Failure> {
    let is_trial = project::has_extension(file, "toml");
    if is_trial && arguments.game {
        return Err(Failure::of_input(format!(
            "{}: --game takes a game's first scene, an .rgs file",
            file.display()
        )));
    }
    let tick_rate = arguments.tick_rate.map(f64::from);
    let trial = is_trial.then(|| load_trial(file, tick_rate)).transpose()?;
    let scene = project::from_root(file);
    let project = Project::of(
        file,
        trial
            .as_ref()
            .map_or(Some(&scene), |trial| trial.scene().or(trial.prefab())),
        game,
    );
    let inputs: Vec<_> = project.scene.as_deref().into_iter().chain([file]).collect();
    check_outputs(arguments, &inputs, &[])?;

    let mut check = Check::default();
    check.time_limit = Duration::from_secs(arguments.time_limit);
    check.explores = arguments.explore || arguments.game;
    check.seed = arguments.seed;
    check.length = arguments.length as f32;
    let run = || {
        let mut simulation = game.simulation();
        simulation.set_tick_rate(tick_rate.unwrap_or(simulation.tick_rate()));
        match &trial {
            Some(trial) => check.run_trial(trial, &mut simulation),
            None if arguments.game => check.run_game(&scene, &mut simulation),
            None => check.run(&scene, &mut simulation),
        }
    };
    let verdict = project.within(|| showing_progress(check.progress(), run))??;
    let text = verdict.to_string();
    for line in text.lines() {
        say(format!("{}: {line}", file.display()))?;
    }
    write_outputs(&verdict, arguments, &inputs)?;
    Ok(Judgement {
        status: Status::of_test(verdict.is_clean()),
        text,
    })
}

fn picture_of(arguments: &Arguments) -> Option<PathBuf> {
    let report = arguments
        .report
        .as_deref()
        .filter(|_| arguments.explore || arguments.game)?;
    beside(report, "png")
}

/// `more` are the files of what exploring has found.
fn check_outputs(
    arguments: &Arguments,
    inputs: &[&Path],
    more: &[(OutputKind, &Option<PathBuf>)],
) -> Result<(), Failure> {
    let known = [
        (OutputKind::Route, &arguments.route),
        (OutputKind::Report, &arguments.report),
        (OutputKind::JUnit, &arguments.junit),
        (OutputKind::Picture, &picture_of(arguments)),
    ];
    outputs::check(
        inputs.iter().copied(),
        known.into_iter().chain(more.iter().copied()),
    )
}

/// The graph of what needs what, and the map of each scene after the first.
fn more_pictures(
    verdict: &Verdict,
    arguments: &Arguments,
) -> Vec<(OutputKind, Option<PathBuf>, Vec<u8>)> {
    let Some((exploration, report)) = verdict
        .exploration
        .as_ref()
        .zip(arguments.report.as_deref())
    else {
        return Vec::new();
    };
    let graph = (exploration.to_svg())
        .map(|svg| (OutputKind::Graph, beside(report, "svg"), svg.into_bytes()));
    let scenes = (2..)
        .zip(&exploration.other_scenes)
        .zip(exploration.other_pngs());
    let maps = scenes.map(|((number, scene), png)| {
        let name = scene
            .scene
            .as_deref()
            .and_then(|own| Path::new(own).file_stem()?.to_str());
        let ending = format!("scene-{number}-{}.png", name.unwrap_or_default());
        (OutputKind::Picture, beside(report, &ending), png)
    });
    graph.into_iter().chain(maps).collect()
}

fn write_outputs(
    verdict: &Verdict,
    arguments: &Arguments,
    inputs: &[&Path],
) -> Result<(), Failure> {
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
    let pictures = more_pictures(verdict, arguments);
    let more = visits.iter().map(|out| (OutputKind::Visit, out));
    let more = more.chain(pictures.iter().map(|(kind, out, _)| (*kind, out)));
    check_outputs(arguments, inputs, &Vec::from_iter(more))?;
    for (_, out, bytes) in pictures {
        out.map_or(Ok(()), |out| write(&out, bytes))?;
    }
    for (trial, out) in discoveries
        .zip(&visits)
        .filter_map(|(found, out)| found.trial.as_ref().zip(out.as_ref()))
    {
        trial.save(out)?;
    }
    if let Some((exploration, out)) = verdict.exploration.as_ref().zip(picture_of(arguments)) {
        write(&out, exploration.to_png())?;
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
    Ok(())
}

fn load_trial(file: &Path, tick_rate: Option<f64>) -> Result<Trial, TrialError> {
    let trial = Trial::load(file)?;
    match tick_rate {
        Some(tick_rate) => trial.at_tick_rate(tick_rate),
        None => Ok(trial),
    }
}

/// The report's name with another ending. A pipe or a device has nothing beside it.
fn beside(report: &Path, ending: &str) -> Option<PathBuf> {
    (report.is_file() || !report.exists()).then(|| report.with_extension(ending))
}
