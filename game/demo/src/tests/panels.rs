//! The Settings menu with its file, and the tuning panel with a real player.

use super::company::opened;
use crate::{
    company::Company,
    form::{Edit, Form},
    settings::buttons,
    settings_menu::SettingsMenu,
    style::Style,
    tuning::{Request, Tuning},
    Settings,
};
use std::fs;
use surefoot::{find_player, moves::MoveButton, trial::Trial, Intent};

fn line_of(form: &Form, label: &str) -> usize {
    form.lines
        .iter()
        .position(|line| line.label == label)
        .unwrap()
}

fn edit(menu: &mut SettingsMenu, settings: &mut Settings, label: &str, edit: Edit) {
    menu.edit(line_of(&menu.form(settings), label), edit, settings);
}

fn rebind(menu: &mut SettingsMenu, settings: &mut Settings, label: &str, button: &str) {
    edit(menu, settings, label, Edit::Confirm);
    menu.bind(button.parse().unwrap(), settings);
    assert!(!menu.is_waiting());
}

#[test]
fn a_button_replaces_its_like_and_leaves_its_old_action() {
    let (mut menu, mut settings) = (SettingsMenu::default(), Settings::default());
    for (label, button) in [
        ("Jump", "W"),
        ("Jump", "PadWest"),
        ("Crouch", "Escape"),
        ("Pause", "O"),
    ] {
        rebind(&mut menu, &mut settings, label, button);
    }
    assert_eq!(settings.controls.jump, buttons(&["W", "PadWest"]));
    assert_eq!(settings.controls.forward, buttons(&["Up", "PadUp"]));
    assert_eq!(settings.controls.moves["dash"], buttons(&["E"]));
    assert_eq!(
        settings.controls.moves["crouch"],
        buttons(&["C", "PadEast"])
    );
    assert_eq!(
        settings.shortcuts.pause,
        buttons(&["Escape", "O", "PadStart"])
    );
    edit(&mut menu, &mut settings, "Reset buttons", Edit::Confirm);
    assert_eq!(settings, Settings::default());
    edit(&mut menu, &mut settings, "Buttons of", Edit::Step(1));
    rebind(&mut menu, &mut settings, "Jump", "M");
    assert_eq!(
        settings.seats().map(|seat| seat.jump[0].to_string()),
        ["Space", "M"]
    );
}

#[test]
fn saving_changes_only_the_values_that_were_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let text = "# Mine.\nvolume = 1   # loud\nnovelty = 'kept'\ncontrols.walk = ['leftalt']\n\n[later]\nkey = 1 # too\n";
    for typed in [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ] {
        fs::write(&path, typed).unwrap();
        assert!(Settings::read(&path).is_err());
        let before = Settings::read_for_play(&path).unwrap();
        assert!(before.passed_over.is_some() && before.controls.walk == buttons(&["LeftAlt"]));
        let (mut menu, mut settings) = (SettingsMenu::default(), before.clone());
        edit(&mut menu, &mut settings, "Volume", Edit::Slide(0.31));
        edit(&mut menu, &mut settings, "Graphics", Edit::Step(-1));
        rebind(&mut menu, &mut settings, "Dash", "Q");
        settings.save_changes(&before, &path).unwrap();

        let saved = fs::read_to_string(&path).unwrap();
        for line in text.replace("= 1   #", "= 0.3   #").lines() {
            assert!(saved.lines().any(|kept| kept == line), "{line} in {saved}");
        }
        assert!(
            !saved.contains("shortcuts") && !saved.contains("jump"),
            "{saved}"
        );
        let read = Settings::read_for_play(&path).unwrap();
        assert_eq!((read.volume, read.graphics), (0.3, settings.graphics));
        assert_eq!(
            read.controls.buttons_for(&MoveButton::DASH),
            buttons(&["Q", "PadWest"])
        );
    }
}

#[test]
fn a_file_that_saving_would_spoil_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let mut settings = Settings::default();
    settings.volume = 0.1;
    for (bytes, cause) in [
        (&b"volume = ["[..], "line 1"),
        (b"# R\xe9glages", "UTF-8"),
        (b"version = 2", "update the game"),
    ] {
        fs::write(&path, bytes).unwrap();
        let fault = settings
            .save_changes(&Settings::default(), &path)
            .unwrap_err()
            .to_string();
        assert!(
            fault.contains(cause) && fs::read(&path).unwrap() == bytes,
            "{fault}"
        );
    }
}

