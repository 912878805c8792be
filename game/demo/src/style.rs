//! How a level is played, as far as the hints and the score must know.

use fyrox::scene::{camera::Camera, graph::Graph, node::Node};
use surefoot::{FirstPersonCamera, OrbitCamera, PlayerMovement, RunnerJump};

/// How the player moves, which decides the hints and what counts as a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    ThirdPerson,
    SideOn,
    Runner,
}

impl Style {
    pub fn of(player: &Node) -> Self {
        if player.has_script::<PlayerMovement>() {
            Self::ThirdPerson
        } else if player.has_script::<RunnerJump>() {
            Self::Runner
        } else {
            Self::SideOn
        }
    }
}

/// Whether the mouse and the right stick turn a camera that is on.
pub(super) fn can_look(graph: &Graph) -> bool {
    let cameras = graph.linear_iter().filter_map(Node::cast::<Camera>);
    let mut cameras = cameras.filter(|camera| camera.is_enabled() && camera.is_globally_enabled());
    cameras.any(|camera| {
        let orbit = camera.try_get_script::<OrbitCamera>();
        orbit.is_some_and(|orbit| !*orbit.fixed) || camera.has_script::<FirstPersonCamera>()
    })
}
