//! Turns a copy of the player into a second player, with a view of its own.

use super::duplicate::duplicate;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        camera::Camera, collider::BitMask, graph::Graph, node::Node, sound::listener::Listener,
    },
};
use surefoot::{FollowCamera, OrbitCamera, Parallax, Player2D, PlayerMovement};

/// The render bit of what only one seat sees.
const SEEN_BY: [u32; 2] = [1 << 30, 1 << 31];

pub(super) fn seat_second_player(graph: &mut Graph, body: Handle<Node>) -> Option<()> {
    let mut is_camera = |node: &Node| node.cast::<Camera>().is_some();
    let own = graph.find(body, &mut is_camera).map(|(camera, _)| camera);
    let (first, _) = graph
        .pair_iter()
        .find(|(camera, node)| is_camera(node) && Some(*camera) != own)?;
    let second = own.unwrap_or_else(|| duplicate(graph, first));
    if let Some((ears, _)) = graph.find(second, &mut |node| node.cast::<Listener>().is_some()) {
        graph.remove_node(ears);
    }
    for script in graph[second].scripts_mut() {
        if let Some(camera) = script.cast_mut::<FollowCamera>() {
            *camera.target = body;
        } else if let Some(camera) = script.cast_mut::<OrbitCamera>() {
            *camera.target = body;
        }
    }
    for script in graph[body].scripts_mut() {
        if let Some(mover) = script.cast_mut::<PlayerMovement>() {
            (*mover.seat, *mover.camera) = (1, second);
        } else if let Some(mover) = script.cast_mut::<Player2D>() {
            (*mover.seat, *mover.camera) = (1, second);
        }
    }
    give_each_a_backdrop(graph, [first, second]);
    Some(())
}

/// A layer that follows one camera would be wrong in the other.
fn give_each_a_backdrop(graph: &mut Graph, cameras: [Handle<Node>; 2]) {
    let layers = graph
        .pair_iter()
        .filter(|(_, node)| node.has_script::<Parallax>());
    for layer in Vec::from_iter(layers.map(|(layer, _)| layer)) {
        for (seat, layer) in [layer, duplicate(graph, layer)].into_iter().enumerate() {
            *graph[layer].render_mask = BitMask(SEEN_BY[seat]);
            *graph[cameras[seat]].render_mask = BitMask(!SEEN_BY[1 - seat]);
            if let Some(script) = graph[layer].try_get_script_mut::<Parallax>() {
                *script.camera = cameras[seat];
            }
        }
    }
}
