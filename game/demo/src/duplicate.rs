//! Copies a node within its graph.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The engine's copy within one graph makes two of each child.
pub(super) fn duplicate(graph: &mut Graph, original: Handle<Node>) -> Handle<Node> {
    let mut spare = Graph::new();
    let node = copy(graph, original, &mut spare);
    let node = copy(&spare, node, graph);
    graph.link_nodes(node, graph[original].parent());
    node
}

fn copy(from: &Graph, node: Handle<Node>, to: &mut Graph) -> Handle<Node> {
    from.copy_node(
        node,
        to,
        false,
        &mut |_, _| true,
        &mut |_, _| {},
        &mut |_, _, _| {},
    )
    .0
}
