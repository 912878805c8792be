//! The settings and best-times files.

use crate::{settings::Graphics, BestTimes, Score, Settings};
use std::{
    fs,
    path::{Path, PathBuf},
};
use surefoot::Button;
use tempfile::{tempdir, TempDir};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/fixtures")
        .join(name)
}

fn file_with(contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file.toml");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn names(buttons: &[Button]) -> String {
    buttons
        .iter()
        .map(Button::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_settings_fixture_keeps_every_value() {
    let settings = Settings::read(&fixture("settings.toml")).unwrap();
    assert_eq!(settings.volume, 0.25);
    assert_eq!(settings.graphics, Graphics::Medium);
    assert!(settings.fullscreen);
    let controls = &settings.controls;
    assert_eq!(names(&controls.forward), "I PadNorth");
    assert_eq!(names(&controls.back), "K");
    assert_eq!(names(&controls.left), "J Numpad4");
    assert_eq!(names(&controls.right), "L 6");
    assert_eq!(names(&controls.jump), "MouseRight PadRightTrigger");
    assert_eq!(names(&controls.walk), "LeftCtrl");
    assert_eq!(names(&controls.debug_view), "");
    assert_eq!(controls.mouse_sensitivity, 0.5);
    assert_eq!(controls.stick_sensitivity, 90.0);
    assert!(controls.invert_look);
    assert_eq!(controls.dead_zone, 0.35);
    assert_eq!(names(&settings.shortcuts.pause), "Tab");
    assert_eq!(names(&settings.shortcuts.restart), "Backspace PadWest");

    let (_folder, printed) = file_with(settings.to_toml());
    assert_eq!(Settings::read(&printed).unwrap(), settings);
}

#[test]
fn missing_settings_are_written_out_with_every_default() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("new/settings.toml");
    assert_eq!(
        Settings::read_or_create(&path).unwrap(),
        Settings::default()
    );
    assert_eq!(Settings::read(&path).unwrap(), Settings::default());
    let written = fs::read_to_string(&path).unwrap();
    for (key, _) in Settings::default()
        .to_toml()
        .lines()
        .filter_map(|line| line.split_once('='))
    {
        assert!(
            written.contains(&format!("\n{key}=")),
            "{key} is not in the file"
        );
    }
}

#[test]
fn settings_that_are_left_out_keep_their_defaults() {
    let (_folder, path) = file_with("controls.invert_look = true");
    let mut expected = Settings::default();
    expected.controls.invert_look = true;
    assert_eq!(Settings::read(&path).unwrap(), expected);
}

#[test]
fn settings_read_the_same_however_they_were_typed_and_saved() {
    let text = fs::read_to_string(fixture("settings.toml")).unwrap();
    let variants = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        [b"# R\xe9glages\n", text.as_bytes()].concat(),
        text.to_lowercase().replace("medium", "Medium").into_bytes(),
        text.replace(" = ", "\t=").replace('"', "'").into_bytes(),
        text.replace("version = 1", "version = 1.0").into_bytes(),
        text.replace("90", "9e1")
            .replace("0.25", "+0.250")
            .into_bytes(),
    ];
    for variant in variants {
        let (_folder, path) = file_with(variant);
        assert_eq!(
            Settings::read(&path).unwrap(),
            Settings::read(&fixture("settings.toml")).unwrap()
        );
    }
}

#[test]
fn broken_settings_name_the_line_and_key_and_are_left_alone() {
    for (text, place, cause) in [
        ("\nvolume = 11", "line 2, volume", "from 0 to 1"),
        ("version = '1'", "line 1, version", "string"),
        ("volume = nan", "line 1, volume", "from 0 to 1"),
        ("volume = 0,5", "line 1, volume", "expected"),
        ("volum = 1", "line 1, volum", "`volume`"),
        ("graphics = 'best'", "line 1, graphics", "\"ultra\""),
        (
            "[controls]\r\n\r\njump = ['Space', 'Spcae']",
            "line 3, controls.jump[1]",
            "\"Spcae\"",
        ),
        (
            "[controls]\ndead_zone = 1",
            "line 2, controls.dead_zone",
            "from 0 to 0.9",
        ),
        (
            "[controls]\nmouse_sensitivity = -inf",
            "line 2, controls.mouse_sensitivity",
            "from 0 to 10",
        ),
        (
            "[controls]\ninvert_look = 'yes'",
            "line 2, controls.invert_look",
            "boolean",
        ),
        (
            "[shortcuts]\nquit = []",
            "line 2, shortcuts.quit",
            "`pause`",
        ),
        (
            "novelty = 1\nversion = 2",
            "line 2, version",
            "update the game",
        ),
    ] {
        let (_folder, path) = file_with(text);
        let message = Settings::read_or_create(&path).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("{}, {place}: ", path.display()))
                && message.contains(cause),
            "{message}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn settings_saved_as_utf_16_are_refused_with_the_remedy() {
    let (_folder, path) = file_with(b"\xff\xfev\0=\x001\0");
    let message = Settings::read(&path).unwrap_err().to_string();
    assert!(message.ends_with("Save the file as UTF-8"), "{message}");
}

#[test]
fn the_best_times_fixture_keeps_every_value() {
    let best = BestTimes::read(&fixture("best-times.toml")).unwrap();
    assert_eq!(best.get("slopes"), Some(Score::Seconds(41.25)));
    assert_eq!(best.get("climbing"), Some(Score::Seconds(75.5)));
    assert_eq!(best.get("platformer"), Some(Score::Seconds(28.017)));
    assert_eq!(best.get("ladders"), Some(Score::Seconds(31.0)));
    assert_eq!(best.get("runner"), Some(Score::Metres(1234.0)));
    assert_eq!(best.get("moon"), None);
}

#[test]
fn only_a_shorter_time_or_a_longer_run_is_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("new/best-times.toml");
    for amount in [20.0, 10.0, 30.0, f64::NAN, 15.0] {
        BestTimes::submit_to_file(&path, "slopes", Score::Seconds(amount)).unwrap();
        BestTimes::submit_to_file(&path, "runner", Score::Metres(amount)).unwrap();
    }
    let best = BestTimes::read(&path).unwrap();
    assert_eq!(best.get("slopes"), Some(Score::Seconds(10.0)));
    assert_eq!(best.get("runner"), Some(Score::Metres(30.0)));
}

#[test]
fn broken_best_times_name_the_line_and_key_and_are_never_overwritten() {
    for (text, place) in [
        ("[seconds]\nslopes = -1", "line 2, seconds.slopes"),
        ("[metres]\n\nrunner = 'far'", "line 3, metres.runner"),
        ("version = 2", "line 1, version"),
        ("[seconds", "line 1"),
    ] {
        let (_folder, path) = file_with(text);
        let message = BestTimes::submit_to_file(&path, "ladders", Score::Seconds(1.0))
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with(&format!("{}, {place}: ", path.display())),
            "{message}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn scores_read_as_a_stopwatch_and_a_tape_would() {
    assert_eq!(Score::Seconds(5.017).to_string(), "0:05.02");
    assert_eq!(Score::Seconds(119.999).to_string(), "2:00.00");
    assert_eq!(Score::Metres(12.9).to_string(), "12 m");
}
