//! Moves a level back toward the origin.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::math::{to_engine, Vec3};

/// Moves the children of `level`, if there is one.
pub(crate) fn shift_children(graph: &mut Graph, level: Handle<Node>, offset: Vec3) {
    let children = graph
        .try_get_node(level)
        .map(|level| level.children().to_vec());
    for child in children.unwrap_or_default() {
        graph[child].local_transform_mut().offset(to_engine(offset));
    }
}
