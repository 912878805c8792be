//! Not API: what this repository's tests need from the crate. Any of it may change or go in any
//! version.

pub use crate::check::search::course_of;
pub use crate::live::{GameSide, Trail, Tuner};
pub use crate::overlay::{
    Flight, FlightFault, Jump, JumpKind, LadderGuide, Marking, Outline, Overlay, Slope, SurfaceLine,
};

use crate::{
    camera::Follower,
    parallax::Parallax,
    smoothing::place_between_ticks,
    trial::{Simulation, TrialError},
};
use fyrox::{
    core::{algebra::Vector2, math::Rect},
    scene::{graph::Graph, node::Node},
};
use surefoot_core::rules::Intent;

/// Plays the scene's track as the level check does, until the runner has come `metres`. Returns the
/// intent of every tick.
pub fn play_track(simulation: &mut Simulation, metres: f32) -> Result<Vec<Intent>, TrialError> {
    simulation.play_track_while(metres, || true)
}

/// Does what a game that the editor has started does before a tick.
pub fn follow_editor(link: &mut GameSide, simulation: &mut Simulation) {
    let (scene, graph, loader) = simulation.parts();
    link.follow(scene, graph, &loader);
}

/// Places each [`Parallax`] layer, as drawing a frame does.
pub fn place_backdrop(graph: &mut Graph) {
    Parallax::place_all(graph);
}

/// Places what moves as drawing a frame does, `share` of the way through the last tick.
pub fn draw_between_ticks(simulation: &mut Simulation, share: f64) {
    let mut graph = std::mem::take(&mut simulation.scene_mut().graph);
    if let Some(shared) = simulation.scene_state() {
        crate::pieces::show_belts(&mut graph, shared);
        place_between_ticks(&mut graph, shared, share, Vector2::new(16.0, 9.0));
    }
    simulation.scene_mut().graph = graph;
}

/// How many times a collider has been looked at for changes.
pub fn looks_at_colliders(simulation: &Simulation) -> u64 {
    simulation
        .scene_state()
        .map_or(0, |shared| shared.mirror.looks)
}

/// How many times the whole scene has been searched for a camera.
pub fn searches_for_camera(simulation: &Simulation) -> u64 {
    simulation
        .scene_state()
        .map_or(0, |shared| shared.first_camera.searches)
}

/// Whether a window would capture the cursor.
pub fn has_mouse_look(simulation: &Simulation) -> bool {
    let shared = simulation.scene_state();
    shared.is_some_and(|shared| crate::plugin::has_mouse_look(simulation.scene(), shared))
}

/// A camera's share of a split screen, from the bottom left.
pub fn part_of_screen(camera: &Node) -> Option<Rect<f32>> {
    camera.try_get_script_component::<Follower>()?.part
}
