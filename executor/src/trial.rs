//! `executor trial`: plays trial files with no window.

use fyrox::core::log::Log;
use std::{
    error::Error,
    path::{self, Path, PathBuf},
    process::ExitCode,
};
use surefoot::trial::{save_scene, Trial};

#[derive(clap::Args)]
pub struct Arguments {
    /// The trials to play
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Write the character's state after each tick, as JSON lines (one trial only)
    #[arg(long, value_name = "OUT.jsonl")]
    pub trace: Option<PathBuf>,
    /// Write the trial's solids as a scene for the editor (one trial only)
    #[arg(long, value_name = "OUT.rgs")]
    pub save_scene: Option<PathBuf>,
}

/// Exits 0 when every expectation holds, 1 when one fails, and 2 on a file that cannot be used.
pub fn run(arguments: &Arguments) -> ExitCode {
    Log::set_log_info(false);
    if arguments.files.len() > 1 && (arguments.trace.is_some() || arguments.save_scene.is_some()) {
        eprintln!("--trace and --save-scene write one file, so they take one trial");
        return ExitCode::from(2);
    }
    let (mut failed, mut unusable) = (0, 0);
    for file in &arguments.files {
        match play(file, arguments) {
            Ok(failures) => {
                failures
                    .iter()
                    .for_each(|failure| eprintln!("FAIL {}: {failure}", file.display()));
                failed += usize::from(!failures.is_empty());
            }
            Err(error) => {
                eprintln!("{error}");
                unusable += 1;
            }
        }
    }
    println!(
        "trials: {} passed, {} failed",
        arguments.files.len() - failed - unusable,
        failed + unusable
    );
    ExitCode::from(if unusable > 0 {
        2
    } else {
        u8::from(failed > 0)
    })
}

fn play(file: &Path, arguments: &Arguments) -> Result<Vec<String>, Box<dyn Error>> {
    let trial = Trial::load(file)?;
    for out in arguments.trace.iter().chain(&arguments.save_scene) {
        keep_apart(file, out)?;
    }
    if let Some(out) = &arguments.save_scene {
        save_scene(&mut trial.build_scene()?, out)?;
    }
    let report = in_project_of(file, trial.scene(), || trial.run())??;
    if let Some(out) = &arguments.trace {
        report.save_trace(out)?;
    }
    Ok(report.failures)
}

/// Refuses an output that would replace the file that it is made from.
pub fn keep_apart(input: &Path, output: &Path) -> Result<(), String> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(input), Ok(same)) if input == same => Err(format!(
            "{}: this is the input. Give the output another name",
            output.display()
        )),
        _ => Ok(()),
    }
}

/// Runs `work` from the root of the project that holds `scene`: the nearest folder above `file`
/// that has it, or else the working directory, or else the game's own, as for a recording.
pub fn in_project_of<T>(
    file: &Path,
    scene: Option<&Path>,
    work: impl FnOnce() -> T,
) -> std::io::Result<T> {
    let file = path::absolute(file)?;
    let root = scene.filter(|scene| scene.is_relative()).and_then(|scene| {
        let has_scene = |folder: &Path| folder.join(scene).exists() && folder.join("data").is_dir();
        match file.ancestors().find(|folder| has_scene(folder)) {
            Some(root) => Some(root.to_owned()),
            None if scene.exists() => None,
            None => crate::data::find_root().ok().filter(|root| has_scene(root)),
        }
    });
    let Some(root) = root else { return Ok(work()) };
    let before = std::env::current_dir()?;
    std::env::set_current_dir(root)?;
    let result = work();
    std::env::set_current_dir(before)?;
    Ok(result)
}
