//! Tells apart findings about nodes that have the same name.

use fyrox::{
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot::{
    internal::{world_transform, Body},
    Finding,
};

/// Adds the way through the tree, and the place, where a finding's body has a namesake.
pub(super) fn tell_apart(graph: &Graph, findings: &mut [Finding]) {
    let mut counts = FxHashMap::<&str, u32>::default();
    for node in graph.linear_iter() {
        *counts.entry(node.name()).or_default() += 1;
    }
    let parent_of = |node: &&Node| graph.try_get_node(node.parent()).ok();
    for finding in findings {
        let Ok(node) = graph.try_get_node(finding.handle) else {
            continue;
        };
        let body = parent_of(&node)
            .filter(|parent| Body::of(node).is_none() && Body::of(parent).is_some());
        let owner = body.unwrap_or(node);
        if counts[owner.name()] > 1 {
            let family = std::iter::successors(Some(owner), parent_of);
            let family = family.filter(|node| node.parent().is_some());
            let mut names: Vec<_> = family.map(|node| node.name()).collect();
            names.reverse();
            let [x, y, z] = world_transform(graph, node.handle()).translation.to_array();
            finding.message += &format!(" It is {}, at ({x:.2}, {y:.2}, {z:.2}).", names.join("/"));
        }
    }
}
