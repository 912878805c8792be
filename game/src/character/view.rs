//! The camera that a player's stick is relative to.

use crate::scene::world_transform;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

/// `chosen` if it exists, or the first camera under the character, or the first in the scene.
pub(super) fn find_camera(
    graph: &Graph,
    character: Handle<Node>,
    chosen: Handle<Node>,
) -> Handle<Node> {
    if graph.is_valid_handle(chosen) {
        return chosen;
    }
    let first_under = |root| {
        graph
            .find(root, &mut |node| node.cast::<Camera>().is_some())
            .map(|(handle, _)| handle)
    };
    first_under(character)
        .or_else(|| first_under(graph.get_root()))
        .unwrap_or_default()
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
