//! Not API: what this repository's tests need from the crate. Any of it may change or go in any
//! version.

pub use crate::overlay::{Jump, JumpKind, LadderGuide, Marking, Overlay, Slope, SurfaceLine};

use crate::{
    parallax::Parallax,
    trial::{Simulation, TrialError},
};
use fyrox::scene::graph::Graph;
use surefoot_core::rules::Intent;

/// Plays the scene's track as the level check does, until the runner has come `metres`. Returns the
/// intent of every tick.
pub fn play_track(simulation: &mut Simulation, metres: f32) -> Result<Vec<Intent>, TrialError> {
    simulation.play_track_while(metres, || true)
}

/// Places each [`Parallax`] layer, as drawing a frame does.
pub fn place_backdrop(graph: &mut Graph) {
    Parallax::place_all(graph);
}
