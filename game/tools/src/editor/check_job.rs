//! One level check, on a thread and an engine of its own.

use crate::check::{Check, Progress, Verdict};
use fyrox::{core::visitor::Visitor, scene::Scene};
use std::{
    error::Error,
    sync::Arc,
    thread::{self, JoinHandle},
};
use surefoot::trial::Simulation;

/// Adds one of a game's plugins to the check's engine.
pub(super) type AddPlugin = Arc<dyn Fn(&mut Simulation) + Send + Sync>;

pub(super) type Outcome = Result<Verdict, Box<dyn Error + Send + Sync>>;

pub(super) struct CheckJob {
    progress: Progress,
    worker: JoinHandle<Outcome>,
}

impl CheckJob {
    /// Checks `scene` through a temporary file, so that it is loaded just as the game would load it.
    pub fn start(scene: Scene, plugins: Vec<AddPlugin>) -> Self {
        Self::of_text(Self::text_of(scene), Check::default(), plugins)
    }

    pub fn text_of(mut scene: Scene) -> Result<String, String> {
        let mut visitor = Visitor::new();
        let saved = scene.save("Scene", &mut visitor);
        saved
            .map(|()| visitor.save_ascii_to_string())
            .map_err(|error| error.to_string())
    }

    pub fn of_text(saved: Result<String, String>, check: Check, plugins: Vec<AddPlugin>) -> Self {
        let progress = check.progress();
        let worker = thread::spawn(move || {
            let file = tempfile::Builder::new().suffix(".rgs").tempfile()?;
            std::fs::write(&file, saved?)?;
            let mut simulation = Simulation::new();
            plugins.iter().for_each(|add| add(&mut simulation));
            Ok(check.run(&file, &mut simulation)?)
        });
        Self { progress, worker }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_finished(&self) -> bool {
        self.worker.is_finished()
    }

    pub fn finish(self) -> Outcome {
        let panicked = |_| Err("it panicked. The editor's terminal has the cause".into());
        self.worker.join().unwrap_or_else(panicked)
    }
}
