//! Why the game could not be played.

use surefoot::trial::TrialError;

/// Why the game could not be played.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// The scene cannot be played, or the recording cannot be written.
    #[error(transparent)]
    File(#[from] TrialError),
    /// There is no desktop to open a window on.
    #[error("no window could be opened, because there is no display: {0}")]
    NoDisplay(String),
}
