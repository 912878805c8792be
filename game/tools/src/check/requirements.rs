//! What a designer says that the player must, and must not, get into.

use fyrox::{
    graph::SceneGraph,
    scene::{base::SceneNodeId, graph::Graph},
};
use surefoot::internal::{handle_of, Mark};
use surefoot_core::{
    level::safe_place,
    plan::{Checkpoint, Course},
    world::NodeId,
};

/// A node that must, or must not, be entered.
pub(super) struct Requirement {
    pub mark: Mark,
    pub node: SceneNodeId,
    pub name: String,
    pub colliders: Vec<NodeId>,
    /// Where the player comes back after a death, by each collider of a checkpoint.
    pub respawns: Vec<Checkpoint>,
}

/// Call it before anything is replayed, which may collect a prize.
pub(super) fn requirements(graph: &Graph, course: &Course) -> Vec<Requirement> {
    let sensors = course
        .world
        .solids()
        .filter(|solid| solid.marks.sensor && solid.is_2d == course.rules.hull.is_2d);
    let mut requirements = Vec::<(NodeId, Requirement)>::new();
    for (solid, owner) in sensors.flat_map(|solid| [(solid, solid.collider), (solid, solid.body)]) {
        let Ok(node) = graph.try_get_node(handle_of(owner)) else {
            continue;
        };
        let marks = node
            .scripts()
            .filter_map(|script| script.query_component_ref::<Mark>().copied());
        for mark in marks.filter(|mark| noun_of(*mark).is_some()) {
            match requirements
                .iter_mut()
                .rev()
                .take(8)
                .find(|(known, required)| *known == owner && required.mark == mark)
            {
                Some((_, required)) => required.colliders.push(solid.collider),
                None => requirements.push((
                    owner,
                    Requirement {
                        mark,
                        node: node.instance_id(),
                        name: node.name().into(),
                        colliders: vec![solid.collider],
                        respawns: Vec::new(),
                    },
                )),
            }
        }
    }
    let with_respawns = |(_, mut required): (_, Requirement)| {
        let sensors = required
            .colliders
            .iter()
            .filter(|_| required.mark == Mark::Checkpoint);
        required.respawns = sensors
            .filter_map(|sensor| respawn_of(course, *sensor))
            .collect();
        required
    };
    requirements.into_iter().map(with_respawns).collect()
}

fn respawn_of(course: &Course, sensor: NodeId) -> Option<Checkpoint> {
    let (solid, scratch) = (course.world.get(sensor)?, &mut Default::default());
    let (Ok(feet) | Err(feet)) = safe_place(
        &course.rules,
        (&course.world, course.clock),
        scratch,
        solid,
        course.floor,
    );
    Some(Checkpoint { sensor, feet })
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
