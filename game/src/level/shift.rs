//! Moves a level back toward the origin.

use super::Parallax;
use crate::math::{to_engine, Vec3};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// Moves the children of `level`, if there is one, and keeps the backdrop still on the screen.
pub(crate) fn shift(graph: &mut Graph, level: Handle<Node>, offset: Vec3) {
    let children = graph
        .try_get_node(level)
        .map(|level| level.children().to_vec());
    for child in children.unwrap_or_default() {
        graph[child].local_transform_mut().offset(to_engine(offset));
    }
    Parallax::shift_all(graph, offset.x);
}
