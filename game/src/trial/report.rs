use super::{write_file, Row, TrialError};
use std::path::Path;

/// How a trial went.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// One for each tick.
    pub rows: Vec<Row>,
    /// For each expectation that does not hold: which it is, the time and the value.
    pub failures: Vec<String>,
}

impl Report {
    /// The rows as JSON, one to a line.
    pub fn trace(&self) -> String {
        self.rows
            .iter()
            .map(|row| serde_json::to_string(row).expect("a row is plain data") + "\n")
            .collect()
    }

    /// Writes the trace, whole or not at all.
    pub fn save_trace(&self, path: impl AsRef<Path>) -> Result<(), TrialError> {
        write_file(path.as_ref(), self.trace())
    }
}
