//! A character as its nodes have it, for code that runs no scripts.

use super::{faults::two_movers_fault, rig::Rig, Character, Motion, Rules, Setup};
use crate::{
    animation::Animator,
    math::{to_engine, Vec3},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

fn only_setup<'a>(graph: &'a Graph, handle: Handle<Node>) -> Result<Setup<'a>, String> {
    let node = graph
        .try_get_node(handle)
        .map_err(|error| error.to_string())?;
    let mut setups = Setup::all_on(graph, node);
    let setup = setups
        .next()
        .ok_or_else(|| format!("\"{}\" has no movement script.", node.name()))?;
    setups
        .next()
        .map_or(Ok(setup), |_| Err(two_movers_fault(node)))
}

/// A character's rules and state as play would start them.
pub(crate) fn rules_at_start(
    graph: &Graph,
    handle: Handle<Node>,
) -> Result<(Rules, Motion), String> {
    let setup = only_setup(graph, handle)?;
    let rig = Rig::read(graph, handle, &setup)?;
    let strides = Animator::find(graph, handle, &setup).and_then(|animator| animator.strides());
    Ok((
        Rules {
            strides,
            ..rig.rules(&graph[handle], &setup)
        },
        rig.motion(graph, handle, &setup),
    ))
}

/// Where the scene graph has a character's feet, and whether it is a 2D one.
pub(crate) fn feet_by_nodes(graph: &Graph, handle: Handle<Node>) -> Result<(Vec3, bool), String> {
    let rig = Rig::read(graph, handle, &only_setup(graph, handle)?)?;
    Ok((rig.feet(), rig.hull.is_2d))
}

/// Where a character's feet are about to be put, or else where they are.
pub(crate) fn starting_feet(graph: &Graph, handle: Handle<Node>) -> Option<Vector3<f32>> {
    let teleport = Character::of(graph.try_get_node(handle).ok()?)?
        .requests
        .teleport;
    teleport
        .or_else(|| Some(feet_by_nodes(graph, handle).ok()?.0))
        .map(to_engine)
}
