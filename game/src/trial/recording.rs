//! Keeps a play as a trial and as a trace.

use super::{Recorder, Report, Row, TrialError};
use std::{
    path::PathBuf,
    thread::{self, JoinHandle},
};
use surefoot_core::rules::Intent;

/// A play is written this often, in ticks, so that a crash or a kill leaves most of it. A long
/// one is written each time that it has grown by a twentieth.
const SAVE_INTERVAL: usize = 300;

/// The files that the latest attempt at a level is written to.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// Its input, as a trial.
    pub record: Option<PathBuf>,
    /// The player after each tick, as the trace that a trial writes.
    pub trace: Option<PathBuf>,
}

/// A play that is written to its [`Outputs`] as it goes on.
#[derive(Debug)]
pub struct Recording {
    play: Play,
    ticks: usize,
    next_save: usize,
    saving: Option<JoinHandle<()>>,
}

#[derive(Clone, Debug)]
struct Play {
    outputs: Outputs,
    recorder: Recorder,
    report: Report,
}

impl Recording {
    /// `recorder` has no ticks yet.
    pub fn new(outputs: Outputs, recorder: Recorder) -> Self {
        Self {
            play: Play {
                outputs,
                recorder,
                report: Report::default(),
            },
            ticks: 0,
            next_save: SAVE_INTERVAL,
            saving: None,
        }
    }

    /// Whether any file is made of it.
    pub fn is_written(&self) -> bool {
        self.play.outputs.record.is_some() || self.play.outputs.trace.is_some()
    }

    /// Adds the player's intent and its row. Keeps only what is asked for, so that an ordinary play does not grow.
    pub fn add_tick(&mut self, intent: Intent, row: impl FnOnce() -> Option<Row>) {
        if self.play.outputs.record.is_some() {
            self.play.recorder.record(intent);
        }
        if self.play.outputs.trace.is_some() {
            self.play.report.rows.extend(row());
        }
        self.ticks += 1;
        if self.ticks >= self.next_save && self.saving.as_ref().is_none_or(JoinHandle::is_finished)
        {
            self.next_save = self.ticks + SAVE_INTERVAL.max(self.ticks / 20);
            self.save_meanwhile();
        }
    }

    /// On another thread, so that the game does not stall. A pipe would get the play many times over.
    fn save_meanwhile(&mut self) {
        let Outputs { record, trace } = self.play.outputs.clone();
        let [record, trace] =
            [record, trace].map(|path| path.filter(|path| path.is_file() || !path.exists()));
        if record.is_some() || trace.is_some() {
            let mut play = self.play.clone();
            play.outputs = Outputs { record, trace };
            // The save at the end tells of a failure.
            self.saving = Some(thread::spawn(move || drop(play.save(false))));
        }
    }

    /// Writes all of it. With `reaches_goal`, the trial expects the goal.
    pub fn save(&self, reaches_goal: bool) -> Result<(), TrialError> {
        // An older state must not be written after this one.
        while self.saving.as_ref().is_some_and(|it| !it.is_finished()) {
            thread::yield_now();
        }
        self.play.save(reaches_goal)
    }
}

impl Play {
    fn save(&self, reaches_goal: bool) -> Result<(), TrialError> {
        if let Some(path) = &self.outputs.record {
            self.recorder.to_trial(reaches_goal)?.save(path)?;
        }
        self.outputs
            .trace
            .as_ref()
            .map_or(Ok(()), |path| self.report.save_trace(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trial::Trial;

    #[test]
    fn a_play_that_is_never_saved_leaves_all_but_its_last_seconds() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bug.toml");
        let outputs = Outputs {
            record: Some(path.clone()),
            trace: None,
        };
        let mut recording = Recording::new(outputs, Recorder::of_scene("level.rgs", None, 60.0));
        for _ in 0..SAVE_INTERVAL + 50 {
            recording.add_tick(Intent::moving(1.0, 0.0), || None);
        }
        recording.saving.take().unwrap().join().unwrap();
        assert_eq!(Trial::load(path).unwrap().ticks(), SAVE_INTERVAL);
    }
}
