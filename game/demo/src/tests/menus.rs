//! From the devices' signals to a menu's commands.

use crate::{
    menu_input::{Command, MenuInput, Mode},
    Settings,
};
use surefoot::Signal;

fn press(name: &str) -> Signal {
    Signal::Pressed(name.parse().unwrap())
}

fn sticks(left: [f32; 2], right: [f32; 2]) -> Signal {
    Signal::Sticks {
        left: left.into(),
        right: right.into(),
    }
}

fn open_menu(settings: &Settings) -> MenuInput {
    let mut menu = MenuInput::new(settings);
    menu.set_mode(Mode::Menu);
    menu
}

fn commands(menu: &mut MenuInput, signals: &[Signal]) -> Vec<Command> {
    signals.iter().for_each(|signal| menu.on_signal(*signal));
    menu.take_commands()
}

#[test]
fn a_gamepad_works_every_menu_command() {
    use Command::*;
    let mut menu = open_menu(&Settings::default());
    let presses = [
        "PadUp", "PadDown", "PadLeft", "PadRight", "PadSouth", "PadEast", "PadStart", "PadNorth",
    ]
    .map(press);
    assert_eq!(
        commands(&mut menu, &presses),
        [Up, Down, Left, Right, Confirm, Back, Pause, Restart]
    );
    assert!(menu.is_on_gamepad());
    assert_eq!(commands(&mut menu, &[Signal::PadUnplugged]), [Interrupt]);
    assert!(!menu.is_on_gamepad());
}

#[test]
fn a_stick_steps_once_for_each_flick() {
    let mut menu = open_menu(&Settings::default());
    let path = [
        [0.7, 0.1],
        [1.0, 0.0],
        [0.5, 0.0],
        [0.9, 0.0],
        [0.0, 0.0],
        [0.3, -0.8],
        [0.0, 0.1],
        [-0.8, 0.3],
    ];
    let signals = path.map(|left| sticks(left, [0.0; 2]));
    assert_eq!(
        commands(&mut menu, &signals),
        [Command::Right, Command::Down, Command::Left]
    );
}

#[test]
fn a_menu_behind_another_window_ignores_the_gamepad() {
    let mut menu = open_menu(&Settings::default());
    assert_eq!(
        commands(&mut menu, &[Signal::Focused(false), press("PadSouth")]),
        [Command::Interrupt]
    );
}

#[test]
fn a_shortcut_on_a_menu_s_own_button_works_in_play_and_leaves_the_menu_working() {
    let mut settings = Settings::default();
    settings.shortcuts.pause = vec!["Up".parse().unwrap()];
    settings.shortcuts.restart = vec!["PadSouth".parse().unwrap()];
    let (mut menu, presses) = (open_menu(&settings), ["Up", "PadSouth"].map(press));
    assert_eq!(
        commands(&mut menu, &presses),
        [Command::Up, Command::Confirm]
    );
    menu.set_mode(Mode::Play);
    assert_eq!(
        commands(&mut menu, &presses),
        [Command::Pause, Command::Restart]
    );
}

#[test]
fn the_hints_have_each_button_of_the_players_moves() {
    use crate::{hints::for_level, style::Style, Settings};
    use surefoot::moves::MoveButton;

    let mut settings = Settings::default();
    settings
        .controls
        .moves
        .insert("dash".into(), vec!["Q".parse().unwrap()]);
    let moves = [MoveButton::DASH, MoveButton::new("glide", "Glide", &["G"])];
    let hints = for_level(&settings, Some(Style::SideOn), &moves, false);
    let shown: Vec<_> = hints
        .iter()
        .map(|hint| (hint.buttons.as_str(), hint.action))
        .collect();
    assert_eq!(shown[2..4], [("Q", "Dash"), ("G", "Glide")]);
}
