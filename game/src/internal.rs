//! Not API: what this repository's executor and tests need from the crate. Any of it may change or
//! go in any version.

pub use crate::overlay::{Jump, JumpKind, LadderGuide, Marking, Overlay, Slope, SurfaceLine};
#[cfg(feature = "app")]
pub use crate::{
    app::{play, FileError, Outputs, PlayError, Settings, Start},
    start_place::{StartPlace, VARIABLE as START_VARIABLE},
};

use crate::{
    check::Check,
    trial::{Simulation, TrialError},
    Intent, Parallax,
};
use fyrox::scene::graph::Graph;

/// Plays the scene's track as the level check does, until the runner has come `metres`. Returns the
/// intent of every tick.
pub fn play_track(simulation: &mut Simulation, metres: f32) -> Result<Vec<Intent>, TrialError> {
    simulation.play_track_while(metres, || true)
}

/// Ends a check's search at about this many bytes. Unlike a time, that is the same on every run.
pub fn limit_memory(check: &mut Check, bytes: usize) {
    check.memory_limit = bytes;
}

/// Places each [`Parallax`] layer, as drawing a frame does.
pub fn place_backdrop(graph: &mut Graph) {
    Parallax::place_all(graph);
}
