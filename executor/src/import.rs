//! `executor import`: turns a model into something that can be played.

use crate::report::{Failure, Status};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a player's prefab from a glTF or FBX model
    Character(CharacterArguments),
    /// Make a scene from a level's glTF or FBX model: solid, lit, and with a player
    Level(crate::import_level::Arguments),
}

#[derive(clap::Args)]
pub struct CharacterArguments {
    /// The model, any further files of clips for it, and last the prefab to write (.rgs)
    #[arg(required = true, num_args = 2.., value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(command: &Command) -> Result<Status, Failure> {
    match command {
        Command::Character(arguments) => character(arguments),
        Command::Level(arguments) => crate::import_level::run(arguments),
    }
}

fn character(arguments: &CharacterArguments) -> Result<Status, Failure> {
    let model = arguments.files[0].display();
    Err(Failure::of_input(format!(
        "{model}: cannot be imported yet"
    )))
}
