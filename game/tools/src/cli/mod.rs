//! The command line of a game: `check`, `trial`, `import`, and options that record its play.
//!
//! Give [`CommandLine`] the function that sets up your executor. Every command then runs with the
//! plugins that it adds, and so knows your scripts and moves.
//!
//! ```no_run
//! use fyrox::{engine::executor::Executor, event_loop::EventLoop};
//!
//! fn executor(event_loop: Option<EventLoop<()>>) -> Executor {
//!     let mut executor = Executor::new(event_loop);
//!     executor.add_plugin(surefoot::MovementPlugin::default());
//!     // Add your own plugin here.
//!     executor
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     surefoot_tools::CommandLine::new("my_game", executor).run()
//! }
//! ```

mod attempt;
mod check;
mod game;
mod import;
mod junit;
mod output_kind;
mod outputs;
mod play;
mod progress;
mod project;
mod report;
mod trial;

pub use game::{FindRoot, Launch, MakeExecutor, OpenWindow};
pub use report::{say, Failure, Status};

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use fyrox::core::log::Log;
use game::Game;
use std::{path::PathBuf, process::ExitCode};

#[derive(clap::Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play trial files with no window, and judge them
    Trial(trial::Arguments),
    /// Lint levels and search them for a route to the goal, with no window
    Check(check::Arguments),
    /// Turn a glTF or FBX model into something that can be played
    #[command(subcommand)]
    Import(import::Command),
}

/// Runs a command that a game has added, with that command's arguments.
pub type RunCommand = fn(&ArgMatches) -> Result<Status, Failure>;

/// Reads the program's arguments, and runs a command or plays the game. The [module](self) has an example.
#[must_use = "it does nothing until it is run"]
pub struct CommandLine {
    game: Game,
    parser: clap::Command,
    own_commands: Vec<(String, RunCommand)>,
}

impl CommandLine {
    /// `name` is the program's name in its help. `executor` may be called several times, and is given
    /// no event loop for the commands that have no window.
    pub fn new(name: &'static str, executor: MakeExecutor) -> Self {
        let about = "With no command, it plays the game.";
        Self {
            game: Game::new(executor),
            parser: Arguments::command().name(name).about(about),
            own_commands: Vec::new(),
        }
    }

    /// Sets the first line of `--help`, and adds `--version`.
    pub fn with_about(mut self, about: &'static str, version: &'static str) -> Self {
        self.parser = self.parser.about(about).version(version);
        self
    }

    /// Sets the scene that `--record` and `--trace` play when `--override-scene` names none. It is
    /// `data/scene.rgs` at first.
    pub fn with_first_scene(mut self, path: impl Into<PathBuf>) -> Self {
        self.game.first_scene = path.into();
        self
    }

    /// Sets how the game finds the folder that holds its `data`. At first, it is where
    /// [`surefoot::find_root`] finds the first scene, or else the working directory.
    pub fn with_root(mut self, find_root: FindRoot) -> Self {
        self.game.find_root = Some(find_root);
        self
    }

    /// Has the game open its window itself, so that it can record and replay within its own menus.
    ///
    /// Without this, plain play just runs the executor. For `--record`, `--trace`, `--start-at` and
    /// `--watch`, the command line loads the scene, and disables any other that a plugin loads.
    pub fn with_window(mut self, open: OpenWindow) -> Self {
        self.game.open_window = Some(open);
        self
    }

    /// Adds a command of the game's own.
    pub fn with_command(mut self, command: clap::Command, run: RunCommand) -> Self {
        self.own_commands.push((command.get_name().into(), run));
        self.parser = self.parser.subcommand(command);
        self
    }

    /// Does what the arguments ask. The exit code is a [`Status`].
    pub fn run(self) -> ExitCode {
        let matches = self.parser.clone().get_matches();
        ExitCode::from(self.obey(&matches).unwrap_or_else(Failure::report) as u8)
    }

    fn obey(&self, matches: &ArgMatches) -> Result<Status, Failure> {
        if let Some((name, arguments)) = matches.subcommand() {
            Log::set_log_info(false);
            if let Some((_, run)) = self.own_commands.iter().find(|(own, _)| own == name) {
                return run(arguments);
            }
        }
        let arguments = Arguments::from_arg_matches(matches).map_err(Failure::of_input)?;
        match arguments.command {
            None => play::run(arguments.play, &self.game),
            Some(Command::Trial(arguments)) => trial::run(&arguments, &self.game),
            Some(Command::Check(arguments)) => check::run(&arguments, &self.game),
            Some(Command::Import(command)) => import::run(&command, &self.game),
        }
    }
}
