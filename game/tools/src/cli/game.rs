//! What the commands know of the game whose command line they are.

use super::report::Failure;
use fyrox::{engine::executor::Executor, event_loop::EventLoop};
use std::{env, path::PathBuf};
use surefoot::trial::{Outputs, Simulation, Start};

/// Makes the game's executor, with all its plugins, and does not run it.
pub type MakeExecutor = fn(Option<EventLoop<()>>) -> Executor;
/// Finds the folder that holds the game's `data` folder.
pub type FindRoot = fn() -> Result<PathBuf, String>;
/// Plays until the window is closed. The working directory is the game's root.
pub type OpenWindow = fn(Launch) -> Result<(), Failure>;

/// What the arguments ask of a window.
#[derive(Debug)]
#[non_exhaustive]
pub struct Launch {
    /// With none, the game starts as it usually does.
    pub start: Option<Start>,
    /// Where the play is written.
    pub outputs: Outputs,
}

pub struct Game {
    pub executor: MakeExecutor,
    pub first_scene: PathBuf,
    pub find_root: Option<FindRoot>,
    pub open_window: Option<OpenWindow>,
}

impl Game {
    pub fn new(executor: MakeExecutor) -> Self {
        Self {
            executor,
            first_scene: "data/scene.rgs".into(),
            find_root: None,
            open_window: None,
        }
    }

    pub fn simulation(&self) -> Simulation {
        Simulation::of((self.executor)(None))
    }

    /// Call it before any trial is read, as an input or as an output to replace. A trial may name the
    /// game's own moves, which are known only once its plugins have been added to an engine.
    pub fn register_moves(&self) {
        drop((self.executor)(None));
    }

    /// The folder that holds `data`.
    pub fn root(&self) -> Result<PathBuf, String> {
        match self.find_root {
            Some(find_root) => find_root(),
            None => surefoot::find_root(&self.first_scene)
                .or_else(|_| env::current_dir().map_err(|error| error.to_string())),
        }
    }

    /// Changes to the folder that holds `data`, since the engine loads only from there.
    pub fn enter_root(&self) -> Result<(), Failure> {
        let root = self.root().map_err(Failure::of_system)?;
        env::set_current_dir(&root)
            .map_err(|error| Failure::of_system(format!("{}: {error}", root.display())))
    }
}
