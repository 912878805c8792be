//! The `trial` command: plays trial files and judges them.

use super::{
    game::Game,
    junit::{judge_each, Judgement},
    output_kind::OutputKind,
    outputs, play,
    project::Project,
    report::{note, say, Failure, Status},
};
use std::path::{Path, PathBuf};
use surefoot::trial::{Loader, Trial};

#[derive(clap::Args)]
pub struct Arguments {
    /// The trials to play
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the character's state after each tick, as JSON lines (one trial only)
    #[arg(long, value_name = "OUT.jsonl")]
    trace: Option<PathBuf>,
    /// Write the trial's solids as a scene for the editor (one trial only)
    #[arg(long, value_name = "OUT.rgs")]
    save_scene: Option<PathBuf>,
    /// Write the results as JUnit XML, for CI
    #[arg(long, value_name = "OUT.xml")]
    junit: Option<PathBuf>,
    /// Show the trial in a window and do not judge it (one trial only)
    #[arg(long, conflicts_with_all = ["trace", "save_scene", "junit"])]
    watch: bool,
}

/// The status is that of the worst trial.
pub fn run(arguments: &Arguments, game: &Game) -> Result<Status, Failure> {
    let Arguments {
        files,
        trace,
        save_scene,
        junit,
        watch,
    } = arguments;
    if files.len() > 1 && (trace.is_some() || save_scene.is_some() || *watch) {
        return Err(Failure::of_input(
            "--trace, --save-scene and --watch take one trial",
        ));
    }
    game.register_moves();
    if *watch {
        return play::watch(&files[0], game);
    }
    let statuses = judge_each("trial", files, junit, |file| judge(file, arguments, game))?;
    let passed = statuses
        .iter()
        .filter(|status| **status == Status::Success)
        .count();
    say(format!(
        "trials: {passed} passed, {} failed",
        files.len() - passed
    ))?;
    Ok(statuses.into_iter().fold(Status::Success, Status::max))
}

fn judge(file: &Path, arguments: &Arguments, game: &Game) -> Result<Judgement, Failure> {
    let trial = Trial::load(file)?;
    let project = Project::of(file, trial.scene().or(trial.prefab()), game);
    outputs::check(
        project.scene.as_deref().into_iter().chain([file]),
        [
            (OutputKind::Trace, &arguments.trace),
            (OutputKind::Scene, &arguments.save_scene),
            (OutputKind::JUnit, &arguments.junit),
        ],
    )?;
    if let Some(out) = &arguments.save_scene {
        let text = || trial.scene_text_with(&Loader::of(game.simulation().engine()));
        outputs::write(out, project.within(text)??)?;
    }
    let report = project.within(|| trial.run_in(&mut game.simulation()))??;
    for failure in &report.failures {
        note(format!("FAIL {}: {failure}", file.display()));
    }
    if let Some(out) = &arguments.trace {
        report.save_trace(out)?;
    }
    Ok(Judgement {
        status: Status::of_test(report.failures.is_empty()),
        text: report.failures.join("\n"),
    })
}
