//! Tells of a slip in the name of a move or a button, which would otherwise do nothing.

use super::MoveScript;
use crate::fields::report_once;
use surefoot_core::rules::{Buttons, Intent, MoveButton, MoveId};

/// The id of the move that a game's code has named.
pub(crate) fn move_named(name: &str) -> MoveId {
    if !MoveScript::any(|script| script.info.name == name) {
        let known: Vec<_> = MoveScript::all().iter().map(|it| it.info.name).collect();
        report_once(format!(
            "No move is named \"{name}\". Register it, or use one of {}.",
            known.join(", ")
        ));
    }
    MoveId::of(name)
}

/// Looks at the buttons of an intent that a game's code has made.
#[inline]
pub(crate) fn check_buttons(intent: &Intent) {
    if intent.move_buttons() != Buttons::NONE || Buttons::left_out().is_some() {
        report_unknown(intent.move_buttons());
    }
}

fn report_unknown(mut buttons: Buttons) {
    if let Some(name) = Buttons::left_out() {
        report_left_out(name);
    }
    // A level's switches read this one.
    buttons = buttons.without(Buttons::named(MoveButton::USE.name));
    MoveScript::any(|script| {
        for button in script.info.buttons {
            buttons = buttons.without(Buttons::named(button.name));
        }
        buttons == Buttons::NONE
    });
    for name in buttons.names() {
        report_once(format!(
            "No move has a button named \"{name}\". Correct the name, or add it to a move's BUTTONS."
        ));
    }
}

fn report_left_out(name: &str) {
    report_once(format!(
        "The button \"{name}\" does nothing, as moves may have 32 in all. Have moves share buttons."
    ));
}
