//! Where a modelled ladder's rungs are.

use crate::scene::{handle_of, mesh_triangles};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use surefoot_core::{
    math::{affine_of, Vec3},
    world::Solid,
};

/// Parts nearer than this above each other, in metres, are one rung.
const LEAST_GAP: f64 = 0.1;

/// The heights of their tops along the ladder, from its middle: whatever of its meshes crosses its
/// centre line. None are known where its rungs are only painted on.
pub(super) fn rungs_of(graph: &Graph, ladder: &Solid, time: f64, up: Vec3) -> Vec<f64> {
    let (pose, bounds) = (ladder.pose_at(time), ladder.shape.bounds());
    let (to_ladder, half) = (affine_of(&pose.inverse()), bounds.half());
    let way_up = (pose.rotation * Vec3::Y).dot(up).signum();
    // The meshes are under its body or, in a solid level, under a node just above that.
    let body = graph.try_get_node(handle_of(ladder.body)).ok();
    let line = std::iter::successors(body, |node| graph.try_get_node(node.parent()).ok());
    let has_mesh = |owner| graph.find(owner, &mut |node| node.is_mesh()).is_some();
    let mut owners = line
        .take(3)
        .map(|node| node.handle())
        .filter(|node| *node != graph.get_root());
    let nodes = owners
        .find(|owner| has_mesh(*owner))
        .into_iter()
        .flat_map(|owner| graph.traverse_iter(owner));
    let faces = nodes.flat_map(|(mesh, _)| mesh_triangles(graph, mesh, &to_ladder));

    let mut spans = Vec::new();
    for face in faces {
        let corners = face.map(|corner| corner.as_dvec3() - bounds.centre());
        let edges = (0..3).map(|corner| (corners[corner], corners[(corner + 1) % 3]));
        let crossing = edges.filter(|(from, to)| (from.x < 0.0) != (to.x < 0.0));
        let points = crossing.map(|(from, to)| from.lerp(to, from.x / (from.x - to.x)));
        let heights = points.filter(|point| point.abs().cmple(half + LEAST_GAP).all());
        let heights = heights.map(|point| [point.y * way_up; 2]);
        spans.extend(heights.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]));
    }
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut tops: Vec<f64> = Vec::new();
    for [low, high] in spans {
        match tops.last_mut() {
            Some(top) if low < *top + LEAST_GAP => *top = top.max(high),
            _ => tops.push(high),
        }
    }
    if tops.len() < 2 {
        tops.clear();
    }
    tops
}
