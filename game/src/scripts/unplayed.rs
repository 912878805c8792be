//! A character as its nodes have it, for code that runs no scripts.

use super::{built_in_moves, setups_on};
use crate::{
    animation::Animator,
    character::{two_movers_fault, Character, CharacterBody, ControlledBy, Setup},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    math::{to_engine, Vec3},
    rules::{Motion, Rules},
    tilt::Tilt,
};

/// The first enabled character that the first player controls or, with none, that another does.
pub fn find_player(graph: &Graph) -> Option<Handle<Node>> {
    let players = || {
        graph
            .pair_iter()
            .filter(|(_, node)| node.is_enabled() && node.is_globally_enabled())
            .filter_map(|(handle, node)| Some((handle, seat_of(graph, node)?)))
    };
    let first = players().find(|(_, seat)| *seat == 0);
    first.or_else(|| players().next()).map(|(handle, _)| handle)
}

/// The seat of a character that a player controls.
pub(crate) fn seat_of(graph: &Graph, node: &Node) -> Option<u32> {
    let mut setups = setups_on(graph, node);
    setups
        .find(|setup| setup.controlled_by == ControlledBy::Player)
        .map(|setup| setup.seat)
}

fn only_setup<'a>(graph: &'a Graph, handle: Handle<Node>) -> Result<Setup<'a>, String> {
    let node = graph
        .try_get_node(handle)
        .map_err(|error| error.to_string())?;
    let mut setups = setups_on(graph, node);
    let setup = setups
        .next()
        .ok_or_else(|| format!("\"{}\" has no movement script.", node.name()))?;
    setups
        .next()
        .map_or(Ok(setup), |_| Err(two_movers_fault(node)))
}

fn child_tilt_of(graph: &Graph, handle: Handle<Node>) -> Tilt {
    Character::of(&graph[handle]).map_or(Tilt::NONE, |character| character.child_tilt)
}

/// A character's rules, and its state as its nodes have it. Play starts by [standing it up](Rules::stand_up).
pub fn rules_at_start(graph: &Graph, handle: Handle<Node>) -> Result<(Rules, Motion), String> {
    built_in_moves();
    let setup = only_setup(graph, handle)?;
    let mut body = CharacterBody::read(graph, handle, &setup, child_tilt_of(graph, handle))?;
    let fit = Character::of(&graph[handle]).and_then(|character| character.collider_fit.as_ref());
    body.hull.height += fit.map_or(0.0, |fit| fit.lowered_by);
    let root_motion = Animator::find(graph, handle, setup.animator, setup.clips, body.tilt)
        .and_then(|animator| animator.root_motion());
    Ok((
        Rules {
            root_motion,
            ..body.rules(graph, &graph[handle], &setup, &mut Default::default())
        },
        body.motion(graph, handle, &setup, &mut Default::default()),
    ))
}

/// Where the scene graph has a character's feet, and whether it is a 2D one.
pub fn feet_by_nodes(graph: &Graph, handle: Handle<Node>) -> Result<(Vec3, bool), String> {
    let body = CharacterBody::read(
        graph,
        handle,
        &only_setup(graph, handle)?,
        child_tilt_of(graph, handle),
    )?;
    Ok((body.feet(), body.hull.is_2d))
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
