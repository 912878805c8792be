//! From the devices' signals to a menu's commands.

use crate::{
    double_click::DoubleClick,
    menu_input::{Command, MenuInput, Mode},
    Settings,
};
use surefoot::{moves::MoveButton, Signal};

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

    let mut settings = Settings::default();
    settings
        .controls
        .moves
        .insert("dash".into(), vec!["Q".parse().unwrap()]);
    let moves = [MoveButton::DASH, MoveButton::new("glide", "Glide", &["G"])];
    let hints = for_level(&settings, Some(Style::SideOn), false, &moves, false);
    let shown: Vec<_> = hints
        .iter()
        .map(|hint| (hint.buttons.as_str(), hint.action))
        .collect();
    assert_eq!(shown[2..4], [("Q", "Dash"), ("G", "Glide")]);
}

#[test]
fn the_hints_offer_to_look_only_where_the_player_turns_the_camera() {
    use crate::{
        hints::for_level,
        style::{can_look, Style},
        Settings,
    };
    use fyrox::{graph::SceneGraph, scene::graph::Graph};
    use surefoot::{FirstPersonCamera, FollowCamera, OrbitCamera, PieceKind};

    let offers_look = |graph: &Graph| {
        let style = Some(Style::ThirdPerson);
        let hints = for_level(&Settings::default(), style, can_look(graph), &[], false);
        hints.iter().any(|hint| hint.action == "Look")
    };
    let mut graph = Graph::new();
    PieceKind::Player.build(&mut graph);
    let camera = graph
        .find_from_root(&mut |node| node.is_camera())
        .unwrap()
        .0;
    assert!(offers_look(&graph));
    *graph[camera]
        .try_get_script_mut::<OrbitCamera>()
        .unwrap()
        .fixed = true;
    assert!(!offers_look(&graph));
    graph[camera].replace_script(0, Some(fyrox::script::Script::new(FollowCamera::default())));
    assert!(!offers_look(&graph));
    graph[camera].add_script(FirstPersonCamera::default());
    assert!(offers_look(&graph));
}

#[test]
fn a_held_direction_repeats_after_a_pause_until_it_is_let_go() {
    let release = Signal::Released("Right".parse().unwrap());
    let (out, back) = (sticks([1.0, 0.0], [0.0; 2]), sticks([0.0; 2], [0.0; 2]));
    for (down, up) in [(press("Right"), release), (out, back)] {
        let mut menu = open_menu(&Settings::default());
        let mut after = |signals: &[Signal], ticks| {
            signals.iter().for_each(|signal| menu.on_signal(*signal));
            (0..ticks).for_each(|_| menu.pass(1.0 / 60.0));
            menu.take_commands()
        };
        assert_eq!(after(&[down], 20), [Command::Right]);
        assert_eq!(after(&[], 32), [Command::Slide(1); 6]);
        assert_eq!(after(&[up], 60), []);
    }
}

#[test]
fn in_a_race_the_panel_leaves_the_second_player_every_key() {
    let mut settings = Settings::default();
    settings.second_player.dash = vec!["K".parse().unwrap()];
    let mut menu = MenuInput::new(&settings);
    let presses = ["Up", "Enter", "I", "K", "L"].map(press);
    menu.set_mode(Mode::Panel { is_race: true });
    assert_eq!(commands(&mut menu, &presses), [Command::Up, Command::Right]);
    menu.set_mode(Mode::Panel { is_race: false });
    assert_eq!(
        commands(&mut menu, &presses),
        [Command::Up, Command::Confirm]
    );
}

#[test]
fn the_two_players_share_only_the_keys_that_the_first_has_spare() {
    let [mut first, mut second] = Settings::default().seats();
    for button in [
        MoveButton::CROUCH,
        MoveButton::SPRINT,
        MoveButton::DASH,
        MoveButton::USE,
    ] {
        let key = second.buttons_for(&button)[0];
        assert!(
            !key.is_on_gamepad() && key != first.buttons_for(&button)[0],
            "{key}"
        );
    }
    for bound in first.lists_mut().filter(|bound| !bound.is_empty()) {
        assert!(second.lists_mut().all(|other| !other.contains(&bound[0])));
    }
}

#[test]
fn only_the_rest_of_a_double_click_is_kept_from_a_new_screen() {
    let (here, there) = ([100.0, 100.0].into(), [300.0, 100.0].into());
    for (wait, place, is_taken) in [(0.2, here, true), (0.6, here, false), (0.2, there, false)] {
        let mut guard = DoubleClick::default();
        assert!(!guard.takes(Command::Click(here)));
        guard.begin(Command::Click(here));
        guard.pass(wait);
        assert!(guard.takes(Command::Drag(there)) && !guard.takes(Command::Confirm));
        assert_eq!(guard.takes(Command::Click(place)), is_taken);
        assert_eq!(guard.takes(Command::Drag(there)), is_taken);
    }
}
