//! Not API: what this repository's executor and tests need from the crate. Any of it may change or
//! go in any version.

#[cfg(feature = "app")]
pub use crate::{
    app::{play, FileError, Outputs, PlayError, Settings, Start},
    start_place::{StartPlace, VARIABLE as START_VARIABLE},
};

use crate::{
    trial::{Simulation, TrialError},
    Intent,
};

/// Plays the scene's track as the level check does, until the runner has come `metres`. Returns the
/// intent of every tick.
pub fn play_track(simulation: &mut Simulation, metres: f32) -> Result<Vec<Intent>, TrialError> {
    simulation.play_track_while(metres, || true)
}
