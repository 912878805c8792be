//! The command line.

mod check;
mod data;
mod play;
mod trial;

use clap::{Parser, Subcommand};
use fyrox::core::log::Log;
use std::{path::PathBuf, process::ExitCode};
use surefoot::app::Settings;

/// Surefoot: five levels of running, sliding, climbing and jumping. With no command, it plays them.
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
    Trial {
        #[command(flatten)]
        arguments: trial::Arguments,
        /// Show the trial in a window and do not judge it (one trial only)
        #[arg(long, conflicts_with_all = ["trace", "save_scene"])]
        watch: bool,
    },
    /// Lint levels and search them for a route to the goal, with no window
    Check(check::Arguments),
    /// Check a settings file, and print every value as the game reads it
    Settings {
        /// Your own settings, unless given
        file: Option<PathBuf>,
    },
}

/// What to tell the user, and the status to exit with.
struct Failure(String, u8);

impl Failure {
    /// A file or an argument cannot be used.
    fn of_input(cause: impl ToString) -> Self {
        Self(cause.to_string(), 2)
    }

    /// The machine lacks something.
    fn of_system(cause: impl ToString) -> Self {
        Self(cause.to_string(), 1)
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    Log::set_log_info(false);
    let result = match arguments.command {
        None => play::run(arguments.play),
        Some(Command::Trial {
            arguments,
            watch: true,
        }) => play::watch(&arguments.files),
        Some(Command::Trial { arguments, .. }) => return trial::run(&arguments),
        Some(Command::Check(arguments)) => return check::run(&arguments),
        Some(Command::Settings { file }) => print_settings(file),
    };
    result.map_or_else(
        |Failure(message, status)| {
            eprintln!("error: {message}");
            status.into()
        },
        |()| ExitCode::SUCCESS,
    )
}

fn print_settings(file: Option<PathBuf>) -> Result<(), Failure> {
    let settings = match file {
        Some(file) => Settings::read(&file).map_err(Failure::of_input)?,
        None => {
            if let Some(path) = Settings::user_path() {
                println!("# {}", path.display());
            }
            play::user_settings()?
        }
    };
    print!("{}", settings.to_toml());
    Ok(())
}
