//! Takes a machine's layers from state to state, always at once.

use fyrox::{
    core::pool::Handle,
    scene::animation::{
        absm::{Machine, MachineLayer, State},
        AnimationContainer,
    },
};
use smallvec::{smallvec, SmallVec};

type States = SmallVec<[Handle<State>; 8]>;

/// Enters the states of one layer that its transitions do not lead to.
#[derive(Debug, Default)]
pub(super) struct Switcher {
    wanted: Option<Handle<State>>,
    /// Where the layer was before it was sent to a state that it has no way out of.
    interrupted: Option<Handle<State>>,
}

impl Switcher {
    /// Acts only when the wish changes, so the user's own states are left to play. With no wish, the
    /// layer goes back to what was interrupted.
    pub fn want(
        &mut self,
        layer: &mut MachineLayer,
        clips: &mut AnimationContainer,
        wanted: Option<Handle<State>>,
    ) {
        let before = std::mem::replace(&mut self.wanted, wanted);
        if before == wanted {
            return;
        }
        let active = active_state(layer);
        let is_stranded = before == Some(active) && exits(layer, active).next().is_none();
        let first = || Some(layer.states().pair_iter().next()?.0);
        let next = match wanted {
            None if is_stranded => self.interrupted.take().or_else(first),
            _ => wanted,
        };
        if let Some(next) = next.filter(|next| !leads_to(layer, active, *next)) {
            if !is_stranded {
                self.interrupted = Some(active);
            }
            enter(layer, clips, next);
        }
    }
}

/// Takes every transition of a layer that applies, one after another. Returns the last one's seconds.
pub(super) fn follow_transitions(
    machine: &mut Machine,
    index: usize,
    clips: &mut AnimationContainer,
) -> Option<f32> {
    let mut seen: States = smallvec![active_state(&machine.layers()[index])];
    let mut seconds = None;
    loop {
        let active = seen[seen.len() - 1];
        let mut transitions = machine.layers()[index].transitions().iter();
        let next = transitions.find(|it| {
            it.source() == active
                && it.dest() != active
                && it.condition().calculate_value(machine.parameters(), clips)
        });
        let Some(next) = next.filter(|it| !seen.contains(&it.dest())) else {
            return seconds;
        };
        seconds = Some(next.transition_time());
        seen.push(next.dest());
        enter(
            &mut machine.layers_mut()[index],
            clips,
            seen[seen.len() - 1],
        );
    }
}

/// Where the engine has left a layer in a transition, that is the state that it leads to.
pub(super) fn active_state(layer: &MachineLayer) -> Handle<State> {
    match layer.transitions().try_borrow(layer.active_transition()) {
        Ok(transition) if layer.active_state().is_none() => transition.dest(),
        _ => layer.active_state(),
    }
}

fn enter(layer: &mut MachineLayer, clips: &mut AnimationContainer, next: Handle<State>) {
    let [left, entered] = [active_state(layer), next].map(|it| layer.states().try_borrow(it));
    let leaving = left.into_iter().flat_map(|it| &it.on_leave_actions);
    let entering = entered.into_iter().flat_map(|it| &it.on_enter_actions);
    leaving.chain(entering).for_each(|it| it.apply(clips));
    // The engine has no other way to set the active state.
    layer.set_entry_state(next);
}

fn exits(layer: &MachineLayer, state: Handle<State>) -> impl Iterator<Item = Handle<State>> + '_ {
    let transitions = layer.transitions().iter();
    transitions
        .filter(move |it| it.source() == state)
        .map(|it| it.dest())
}

fn leads_to(layer: &MachineLayer, from: Handle<State>, to: Handle<State>) -> bool {
    let (mut reached, mut next): (SmallVec<[_; 32]>, _) = (smallvec![from], 0);
    while let Some(&state) = reached.get(next).filter(|_| !reached.contains(&to)) {
        for exit in exits(layer, state) {
            if !reached.contains(&exit) {
                reached.push(exit);
            }
        }
        next += 1;
    }
    reached.contains(&to)
}
