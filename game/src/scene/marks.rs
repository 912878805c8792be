//! What a collider's scripts, and its body's, say that it is.

use super::ColliderNode;
use fyrox::scene::node::Node;
use surefoot_core::world::Marks;

/// The component of a script that marks colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Climbable,
    OneWay,
    Ladder,
    Hazard,
    Goal,
    Checkpoint,
    Collectible,
}

pub(super) fn marks_of(collider: ColliderNode, body: &Node) -> Marks {
    let scripts = || collider.base().scripts().chain(body.scripts());
    let has = |mark| scripts().any(|script| script.query_component_ref::<Mark>() == Some(&mark));
    let (ladder, hazard, goal) = (has(Mark::Ladder), has(Mark::Hazard), has(Mark::Goal));
    Marks {
        // These work by being entered, so they block nothing even where the sensor box was not ticked.
        sensor: collider.is_sensor()
            || ladder
            || hazard
            || goal
            || has(Mark::Checkpoint)
            || has(Mark::Collectible),
        climbable: has(Mark::Climbable),
        one_way: has(Mark::OneWay),
        ladder,
        hazard,
        goal,
    }
}
