//! A trial's switches, gates and blocks, as scripts.

use crate::level::{Crumbling, Gate, Pushable, Switch, SwitchAction, Unlock, Unlocks, WorkedBy};
use fyrox::scene::base::Base;
use surefoot_core::trial::{CharacterEntry, SolidEntry, SwitchEntry, Who};

pub(super) fn attach_mechanisms(node: &mut Base, solid: &SolidEntry) {
    if !solid.needs.is_empty() {
        let mut script = Gate::default();
        *script.needs = solid.needs.clone();
        node.add_script(script);
    }
    if let Some(delay) = solid.crumble {
        let mut script = Crumbling::default();
        (*script.delay, *script.returns) = (delay as f32, solid.returns.unwrap_or(0.0) as f32);
        node.add_script(script);
    }
    if solid.pushable {
        node.add_script(Pushable::default());
    }
}

pub(super) fn switch(entry: &SwitchEntry) -> Switch {
    let mut script = Switch::default();
    *script.flag = entry.flag.clone();
    *script.action = SwitchAction::of(entry.action);
    *script.button = entry.button.clone();
    *script.seconds = entry.seconds as f32;
    *script.spends = entry.spends.clone();
    *script.needs = entry.needs.clone();
    *script.required = entry.required;
    *script.who = match entry.who {
        Who::Player => WorkedBy::Player,
        Who::Anyone => WorkedBy::Anyone,
    };
    script
}

pub(super) fn unlocks(character: &CharacterEntry) -> Unlocks {
    let mut script = Unlocks::default();
    let moves = character.unlocks().into_iter();
    *script.moves = moves
        .map(|(name, needs)| Unlock::new(name, needs))
        .collect();
    script
}
