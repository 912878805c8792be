//! What a command prints, and the status that it exits with.

use std::{
    fmt::Display,
    io::{self, Write},
};
use surefoot::trial::TrialError;

/// A command's exit code, in order of how bad it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All is well.
    Success = 0,
    /// A trial or a check failed, or the machine lacks something.
    Failed = 1,
    /// A file or an argument cannot be used.
    Unusable = 2,
}

impl Status {
    /// A trial's or a check's.
    pub fn of_test(has_passed: bool) -> Self {
        if has_passed {
            Self::Success
        } else {
            Self::Failed
        }
    }
}

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    message: String,
    status: Status,
}

impl Failure {
    /// A file or an argument cannot be used.
    pub fn of_input(cause: impl ToString) -> Self {
        Self {
            message: cause.to_string(),
            status: Status::Unusable,
        }
    }

    /// The machine lacks something.
    pub fn of_system(cause: impl ToString) -> Self {
        Self {
            message: cause.to_string(),
            status: Status::Failed,
        }
    }

    /// Tells the user.
    pub(super) fn report(self) -> Status {
        note(format!("error: {}", self.message));
        self.status
    }
}

impl From<TrialError> for Failure {
    fn from(error: TrialError) -> Self {
        Self::of_input(error)
    }
}

/// Prints a line of results. A reader that has left, as `head` does, is no failure.
pub fn say(line: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::of_input(format!(
            "the standard output cannot be written: {error}"
        ))),
        _ => Ok(()),
    }
}

/// Prints a line to the standard error. If that fails, there is nowhere left to say so.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
