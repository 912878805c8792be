//! The game's program: Surefoot's command line, with the game's own window, data and settings.

mod data;

use clap::{ArgMatches, Command};
use fyrox::{core::log::Log, engine::executor::Executor};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};
use surefoot_demo::{FileError, PlayError, Settings};
#[cfg(feature = "dylib")]
use surefoot_dylib as _;
use surefoot_tools::cli::{say, CommandLine, Failure, Launch, Status};

const ABOUT: &str = "Surefoot: nine levels of running, climbing, swimming and jumping. With no command, it plays them";

fn main() -> ExitCode {
    Log::set_log_info(false);
    let file = clap::arg!([FILE] "Your own settings, unless given");
    let settings = Command::new("settings")
        .about("Check a settings file, and print every value as the game reads it")
        .arg(file.value_parser(clap::value_parser!(PathBuf)));
    CommandLine::new("surefoot", Executor::new)
        .with_about(ABOUT, env!("CARGO_PKG_VERSION"))
        .with_root(data::find_root)
        .with_window(play)
        .with_command(settings, print_settings)
        .run()
}

fn play(launch: Launch) -> Result<(), Failure> {
    let settings = user_settings(Settings::read_for_play)?;
    surefoot_demo::play(launch.start, settings, launch.outputs).map_err(|error| match error {
        PlayError::NoDisplay(_) => Failure::of_system(error),
        PlayError::File(_) => Failure::of_input(error),
    })
}

fn user_settings(read: fn(&Path) -> Result<Settings, FileError>) -> Result<Settings, Failure> {
    let settings = Settings::user_path().map(|path| read(&path));
    Ok(settings
        .transpose()
        .map_err(Failure::of_input)?
        .unwrap_or_default())
}

fn print_settings(arguments: &ArgMatches) -> Result<Status, Failure> {
    let settings = match arguments.get_one::<PathBuf>("FILE") {
        Some(file) => Settings::read(file).map_err(Failure::of_input)?,
        None => {
            if let Some(path) = Settings::user_path() {
                say(format!("# {}", path.display()))?;
            }
            user_settings(Settings::read_or_create)?
        }
    };
    say(settings.to_toml().trim_end())?;
    Ok(Status::Success)
}
