//! What the level's scripts do about a character's events, for ticks that are played again and send none.

use super::{triggers::is_player, Checkpoint, Collectible, Goal, Hazard, Respawner};
use crate::{
    character::{Character, EventKind},
    runtime::SceneState,
    scene::id_of,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

pub(crate) fn react_unheard(
    graph: &mut Graph,
    shared: &mut SceneState,
    character: Handle<Node>,
    event: EventKind,
) {
    let kill = |node: &mut Node| {
        Character::of_mut(node)
            .into_iter()
            .for_each(Character::kill)
    };
    let (EventKind::TriggerEntered { collider } | EventKind::TriggerStayed { collider }) = event
    else {
        if event == EventKind::Crushed && graph[character].has_script::<Respawner>() {
            kill(&mut graph[character]);
        }
        return;
    };
    let Ok(body) = graph.try_get_node(collider).map(|node| node.parent()) else {
        return;
    };
    for owner in [collider, body] {
        let Ok(node) = graph.try_get_node(owner) else {
            continue;
        };
        let is_open = node
            .try_get_script::<Goal>()
            .is_some_and(|goal| !goal.is_reached())
            || node
                .try_get_script::<Collectible>()
                .is_some_and(|item| !item.is_collected());
        let (is_hazard, is_checkpoint) =
            (node.has_script::<Hazard>(), node.has_script::<Checkpoint>());
        if is_hazard {
            kill(&mut graph[character]);
        }
        if is_checkpoint {
            let is_staying = matches!(event, EventKind::TriggerStayed { .. });
            Checkpoint::admit(&mut graph[character], [owner, collider], is_staying, shared);
        }
        if is_open && is_player(graph, character) {
            set_progress(graph, shared, owner, Some(character));
            shared.progress.push([owner, character].map(id_of));
        }
    }
}

/// Makes a goal reached, or a collectible taken, `by` a character or by none.
pub(crate) fn set_progress(
    graph: &mut Graph,
    shared: &mut SceneState,
    owner: Handle<Node>,
    by: Option<Handle<Node>>,
) {
    let Ok(node) = graph.try_get_node_mut(owner) else {
        return;
    };
    if let Some(goal) = node.try_get_script_mut::<Goal>() {
        goal.set_reached_by(by);
    }
    if let Some(mut item) = node.try_get_script_mut::<Collectible>().map(std::mem::take) {
        node.set_enabled(by.is_none());
        item.set_collected(graph, by.is_some());
        if let Some(script) = graph[owner].try_get_script_mut() {
            *script = item;
        }
        graph.update_hierarchical_data_for_descendants(owner);
        shared.mirror.reread(graph, owner);
    }
}
