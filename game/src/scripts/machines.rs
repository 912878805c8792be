//! A character's state machine, for the tools, which run no scripts.

use super::setups_on;
use crate::{
    animation::{
        states::{add_missing_states, UPPER_BODY},
        Animator,
    },
    character::find_model,
    limbs::lower_body,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{animation::absm::AnimationBlendingStateMachine, graph::Graph, node::Node},
};
use surefoot_core::{math::Vec3, tilt::Tilt};

/// Gives a character's machine the states that it would get as play starts, so that they can be
/// edited. Returns whether it lacked any.
pub fn complete_machine(graph: &mut Graph, character: Handle<Node>) -> bool {
    let completed = || {
        let node = graph.try_get_node(character).ok()?;
        let setup = setups_on(graph, node).next()?;
        let (handle, own) = Animator::machine_of(graph, character, setup.animator)?;
        let clips = graph.try_get(own.animation_player()).ok()?.animations();
        let (mut machine, names) = ((**own.machine()).clone(), setup.clips.cloned());
        add_missing_states(&mut machine, clips, &names.unwrap_or_default()).then_some(())?;
        let upper = machine.find_by_name_mut(UPPER_BODY).map(|(_, layer)| layer);
        let upper = upper.filter(|layer| layer.mask().inner().is_empty());
        if let Some((layer, model)) = upper.zip(find_model(graph, node, setup.model)) {
            layer.set_mask(lower_body(graph, model, Vec3::Z, Tilt::NONE).into());
        }
        Some((handle, machine))
    };
    completed().is_some_and(|(handle, machine)| {
        let node = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(handle);
        node.map(|node| node.set_machine(machine)).is_ok()
    })
}
