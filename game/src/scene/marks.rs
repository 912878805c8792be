//! What a collider's scripts, and its body's, say that it is.

use super::{id_of, ColliderNode, HasLogic};
use fyrox::scene::{graph::Graph, node::Node};
use surefoot_core::{
    level::{Effect, Trigger},
    world::{Marks, Surface},
};

/// The component of a script that marks colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Climbable,
    OneWay,
    Ladder,
    Hazard,
    Goal,
    Checkpoint,
    Water,
    /// It has a [`Surface`] as a component too.
    Surface,
    Collectible,
    MustReach,
    KeepOut,
    Gravity,
    /// Its `Logic` says what it does.
    Trigger,
}

impl Mark {
    pub fn is_on(self, node: &Node) -> bool {
        node.scripts()
            .any(|script| script.query_component_ref::<Self>() == Some(&self))
    }
}

pub(super) fn marks_of(collider: ColliderNode, body: &Node) -> Marks {
    let scripts = || collider.base().scripts().chain(body.scripts());
    let has = |mark| scripts().any(|script| script.query_component_ref::<Mark>() == Some(&mark));
    marks_from(collider.is_sensor(), has)
}

pub(crate) fn marks_from(is_sensor: bool, has: impl Fn(Mark) -> bool) -> Marks {
    let (ladder, hazard, goal) = (has(Mark::Ladder), has(Mark::Hazard), has(Mark::Goal));
    let (water, gravity) = (has(Mark::Water), has(Mark::Gravity));
    Marks {
        // These work by being entered, so they block nothing even where the sensor box was not ticked.
        sensor: is_sensor
            || ladder
            || hazard
            || goal
            || water
            || gravity
            || [
                Mark::Checkpoint,
                Mark::Collectible,
                Mark::MustReach,
                Mark::KeepOut,
                Mark::Trigger,
            ]
            .into_iter()
            .any(&has),
        climbable: has(Mark::Climbable),
        one_way: has(Mark::OneWay),
        ladder,
        hazard,
        goal,
        water,
        gravity,
        block: false,
    }
}

/// What the scripts on a collider and on its body do to whoever is in it.
pub(super) fn triggers_of<'a>(
    graph: &'a Graph,
    collider: ColliderNode<'a>,
    body: &'a Node,
) -> impl Iterator<Item = Trigger> + 'a {
    [collider.base(), body].into_iter().flat_map(move |node| {
        node.scripts().filter_map(move |script| {
            let effect = match script.query_component_ref() {
                Some(Mark::Checkpoint) => Effect::Checkpoint,
                Some(Mark::Goal) => Effect::Goal,
                Some(Mark::Collectible) => Effect::Collectible,
                Some(Mark::Trigger) | None => HasLogic::in_script(script)?.effect(graph)?,
                _ => return None,
            };
            let owner = id_of(node.handle());
            Some(Trigger { owner, effect })
        })
    })
}

/// A collider's own comes before its body's.
pub(super) fn surface_of(collider: ColliderNode, body: &Node) -> Surface {
    let mut scripts = collider.base().scripts().chain(body.scripts());
    scripts
        .find_map(|script| script.query_component_ref())
        .copied()
        .unwrap_or_default()
}
