//! Keeps a play as a trial and as a trace.

use std::path::PathBuf;
use surefoot::{
    trial::{Recorder, Report, Row, TrialError},
    Intent,
};

/// The files that the latest attempt at a level is written to.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// Its input, as a trial.
    pub record: Option<PathBuf>,
    /// The player after each tick, as the trace that a trial writes.
    pub trace: Option<PathBuf>,
}

#[derive(Debug)]
pub(super) struct Recording {
    outputs: Outputs,
    recorder: Recorder,
    report: Report,
}

impl Recording {
    pub fn new(outputs: Outputs, recorder: Recorder) -> Self {
        Self {
            outputs,
            recorder,
            report: Report::default(),
        }
    }

    /// Keeps only what is asked for, so that an ordinary play does not grow.
    pub fn add_tick(&mut self, intent: Intent, row: impl FnOnce() -> Option<Row>) {
        if self.outputs.record.is_some() {
            self.recorder.record(intent);
        }
        if self.outputs.trace.is_some() {
            self.report.rows.extend(row());
        }
    }

    pub fn save(&self, reaches_goal: bool) -> Result<(), TrialError> {
        if let Some(path) = &self.outputs.record {
            self.recorder.to_trial(reaches_goal)?.save(path)?;
        }
        self.outputs
            .trace
            .as_ref()
            .map_or(Ok(()), |path| self.report.save_trace(path))
    }
}
