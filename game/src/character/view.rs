//! The camera that a player's stick is relative to.

use crate::{input::Controls, runtime::FirstCamera, scene::world_transform};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{math::yaw_of, rules::Intent, tilt::Tilt};

/// `chosen` if it exists, or the first enabled camera under the character, or the first in the scene.
pub(crate) fn find_camera(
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

/// What the devices ask of a body, as seen through a camera.
pub(crate) fn intent_through(
    graph: &Graph,
    camera: Handle<Node>,
    controls: &Controls,
    is_2d: bool,
    tilt: Tilt,
) -> Intent {
    let mut intent = controls
        .move_buttons
        .with_jump(controls.jump_held)
        .with_walk(controls.walk);
    (intent.stick, intent.jump_pressed) = (controls.stick, controls.jump_pressed);
    if is_2d {
        intent.stick.x *= screen_right(graph, camera, tilt) as f32;
    } else if let Ok(node) = graph.try_get_node(camera) {
        let by_node = || {
            yaw_of(tilt.to_own(-world_transform(graph, camera).matrix3.z_axis)).to_degrees() as f32
        };
        intent.camera_yaw = node
            .try_get_script_component()
            .and_then(|ViewYaw(yaw)| *yaw)
            .unwrap_or_else(by_node);
    }
    intent
}

/// The way along a body's own X, as 1 or -1, that is to a camera's right. With no camera it is +X.
pub(super) fn screen_right(graph: &Graph, camera: Handle<Node>, tilt: Tilt) -> f64 {
    if !graph.is_valid_handle(camera) {
        return 1.0;
    }
    // A camera looks along its +Z, so its +X is to the left.
    let axes = world_transform(graph, camera).matrix3;
    let left = tilt.to_own(axes.x_axis.normalize_or_zero()).x;
    // A body that stands sideways on the screen goes to its own right.
    let is_sideways = !tilt.is_none() && left.abs() < 0.1;
    if (if is_sideways { axes.z_axis.z } else { left }) > 0.0 {
        -1.0
    } else {
        1.0
    }
}

/// The component of a script that sets its node's place in the world on every tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlacesItself;

/// The component of a camera script that knows the way that it looks, as an intent's `camera_yaw`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ViewYaw(pub Option<f32>);