#[test]
fn each_preset_reaches_the_player_and_its_copy_is_a_trial_s_table() {
    for (level, style) in [
        ("slopes", Style::ThirdPerson),
        ("dash", Style::SideOn),
        ("runner", Style::Runner),
    ] {
        let mut jumps = Vec::new();
        for preset in 0..4 {
            let (mut simulation, _) = opened(level, Company::Alone);
            (0..30).for_each(|_| simulation.step(Intent::default()));
            let graph = &mut simulation.scene_mut().graph;
            let player = find_player(graph).unwrap();
            let mut tuning = Tuning::of(&mut graph[player], style).unwrap();
            (0..preset).for_each(|_| assert_eq!(tuning.edit(0, Edit::Step(1)), None));
            assert_eq!(tuning.is_changed(), preset > 0);
            tuning.apply(&mut graph[player]);
            assert_eq!(
                Tuning::of(&mut graph[player], style).unwrap().to_toml(),
                tuning.to_toml()
            );

            let Some(Request::Copy(table)) =
                tuning.edit(line_of(&tuning.form(), "Copy the values"), Edit::Confirm)
            else {
                panic!("nothing was copied");
            };
            let place = if style == Style::ThirdPerson {
                "world = '3d'\n[character]\nfeet = [0, 0, 0]"
            } else {
                "world = '2d'\n[character]\nfeet = [0, 0]"
            };
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("trial.toml");
            fs::write(&path, format!("seconds = 1\n{place}\n{table}")).unwrap();
            Trial::load(&path).unwrap();

            let mut rise = |_| {
                simulation.step(Intent::default().with_jump(true));
                simulation.row().unwrap().feet[1]
            };
            let height: f64 = (0..30).map(&mut rise).sum();
            assert!(
                jumps.iter().all(|other: &f64| (other - height).abs() > 0.1),
                "{level}: {jumps:?} {height}"
            );
            jumps.push(height);
        }
    }
}

#[test]
fn a_page_tunes_the_moves_that_the_player_has_and_a_preset_gives_it_momentum() {
    let (mut simulation, _) = opened("springs", Company::Alone);
    let graph = &mut simulation.scene_mut().graph;
    let player = find_player(graph).unwrap();
    let mut tuning = Tuning::of(&mut graph[player], Style::ThirdPerson).unwrap();
    (0..2).for_each(|_| _ = tuning.edit(line_of(&tuning.form(), "Preset"), Edit::Step(-1)));
    tuning.edit(line_of(&tuning.form(), "Page"), Edit::Step(-1));
    tuning.edit(line_of(&tuning.form(), "Dash"), Edit::Slide(1.0));
    tuning.apply(&mut graph[player]);
    let mover = graph[player]
        .try_get_script::<surefoot::PlayerMovement>()
        .unwrap();
    let dasher = graph[player].try_get_script::<surefoot::Dasher>().unwrap();
    assert_eq!((*mover.turn_radius, *dasher.distance), (1.5, 10.0));
}

#[test]
fn a_binding_says_what_else_had_its_key() {
    let (mut menu, mut settings) = (SettingsMenu::default(), Settings::default());
    for (button, remark) in [
        ("W", "W is no longer Forward."),
        ("Slash", "Slash is also player 2's Crouch."),
        ("M", "Each change is saved as it is made."),
    ] {
        rebind(&mut menu, &mut settings, "Jump", button);
        assert_eq!(menu.form(&settings).footnote, remark);
    }
}

#[test]
fn values_set_by_hand_outlast_the_presets_and_each_arrow_goes_its_own_way() {
    let (mut simulation, _) = opened("dash", Company::Alone);
    let graph = &mut simulation.scene_mut().graph;
    let player = find_player(graph).unwrap();
    let mut tuning = Tuning::of(&mut graph[player], Style::SideOn).unwrap();
    tuning.edit(line_of(&tuning.form(), "Run speed"), Edit::Slide(0.9));
    let by_hand = tuning.to_toml();
    let (back, forward) = (Edit::Slide(0.05), Edit::Slide(1.5));
    for (click, preset) in [
        (forward, "Level's own"),
        (back, "Your own"),
        (back, "Heavy"),
        (forward, "Your own"),
    ] {
        tuning.edit(0, click);
        assert_eq!(tuning.form().lines[0].value, preset);
        assert_eq!(tuning.to_toml() == by_hand, preset == "Your own");
    }
}
