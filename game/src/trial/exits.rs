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
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene, SceneContainer},
};
use surefoot_core::{
    math::{to_engine, Vec3},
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
    let entrance = exit
        .entrance_in(&next.graph)
        .map_err(|cause| fault(&cause))?;
    for [owner, by] in Flags::carry(graph, &shared.level_state, &mut next.graph) {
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

/// Puts the next scene's player at the entrance, and keeps from it what the game had forbidden the last.
fn arrive(
    graph: &mut Graph,
    entrance: Option<Handle<Node>>,
    (from, last): (&Graph, Handle<Node>),
    shared: &SceneState,
) -> Option<()> {
    let place = entrance.map(|entrance| world_transform(graph, entrance));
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
    let place = place?;
    player.teleport(to_engine(place.translation));
    player.set_facing(to_engine(place.transform_vector3(Vec3::Z)));
    node.try_get_script_mut::<Respawner>()?
        .set_place(to_engine(place.translation));
    Some(())
}
