//! The controls shown along the bottom of the window, as the player has bound them.

use super::{menu_input::panel_keys, style::Style, Settings};
use surefoot::{moves::MoveButton, Bindings, Button};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hint {
    pub buttons: String,
    pub action: &'static str,
}

/// A level's tip, with the name of its button, which may be empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub buttons: String,
    pub text: String,
}

/// Leaves out what has no button.
fn hints<const N: usize>(all: [(String, &'static str); N]) -> Vec<Hint> {
    let bound = all.into_iter().filter(|(buttons, _)| !buttons.is_empty());
    bound
        .map(|(buttons, action)| Hint { buttons, action })
        .collect()
}

fn first_name(buttons: &[Button], on_gamepad: bool) -> String {
    let button = buttons
        .iter()
        .find(|button| button.is_on_gamepad() == on_gamepad);
    button.map_or(String::new(), |button| {
        button.to_string().trim_start_matches("Pad").into()
    })
}

pub(super) fn for_end_of_replay(settings: &Settings, on_gamepad: bool) -> Vec<Hint> {
    hints([
        (
            first_name(&settings.shortcuts.restart, on_gamepad),
            "Watch again",
        ),
        (first_name(&settings.shortcuts.pause, on_gamepad), "Quit"),
    ])
}

pub(super) fn for_menu(on_gamepad: bool) -> Vec<Hint> {
    let (choose, confirm) = if on_gamepad {
        ("Left stick", "South")
    } else {
        ("Arrows", "Enter")
    };
    hints([(choose.into(), "Choose"), (confirm.into(), "Confirm")])
}

pub(super) fn advice(
    controls: &Bindings,
    button: &str,
    text: &str,
    moves: &[MoveButton],
    on_gamepad: bool,
) -> Advice {
    let buttons = match moves.iter().find(|known| known.name == button) {
        Some(button) => controls.buttons_for(button),
        None if button == "jump" => controls.jump.clone(),
        None => Vec::new(),
    };
    Advice {
        buttons: first_name(&buttons, on_gamepad),
        text: text.into(),
    }
}

pub(super) fn for_level(
    settings: &Settings,
    style: Option<Style>,
    can_look: bool,
    moves: &[MoveButton],
    on_gamepad: bool,
) -> Vec<Hint> {
    let name = |buttons: &Vec<Button>| first_name(buttons, on_gamepad);
    let (controls, shortcuts) = (&settings.controls, &settings.shortcuts);
    let keys = [
        &controls.forward,
        &controls.left,
        &controls.back,
        &controls.right,
    ]
    .map(name);
    let (moving, looking) = match on_gamepad {
        true => ("Left stick".into(), "Right stick".into()),
        false => (keys.join(" ").trim().into(), "Mouse".into()),
    };
    let jump = name(&controls.jump);
    let mut shown = match style {
        Some(Style::ThirdPerson) => hints([
            (moving, "Move"),
            (if can_look { looking } else { String::new() }, "Look"),
            (jump, "Jump"),
            (name(&controls.walk), "Walk"),
        ]),
        Some(Style::SideOn) => hints([(moving, "Move, climb"), (jump, "Jump")]),
        Some(Style::Runner) => hints([(jump, "Jump, and again in the air")]),
        None => Vec::new(),
    };
    for button in moves.iter().filter(|_| style.is_some()) {
        shown.extend(hints([(name(&controls.buttons_for(button)), button.label)]));
    }
    let restart =
        Some(name(&shortcuts.restart)).filter(|_| can_restart(settings, moves, on_gamepad));
    shown.extend(hints([
        (restart.unwrap_or_default(), "Restart"),
        (name(&shortcuts.pause), "Pause"),
        (name(&shortcuts.tuning), "Tune"),
        (name(&controls.debug_view), "Debug"),
    ]));
    shown
}

/// A button that a move has too, as a gamepad's for `use` has, does not restart in play.
pub(super) fn can_restart(settings: &Settings, moves: &[MoveButton], on_gamepad: bool) -> bool {
    let mut taken = moves
        .iter()
        .flat_map(|button| settings.controls.buttons_for(button));
    !taken.any(|button| {
        button.is_on_gamepad() == on_gamepad && settings.shortcuts.restart.contains(&button)
    })
}

/// One player's share of a race's screen. `has_pad` is whether one has joined that seat.
pub(super) fn for_seat(
    seats: &[Bindings; 2],
    seat: usize,
    can_look: bool,
    moves: &[MoveButton],
    has_pad: bool,
) -> Vec<Hint> {
    let controls = &seats[seat];
    let name = |buttons: &Vec<Button>| first_name(buttons, has_pad);
    let together = |lists: &[&Vec<Button>]| {
        Vec::from_iter(lists.iter().copied().map(name))
            .join(" ")
            .trim()
            .to_owned()
    };
    let keys = together(&[
        &controls.forward,
        &controls.left,
        &controls.back,
        &controls.right,
    ]);
    let (moving, looking) = match (has_pad, seat) {
        (true, _) => ("Left stick".into(), "Right stick".into()),
        (false, 0) => (keys, "Mouse".into()),
        (false, _) => (
            keys.replace("Up Left Down Right", "Arrows"),
            together(&[&controls.look_left, &controls.look_right]),
        ),
    };
    let mut shown = hints([
        (moving, "Move"),
        (if can_look { looking } else { String::new() }, "Look"),
        (name(&controls.jump), "Jump"),
    ]);
    for button in moves {
        shown.extend(hints([(name(&controls.buttons_for(button)), button.label)]));
    }
    if !has_pad && seat == 1 {
        shown.extend(hints([("Any pad button".into(), "Join")]));
    }
    shown
}

pub(super) fn for_panel(on_gamepad: bool, is_race: bool) -> Vec<Hint> {
    let keys = panel_keys(is_race);
    let (choose, adjust) = if on_gamepad {
        ("Pad up, down".into(), "Pad left, right".into())
    } else {
        (keys[..2].join(" "), keys[2..4].join(" "))
    };
    hints([(choose, "Choose"), (adjust, "Change")])
}
