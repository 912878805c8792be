//! Draws moving things between their last two ticks, so that motion is smooth at any frame rate.
//!
//! Only global transforms of visual children and cameras are changed, and the next tick works them
//! out afresh. A body's own node is never touched: that would teleport it in the engine.

use crate::{
    camera::{FollowCamera, OrbitCamera},
    character::Character,
    runtime::SceneState,
    scene::{set_world_pose, world_transform, Body, ColliderNode},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};
use surefoot_core::math::{affine_from_engine, affine_of, pose_of, Affine, Pose, Quat};

/// `share` is how far the frame is from the tick before the last (0) to the last (1).
pub(crate) fn place_between_ticks(
    graph: &mut Graph,
    shared: &SceneState,
    share: f64,
    frame_size: Vector2<f32>,
) {
    let mut bodies: Vec<_> = shared.mirror.moving_bodies(graph).collect();
    bodies.sort_unstable();
    bodies.dedup();
    for body in bodies {
        place_children(graph, body, share, frame_size);
    }
    for &camera in &shared.cameras {
        let Ok(node) = graph.try_get_node(camera) else {
            continue;
        };
        let orbit = node
            .try_get_script::<OrbitCamera>()
            .map(|script| &script.follower);
        let follower = orbit.or_else(|| {
            node.try_get_script::<FollowCamera>()
                .map(|script| &script.follower)
        });
        if let Some(pose) = follower.and_then(|follower| follower.pose_between(share)) {
            draw_at(graph, camera, &pose, frame_size);
        }
    }
}

/// A body's global transform lags a tick behind its local one, which gives both ends.
fn place_children(graph: &mut Graph, body: Handle<Node>, share: f64, frame_size: Vector2<f32>) {
    let Ok(node) = graph.try_get_node(body) else {
        return;
    };
    let now = world_transform(graph, body);
    let (from, to) = (
        pose_of(&affine_from_engine(&node.global_transform())),
        pose_of(&now),
    );
    let model_turn = Character::of(node)
        .and_then(|character| Some((character.model()?, character.last_turn * (share - 1.0))));
    if from == to && model_turn.is_none() {
        return;
    }
    let back_in_time = affine_of(&(from.lerp(&to, share) * to.inverse()));
    for child in node.children().to_vec() {
        let is_physical = graph
            .find(child, &mut |node| {
                Body::of(node).is_some() || ColliderNode::of(node).is_some()
            })
            .is_some();
        if !is_physical {
            let mut pose = pose_of(&(back_in_time * world_transform(graph, child)));
            if let Some((_, turn)) = model_turn.filter(|(model, _)| *model == child) {
                pose.rotation = Quat::from_rotation_y(turn) * pose.rotation;
            }
            draw_at(graph, child, &pose, frame_size);
        }
    }
}

/// Has a node drawn at `pose`, and leaves its own transform as it was.
pub(crate) fn draw_at(
    graph: &mut Graph,
    handle: Handle<Node>,
    pose: &Pose,
    frame_size: Vector2<f32>,
) {
    let node = &graph[handle];
    let kept = node.local_transform().clone();
    let global_of = |node: &Node| affine_from_engine(&node.global_transform());
    let parent = graph
        .try_get_node(node.parent())
        .map_or(Affine::IDENTITY, global_of);
    // A mirrored node's turn cannot be read back from its matrix, so it is only moved.
    let is_mirrored = kept.scale().iter().any(|scale| *scale < 0.0);
    set_world_pose(&mut graph[handle], &parent, pose);
    if is_mirrored {
        graph[handle]
            .local_transform_mut()
            .set_rotation(**kept.rotation());
    }
    graph.update_hierarchical_data_for_descendants(handle);
    graph[handle].set_local_transform(kept);
    if let Some(camera) = graph[handle].cast_mut::<Camera>() {
        camera.calculate_matrices(frame_size);
    }
}
