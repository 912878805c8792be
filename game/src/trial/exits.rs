//! Takes the player through an exit, to another scene.

use super::{Loader, TrialError};
use crate::{
    character::{Character, ShowsProgress},
    level::{Exit, Respawner},
    runtime::{Flags, SceneState},
    scene::{handle_of, id_of, world_transform},
    scripts::find_player,
};
use fyrox::{
    core::{pool::Handle, Uuid},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene, SceneContainer},
};
use surefoot_core::{
    math::{to_engine, Vec3},
    portable::Digest,
    rules::MoveId,
};

/// Where a player has entered an exit in the last tick, the next scene takes the place of this one,
/// under its handle. Returns whether it has. After an error the scene plays on.
pub(crate) fn take_exit(
    scenes: &mut SceneContainer,
    handle: Handle<Scene>,
    shared: &mut SceneState,
    loader: &Loader,
) -> Result<bool, TrialError> {
    let Some(([exit, player], scene)) = shared.exit.take().zip(scenes.try_get(handle).ok()) else {
        return Ok(false);
    };
    let graph = &scene.graph;
    let Some((node, exit)) = graph
        .try_get_node(exit)
        .ok()
        .and_then(|node| Some((node, node.try_get_script::<Exit>()?)))
    else {
        return Ok(false);
    };
    let fault = |cause: &dyn std::fmt::Display| {
        TrialError::new(format!("Exit on \"{}\": {cause}", node.name()))
    };
    let mut next = loader.load(exit.path()).map_err(|error| fault(&error))?;
    let entrance = arrival(exit, &next.graph).map_err(|cause| fault(&cause))?;
    let ids = [graph, &next.graph].map(identity);
    for [owner, by] in Flags::carry(ids, graph, &shared.level_state, &mut next.graph) {
        ShowsProgress::on(&mut next.graph, handle_of(owner), Some(handle_of(by)));
    }
    arrive(&mut next.graph, entrance, (graph, player), shared);
    next.rendering_options
        .render_target
        .clone_from(&scene.rendering_options.render_target);

    // The engine gives a scene its sound as it is added, and takes that as it is removed.
    let spare = scenes.add(next);
    let (ticket, mut other) = scenes.take_reserve(spare);
    std::mem::swap(&mut scenes[handle], &mut other);
    let spare = scenes.put_back(ticket, other);
    scenes.remove(spare);
    Ok(true)
}

/// Where an exit puts the feet in its scene and the way that they face, if it names an entrance. The
/// error gives the remedy.
pub fn arrival(exit: &Exit, graph: &Graph) -> Result<Option<[Vec3; 2]>, String> {
    let place = exit
        .entrance_in(graph)?
        .map(|node| world_transform(graph, node));
    Ok(place.map(|place| [place.translation, place.transform_vector3(Vec3::Z)]))
}

/// Tells a scene from the others of a game. A copy of a file keeps its root's id, but has other exits.
fn identity(graph: &Graph) -> Uuid {
    let exits = graph
        .linear_iter()
        .filter_map(|node| node.try_get_script::<Exit>());
    let mut ways =
        Vec::from_iter(exits.map(|exit| format!("{}\n{}\n", exit.path(), *exit.entrance)));
    ways.sort_unstable();
    let digest = Digest::default().with(ways.concat().as_bytes()).value();
    Uuid::from_u128(graph[graph.get_root()].instance_id().0.as_u128() ^ u128::from(digest))
}

/// Puts the next scene's player at the entrance, and keeps from it what the game had forbidden the last.
fn arrive(
    graph: &mut Graph,
    entrance: Option<[Vec3; 2]>,
    (from, last): (&Graph, Handle<Node>),
    shared: &SceneState,
) -> Option<()> {
    let node = graph.try_get_node_mut(find_player(graph)?).ok()?;
    let (before, player) = (
        Character::of(from.try_get_node(last).ok()?)?,
        Character::of_mut(node)?,
    );
    for info in before.moves() {
        let name = MoveId::of(info.name);
        if before.motion.moves.is_forbidden(name)
            && !shared.level_state.is_locked(id_of(last), name)
        {
            player.set_move_forbidden(info.name, true);
        }
    }
    let [feet, facing] = entrance?.map(to_engine);
    player.teleport(feet);
    player.set_facing(facing);
    node.try_get_script_mut::<Respawner>()?.set_place(feet);
    Some(())
}
