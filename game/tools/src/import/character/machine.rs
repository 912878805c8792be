//! Keeps a prefab's state machine in step with its clips, and leaves the user's edits in it.

use super::prefab::Prefab;
use fyrox::{
    graph::SceneGraph,
    scene::animation::{
        absm::{AnimationBlendingStateMachine, MachineLayer, PoseNode, State},
        AnimationContainer,
    },
};
use surefoot::internal::complete_machine;

impl Prefab {
    pub fn set_states(&mut self) {
        let graph = &mut self.scene.graph;
        let clips = (**graph[self.clips].animations()).clone();
        let machines = graph
            .linear_iter_mut()
            .filter_map(|node| node.cast_mut::<AnimationBlendingStateMachine>());
        for machine in machines.filter(|it| it.animation_player() == self.clips) {
            for layer in machine.machine_mut().layers_mut() {
                drop_states_of_lost_clips(layer, &clips);
            }
        }
        let root = graph.get_root();
        complete_machine(graph, root);
    }
}

/// One that the user has wired stays, and the level check tells of it.
fn drop_states_of_lost_clips(layer: &mut MachineLayer, clips: &AnimationContainer) {
    let has_lost_clip = |state: &State| {
        let mut own = Default::default();
        state.collect_animations(layer.nodes(), &mut own);
        own.iter().any(|clip| clips.try_get(*clip).is_err())
    };
    let is_wired = |state| {
        let mut transitions = layer.transitions().iter();
        layer.entry_state() == state
            || transitions.any(|it| [it.source(), it.dest()].contains(&state))
    };
    let states = layer.states().pair_iter();
    let lost = states.filter(|(handle, state)| has_lost_clip(state) && !is_wired(*handle));
    for state in Vec::from_iter(lost.map(|(handle, _)| handle)) {
        layer.states_mut().free(state);
        layer
            .nodes_mut()
            .retain(|node: &PoseNode| node.parent_state != state);
    }
}
