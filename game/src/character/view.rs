//! The camera that a player's stick is relative to.

use crate::{runtime::FirstCamera, scene::world_transform};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// `chosen` if it exists, or the first camera under the character, or the first in the scene.
pub(super) fn find_camera(
    graph: &Graph,
    character: Handle<Node>,
    chosen: Handle<Node>,
    in_scene: &mut FirstCamera,
) -> Handle<Node> {
    if graph.is_valid_handle(chosen) {
        return chosen;
    }
    FirstCamera::under(graph, character).unwrap_or_else(|| in_scene.get(graph))
}

/// The way along X, as 1 or -1, that is to a camera's right. With no camera it is +X.
pub(super) fn screen_right(graph: &Graph, camera: Handle<Node>) -> f64 {
    // A camera looks along its +Z, so its +X is to the left.
    if graph.is_valid_handle(camera) && world_transform(graph, camera).matrix3.x_axis.x > 0.0 {
        -1.0
    } else {
        1.0
    }
}

/// The component of a camera script that knows the way that it looks, as an intent's `camera_yaw`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ViewYaw(pub Option<f32>);
