//! What a designer says that the player must, and must not, get into.

use super::search::Snapshot;
use fyrox::{graph::SceneGraph, scene::base::SceneNodeId};
use surefoot::internal::{handle_of, Mark};
use surefoot_core::world::NodeId;

/// A node that must, or must not, be entered.
pub(super) struct Claim {
    pub mark: Mark,
    pub node: SceneNodeId,
    pub name: String,
    pub colliders: Vec<NodeId>,
}

/// Call it before anything is replayed, which may collect a prize.
pub(super) fn claims(snapshot: &Snapshot) -> Vec<Claim> {
    let (graph, world) = (&snapshot.simulation.scene().graph, &snapshot.level.world);
    let sensors = world
        .solids()
        .filter(|solid| solid.marks.sensor && solid.is_2d == snapshot.level.rules.hull.is_2d);
    let mut claims = Vec::<(NodeId, Claim)>::new();
    for (solid, owner) in sensors.flat_map(|solid| [(solid, solid.collider), (solid, solid.body)]) {
        let Ok(node) = graph.try_get_node(handle_of(owner)) else {
            continue;
        };
        let marks = node
            .scripts()
            .filter_map(|script| script.query_component_ref::<Mark>().copied());
        for mark in marks.filter(|mark| noun_of(*mark).is_some()) {
            match claims
                .iter_mut()
                .rev()
                .take(8)
                .find(|(known, claim)| *known == owner && claim.mark == mark)
            {
                Some((_, claim)) => claim.colliders.push(solid.collider),
                None => claims.push((
                    owner,
                    Claim {
                        mark,
                        node: node.instance_id(),
                        name: node.name().into(),
                        colliders: vec![solid.collider],
                    },
                )),
            }
        }
    }
    claims.into_iter().map(|(_, claim)| claim).collect()
}

pub(super) fn noun_of(mark: Mark) -> Option<&'static str> {
    Some(match mark {
        Mark::Goal => "goal",
        Mark::Checkpoint => "checkpoint",
        Mark::Collectible => "collectible",
        Mark::MustReach | Mark::KeepOut => "box",
        _ => return None,
    })
}
