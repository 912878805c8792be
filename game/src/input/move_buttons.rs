//! What the buttons of the registered moves are bound to.

use super::{Bindings, Button};
use crate::moves::{MoveButton, MoveScript};
use fyrox::core::log::Log;

#[derive(Debug, Default)]
pub(super) struct MoveButtons {
    pub bound: Vec<(&'static str, Vec<Button>)>,
    /// How many moves there were when those were listed.
    move_count: Option<usize>,
}

impl MoveButtons {
    pub fn keep_up(&mut self, bindings: &Bindings) {
        let count = Some(MoveScript::count());
        if std::mem::replace(&mut self.move_count, count) == count {
            return;
        }
        self.bound.clear();
        let registered = MoveScript::all()
            .into_iter()
            .flat_map(|script| script.info.buttons);
        let built_in = &[
            MoveButton::CROUCH,
            MoveButton::SPRINT,
            MoveButton::DASH,
            MoveButton::USE,
        ];
        for button in built_in
            .iter()
            .chain(registered)
            .filter(|button| button.is_extra())
        {
            for fault in button
                .defaults
                .iter()
                .filter_map(|name| name.parse::<Button>().err())
            {
                Log::warn(format!(
                    "The defaults of the button \"{}\": {fault}.",
                    button.name
                ));
            }
            if !self.has(button.name) {
                self.bound.push((button.name, bindings.buttons_for(button)));
            }
        }
        for name in bindings.moves.keys().filter(|name| !self.has(name)) {
            let known: Vec<_> = self.bound.iter().map(|(name, _)| *name).collect();
            Log::warn(format!(
                "The controls bind `moves.{name}`, which no move has. Use one of {}.",
                known.join(", ")
            ));
        }
    }

    fn has(&self, name: &str) -> bool {
        self.bound.iter().any(|(known, _)| *known == name)
    }
}
