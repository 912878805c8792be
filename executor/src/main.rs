//! The command line.

mod check;
mod data;
mod import;
mod output_kind;
mod outputs;
mod play;
mod project;
mod report;
mod trial;

use clap::{Parser, Subcommand};
use fyrox::core::log::Log;
use report::{say, Failure, Status};
use std::{path::PathBuf, process::ExitCode};
use surefoot_demo::Settings;
#[cfg(feature = "dylib")]
use surefoot_dylib as _;

/// Surefoot: nine levels of running, climbing, swimming and jumping. With no command, it plays them.
#[derive(Parser)]
#[command(name = "surefoot", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Play trial files with no window, and judge them
    Trial(trial::Arguments),
    /// Lint levels and search them for a route to the goal, with no window
    Check(check::Arguments),
    /// Turn a glTF or FBX model into something that can be played
    #[command(subcommand)]
    Import(import::Command),
    /// Check a settings file, and print every value as the game reads it
    Settings {
        /// Your own settings, unless given
        file: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    Log::set_log_info(false);
    let result = match arguments.command {
        None => play::run(arguments.play),
        Some(Command::Trial(arguments)) => trial::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Import(command)) => import::run(&command),
        Some(Command::Settings { file }) => print_settings(file),
    };
    ExitCode::from(result.unwrap_or_else(Failure::report) as u8)
}

fn print_settings(file: Option<PathBuf>) -> Result<Status, Failure> {
    let settings = match file {
        Some(file) => Settings::read(&file).map_err(Failure::of_input)?,
        None => {
            if let Some(path) = Settings::user_path() {
                say(format!("# {}", path.display()))?;
            }
            play::user_settings(Settings::read_or_create)?
        }
    };
    say(settings.to_toml().trim_end())?;
    Ok(Status::Success)
}
