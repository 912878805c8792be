//! The executor's command line, up to where it would open a window. It has no display here, so
//! [`NO_DISPLAY`] means that all else was in order.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::{tempdir, TempDir};

const NO_DISPLAY: &str = "there is no display";
const LADDERS: [&str; 2] = ["--override-scene", "data/scenes/ladders.rgs"];

/// A user with an empty home folder, who is in it.
struct User {
    home: TempDir,
}

impl User {
    fn new() -> Self {
        Self {
            home: tempdir().unwrap(),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn executor(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_executor"));
        command
            .current_dir(&self.home)
            .env_clear()
            .env("HOME", self.home.path());
        command
    }

    /// Returns all that the executor printed.
    #[track_caller]
    fn run_in(&self, folder: &Path, arguments: &[&str], status: i32) -> String {
        let output = self
            .executor()
            .args(arguments)
            .current_dir(folder)
            .output()
            .unwrap();
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{arguments:?}: {printed}"
        );
        assert!(!printed.contains("panicked"), "{printed}");
        printed
    }

    #[track_caller]
    fn sees(&self, arguments: &[&str], status: i32, expected: &[&str]) {
        let printed = self.run_in(self.home.path(), arguments, status);
        assert!(
            expected.iter().all(|part| printed.contains(part)),
            "{expected:?} is not in: {printed}"
        );
    }
}

#[test]
fn help_and_version_work_and_write_nothing() {
    let user = User::new();
    user.sees(
        &["--help"],
        0,
        &["--override-scene", "--record", "trial", "check"],
    );
    user.sees(&["--version"], 0, &[env!("CARGO_PKG_VERSION")]);
    assert_eq!(fs::read_dir(user.home.path()).unwrap().count(), 0);
}

#[test]
fn bad_arguments_exit_2_and_are_named() {
    let user = User::new();
    user.sees(&["--fly"], 2, &["--fly"]);
    user.sees(&["--start-at", "1,2,3"], 2, &["--override-scene"]);
    for point in ["1,2", "1,2,3,4", "1,nan,3", "1,2,1e30", "here"] {
        user.sees(
            &["-o", "a.rgs", "--start-at", point],
            2,
            &["--start-at", "three numbers"],
        );
    }
    user.sees(
        &["-o", "a.rgs", "--start-at", "1,2,3", "--record", "a.toml"],
        2,
        &["--record"],
    );
    user.sees(&["--record", "nowhere/a.toml"], 2, &["nowhere/a.toml"]);
    user.sees(&["--record", "a", "--trace", "./a"], 2, &["two outputs"]);
    fs::write(user.path("mine.rgs"), "").unwrap();
    user.sees(
        &["-o", "mine.rgs", "--record", "mine.rgs"],
        2,
        &["is an input"],
    );
    user.sees(&["trial", "a.toml", "b.toml", "--watch"], 2, &["one trial"]);
    user.sees(&["trial", "a.toml", "--watch"], 2, &["a.toml"]);
}

#[test]
fn a_play_replaces_only_an_earlier_recording_and_trace() {
    let user = User::new();
    let by_hand = "scene = 'data/scenes/ladders.rgs'\nseconds = 0.1";
    fs::write(user.path("mine.toml"), by_hand).unwrap();
    for option in ["--record", "--trace"] {
        user.sees(&[option, "mine.toml"], 2, &["mine.toml", "would replace"]);
    }
    let mut recorder = surefoot::trial::Recorder::of_scene(LADDERS[1], Some(7), 60.0);
    recorder.record(surefoot::Intent::moving(0.3, 1.0));
    let recording = recorder.to_trial(false).unwrap();
    recording.save(user.path("bug")).unwrap();
    user.sees(&["trial", "bug", "--trace", "rows"], 0, &[]);
    user.sees(&["--record", "bug", "--trace", "rows"], 1, &[NO_DISPLAY]);
    user.sees(&["--record", "rows"], 2, &["would replace"]);
    user.sees(
        &["check", "--route", "bug", "mine.toml"],
        2,
        &["would replace"],
    );
}

#[test]
fn a_play_from_elsewhere_is_not_recorded() {
    let user = User::new();
    let output = user
        .executor()
        .args(["--record", "a.toml"])
        .env("SUREFOOT_START_AT", "1,2,3")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Unset SUREFOOT_START_AT"));
}

#[test]
fn a_scene_that_cannot_be_played_is_named_with_the_cause() {
    let user = User::new();
    fs::write(user.path("notes.rgs"), "not a scene").unwrap();
    fs::copy("../data/prefabs/pieces/block.rgs", user.path("dark.rgs")).unwrap();
    let whole = fs::read(user.path("dark.rgs")).unwrap();
    fs::write(user.path("half.rgs"), &whole[..whole.len() / 2]).unwrap();
    for (scene, cause) in [
        ("missing.rgs", "cannot be opened"),
        ("notes.rgs", "not a whole Fyrox scene"),
        ("half.rgs", "not a whole Fyrox scene"),
        ("dark.rgs", "no enabled camera"),
    ] {
        user.sees(&["--override-scene", scene], 2, &[scene, cause]);
    }
}

#[test]
fn broken_settings_exit_2_and_stay_as_they_are() {
    let user = User::new();
    let path = user.path(".config/surefoot/settings.toml");
    user.sees(&["settings"], 0, &[path.to_str().unwrap(), "volume = 0.8"]);
    assert!(path.is_file());
    fs::write(&path, "\nvolume = 3").unwrap();
    user.sees(&[], 2, &["settings.toml, line 2, volume"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "\nvolume = 3");
}

#[test]
fn a_checkout_plays_its_own_data_from_any_of_its_folders() {
    let user = User::new();
    let arguments = ["-o", "../data/scenes/ladders.rgs", "--start-at", "-1,2.5,0"];
    let printed = user.run_in(Path::new(env!("CARGO_MANIFEST_DIR")), &arguments, 1);
    assert!(printed.contains(NO_DISPLAY), "{printed}");
    assert!(!user.path(".cache").exists());
}

#[test]
fn elsewhere_the_built_in_data_is_unpacked_and_mended() {
    let user = User::new();
    fs::create_dir(user.path("data")).unwrap();
    fs::write(user.path("data/holiday.png"), "").unwrap();
    user.sees(&LADDERS, 1, &[NO_DISPLAY]);
    assert_eq!(
        fs::read_dir(user.path("data")).unwrap().count(),
        1,
        "someone else's data folder was written to"
    );

    let unpacked = fs::read_dir(user.path(".cache/surefoot"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fs::remove_file(unpacked.join(LADDERS[1])).unwrap();
    user.sees(&LADDERS, 1, &[NO_DISPLAY]);
}

#[test]
fn a_recording_of_the_games_own_level_replays_from_any_folder() {
    let user = User::new();
    fs::write(
        user.path("bug.toml"),
        "scene = 'data/scenes/ladders.rgs'\nseconds = 0.1",
    )
    .unwrap();
    user.sees(&["trial", "bug.toml"], 0, &["1 passed"]);
    user.sees(&["trial", "bug.toml", "--watch"], 1, &[NO_DISPLAY]);
}

#[test]
fn with_no_data_it_says_where_it_looked() {
    let user = User::new();
    fs::write(user.path(".cache"), "a file, so no folder can be made here").unwrap();
    user.sees(
        &[],
        1,
        &["beside the program", "working folder", ".cache/surefoot"],
    );
}
