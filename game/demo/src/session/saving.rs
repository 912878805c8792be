//! Writes the recording and the adventure's progress, and says when it cannot.

use super::Session;
use crate::{host::IN_BROWSER, phase::Phase, FileError};

impl Session {
    pub(super) fn save_recording(&mut self) {
        let Some(run) = self.phase.run().filter(|run| run.has_started()) else {
            return;
        };
        if (!run.is_plain || run.adventure.is_some()) && self.outputs.record.is_some() {
            return self.report(
                "The recording was not saved. A tuned run, a race for two or the adventure would not replay."
                    .into(),
            );
        }
        let failure = run.save_recording().err();
        self.save_failure.replace(failure.clone());
        if let Some(error) = failure {
            self.report(format!("The recording was not saved. {error}"));
        }
    }

    pub(super) fn report_scores(&mut self, fault: &FileError) {
        self.report_unsaved("Best times", fault);
    }

    pub(super) fn save_progress(&mut self) {
        let (Phase::Playing(run) | Phase::Paused(run)) = &self.phase else {
            return;
        };
        let progress = run.adventure.as_ref().map(|adventure| &adventure.progress);
        if let Some(Err(fault)) = progress.map(|progress| self.slot.keep(progress)) {
            self.report_slot(&fault);
        }
    }

    pub(super) fn report_slot(&mut self, fault: &FileError) {
        self.report_unsaved("The adventure", fault);
    }

    pub(super) fn report_unsaved(&mut self, what: &str, fault: &FileError) {
        let remedy = match (IN_BROWSER, fault.is_unwritten()) {
            (true, true) => {
                "Allow this site to store data in the browser, which is now refused or full.".into()
            }
            (true, false) => format!("Clear this site's data in the browser. {fault}"),
            (false, true) => fault.to_string(),
            (false, false) => format!("Mend this file, or move it away. {fault}"),
        };
        self.report(format!(
            "{what} will be lost when the game is closed. {remedy}"
        ));
    }
}
