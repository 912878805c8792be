//! The command line.

mod check;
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
    /// Lint levels and search them for a route to the goal, with no window
    Check(check::Arguments),
}

fn main() -> ExitCode {
    match Arguments::parse().command {
        Command::Trial(arguments) => trial::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
    }
}
