//! What the track needs to know of its runner.

use super::{outline::Outline, reach::Ability};
use crate::{character::Character, scripts::RunnerJump};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    math::{limited, Vec3},
    rules::MovementState,
    world::Groups,
};

/// The runner, after its last update.
pub(super) struct Runner {
    pub handle: Handle<Node>,
    pub ability: Ability,
    /// Its field as it stands, which may be outside its limits.
    pub run_speed: f32,
    /// The way along X that it runs, as 1 or -1.
    pub direction: f64,
    pub feet: Vec3,
    pub start_height: f64,
    /// How far the level has been moved under it in all.
    pub shifted: Vec3,
    /// It is alive, and not paused.
    pub is_running: bool,
    groups: Groups,
}

impl Runner {
    /// There is none before its first update, or while it is set up wrongly.
    pub fn read(graph: &Graph, handle: Handle<Node>) -> Option<Self> {
        let node = graph.try_get_node(handle).ok()?;
        let (script, character) = (node.try_get_script::<RunnerJump>()?, Character::of(node)?);
        let rules = character.rules()?;
        Some(Self {
            handle,
            ability: Ability::of(rules)?,
            run_speed: *script.run_speed,
            direction: character.motion.heading.x.signum(),
            feet: character.motion.feet,
            start_height: character.motion.home.start_height,
            shifted: character.shifted,
            is_running: character.state() != MovementState::Dead && !character.is_paused,
            groups: rules.filter.groups,
        })
    }

    pub fn speed(&self) -> f64 {
        as_run_speed(self.run_speed.into())
    }

    /// What is under `root`, as this runner meets it.
    pub fn measure(&self, graph: &Graph, root: Handle<Node>) -> Result<Outline, String> {
        Outline::measure(graph, root, self.direction, self.groups)
    }
}

/// A speed as the runner's field will round and limit it.
pub(super) fn as_run_speed(speed: f64) -> f64 {
    limited(speed as f32, 0.0, 1e3)
}
