//! The command line.

mod trial;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play trial files with no window, and judge them
    Trial(trial::Arguments),
}

fn main() -> ExitCode {
    match Arguments::parse().command {
        Command::Trial(arguments) => trial::run(&arguments),
    }
}
