//! `executor trial` and `executor check`, as a script or CI runs them.

use fyrox::walkdir::WalkDir;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

const LEVEL: &str = r#"
world = "2d"
seconds = 1
character = { feet = [0, 0], Player2D = {} }
solid = [{ box = [6, 1], at = [0, -0.5] }]
goal = { box = [1, 1], at = [2, 0.5] }
expect = [{ state = ["grounded"] }]
"#;

pub fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("good.toml", LEVEL.to_owned()),
        ("fails.toml", LEVEL.replace("grounded", "falling")),
        ("broken.toml", LEVEL.replace("seconds", "secs")),
        ("far.toml", LEVEL.replace("[2, 0.5]", "[2, 50]")),
        ("buried.toml", LEVEL.replace("[0, 0]", "[0, -0.4]")),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// By their paths from a folder. A folder has no bytes.
pub type Files = BTreeMap<PathBuf, Option<Vec<u8>>>;

pub fn files_under(folder: &Path) -> Files {
    let files = WalkDir::new(folder).into_iter().flatten();
    let name = |file: &Path| file.strip_prefix(folder).unwrap().to_owned();
    files
        .map(|file| (name(file.path()), fs::read(file.path()).ok()))
        .collect()
}

/// Runs the executor in a folder, and returns what it printed.
#[track_caller]
pub fn assert_exits(
    folder: impl AsRef<Path>,
    arguments: &[&str],
    status: i32,
    says: &str,
) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_executor"))
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    assert!(text.contains(says), "{text}");
    text
}

#[test]
fn trial_exits_with_its_worst_result_and_leaves_nothing_behind() {
    let folder = folder();
    let printed = assert_exits(&folder, &["trial", "good.toml"], 0, "");
    assert_eq!(printed, "trials: 1 passed, 0 failed\n");
    assert_exits(
        &folder,
        &["trial", "fails.toml", "good.toml"],
        1,
        "fails.toml: [[expect]] number 1",
    );
    assert_exits(
        &folder,
        &["trial", "broken.toml", "fails.toml"],
        2,
        "broken.toml: line 3, `secs`",
    );
    assert_exits(&folder, &["trial", "none.toml"], 2, "none.toml");
    assert_exits(&folder, &["trial"], 2, "FILE");
    assert_exits(
        &folder,
        &["trial", "good.toml", "far.toml", "--trace", "out"],
        2,
        "one trial",
    );
    assert_exits(
        &folder,
        &["trial", "good.toml", "--trace", "no/out"],
        2,
        "cannot be written",
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
fn trial_writes_a_trace_even_when_it_fails() {
    let folder = folder();
    assert_exits(
        &folder,
        &["trial", "fails.toml", "--trace", "out.jsonl"],
        1,
        "",
    );
    let trace = fs::read_to_string(folder.path().join("out.jsonl")).unwrap();
    assert_eq!(trace.lines().count(), 60);
    assert!(
        trace.ends_with("\"velocity\":[0.0,0.0],\"state\":\"grounded\",\"height\":1.6}\n"),
        "{trace}"
    );
}

#[test]
fn an_output_never_replaces_its_input() {
    let folder = folder();
    for [command, option] in [
        ["trial", "--trace"],
        ["trial", "--save-scene"],
        ["check", "--route"],
    ] {
        assert_exits(
            &folder,
            &[command, "good.toml", option, "./good.toml"],
            2,
            "another name",
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("good.toml")).unwrap(),
        LEVEL
    );
}

#[test]
fn an_output_replaces_neither_a_trial_s_scene_nor_another_output() {
    let folder = folder();
    let arguments = [
        "trial",
        "good.toml",
        "--save-scene",
        "good.rgs",
        "--trace",
        "./good.rgs",
    ];
    assert_exits(&folder, &arguments, 2, "two outputs");
    assert_exits(&folder, &arguments[..4], 0, "");
    fs::write(
        folder.path().join("run.toml"),
        "scene = 'good.rgs'\nseconds = 1",
    )
    .unwrap();
    for [command, option] in [["trial", "--trace"], ["check", "--route"]] {
        assert_exits(
            &folder,
            &[command, "run.toml", option, "good.rgs"],
            2,
            "is an input",
        );
    }
    assert_exits(&folder, &["trial", "run.toml"], 0, "1 passed");
}

#[cfg(unix)]
#[test]
fn an_output_goes_through_a_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{symlink, PermissionsExt};
    let folder = folder();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "").unwrap();
    symlink(&real, &link).unwrap();
    let arguments = ["trial", "good.toml", "--trace", "link"];
    fs::set_permissions(&real, PermissionsExt::from_mode(0o400)).unwrap();
    assert_exits(&folder, &arguments, 2, "read-only");
    fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
    assert_exits(&folder, &arguments, 0, "");
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap().lines().count(), 60);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(unix)]
#[test]
fn an_output_may_be_a_pipe() {
    use std::os::unix::fs::FileTypeExt;
    let folder = folder();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo")
        .arg(&pipe)
        .status()
        .unwrap()
        .success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        || fs::read_to_string(pipe).unwrap()
    });
    assert_exits(&folder, &["trial", "good.toml", "--trace", "pipe"], 0, "");
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap().lines().count(), 60);
}

#[test]
fn a_reader_that_has_left_changes_no_status() {
    let folder = folder();
    for (arguments, status) in [
        (["trial", "good.toml"], 0),
        (["trial", "fails.toml"], 1),
        (["trial", "broken.toml"], 2),
        (["check", "good.toml"], 0),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let exit = Command::new(env!("CARGO_BIN_EXE_executor"))
            .args(arguments)
            .current_dir(&folder)
            .stderr(closed.try_clone().unwrap())
            .stdout(closed)
            .status();
        assert_eq!(exit.unwrap().code(), Some(status), "{arguments:?}");
    }
}

#[test]
fn check_exits_with_its_worst_result() {
    let folder = folder();
    assert_exits(&folder, &["check", "good.toml"], 0, "route found");
    assert_exits(
        &folder,
        &["check", "far.toml", "good.toml"],
        1,
        "far.toml: no route found",
    );
    assert_exits(
        &folder,
        &["check", "buried.toml"],
        1,
        "\"Player\" starts inside",
    );
    assert_exits(&folder, &["check", "broken.toml", "far.toml"], 2, "secs");
    assert_exits(&folder, &["check", "none.rgs"], 2, "none.rgs");
    assert_exits(
        &folder,
        &["check", "good.toml", "--time-limit", "0"],
        2,
        "time-limit",
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
fn a_saved_scene_is_checked_and_its_route_is_a_trial_that_passes() {
    let folder = folder();
    assert_exits(
        &folder,
        &["trial", "good.toml", "--save-scene", "good.rgs"],
        0,
        "",
    );
    assert_exits(
        &folder,
        &["check", "good.rgs", "--route", "route.toml"],
        0,
        "route found",
    );
    assert_exits(&folder, &["trial", "route.toml"], 0, "1 passed");
    assert_exits(
        &folder,
        &["check", "far.toml", "--route", "no-route.toml"],
        1,
        "",
    );
    assert!(!folder.path().join("no-route.toml").exists());
    assert!(!folder.path().join("data").exists());
}

#[test]
fn a_project_s_scenes_and_trials_are_used_from_any_folder() {
    let (folder, root) = (folder(), concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let trial = format!("{root}/tests/trials/scenes/ladders.toml");
    assert_exits(&folder, &["trial", &trial], 0, "1 passed");
    let scene = format!("{root}/data/scenes/ladders.rgs");
    assert_exits(
        &folder,
        &["check", &scene, "--time-limit", "900"],
        0,
        "route found",
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
fn check_plays_at_the_rate_that_it_is_given() {
    let folder = folder();
    assert_exits(
        &folder,
        &["trial", "good.toml", "--save-scene", "good.rgs"],
        0,
        "",
    );
    for level in ["good.rgs", "good.toml"] {
        let arguments = ["check", level, "--tick-rate", "30", "--route", "route.toml"];
        assert_exits(&folder, &arguments, 0, "route found");
        let route = fs::read_to_string(folder.path().join("route.toml")).unwrap();
        assert!(route.contains("tick_rate = 30"), "{route}");
    }
}

#[test]
fn junit_has_a_case_for_each_file_and_keeps_text_as_text() {
    let folder = folder();
    let odd = "a&b 'c'.toml";
    fs::write(folder.path().join(odd), "\"<x>]]>\\u0001\\\"\" = 1").unwrap();
    let junit = |command, failing| {
        let arguments = [command, "--junit", "out.xml", "good.toml", failing, odd];
        assert_exits(&folder, &arguments, 2, odd);
        fs::read_to_string(folder.path().join("out.xml")).unwrap()
    };
    for (xml, cause) in [
        (junit("check", "far.toml"), "no route found"),
        (junit("trial", "fails.toml"), "[[expect]] number 1"),
    ] {
        let document = roxmltree::Document::parse(&xml).unwrap();
        let suite = document.root_element().first_element_child().unwrap();
        let counts = ["tests", "failures", "errors"].map(|name| suite.attribute(name).unwrap());
        assert_eq!(counts, ["3", "1", "1"]);
        let results = Vec::from_iter(
            suite
                .children()
                .filter_map(|case| case.first_element_child()),
        );
        let kinds = Vec::from_iter(results.iter().map(|result| result.tag_name().name()));
        assert_eq!(kinds, ["system-out", "failure", "error"]);
        assert!(results[1].text().unwrap().contains(cause), "{xml}");
        assert_eq!(results[2].parent().unwrap().attribute("name"), Some(odd));
        let message = results[2].attribute("message").unwrap();
        assert!(message.contains("<x>]]>\u{fffd}\""), "{xml}");
    }
    let arguments = ["check", "--junit", "far.toml", "good.toml"];
    assert_exits(&folder, &arguments, 2, "would replace");
    let arguments = ["check", "--junit", "same", "--report", "same", "good.toml"];
    assert_exits(&folder, &arguments, 2, "two outputs");
}

#[test]
fn check_with_no_file_judges_every_scene_but_the_prefabs() {
    let folder = folder();
    assert_exits(&folder, &["check"], 2, "no scene in a data folder");
    fs::create_dir_all(folder.path().join("data/Prefabs")).unwrap();
    fs::write(folder.path().join("Cargo.toml"), "").unwrap();
    fs::write(folder.path().join("data/Prefabs/damaged.rgs"), "").unwrap();
    for scene in ["data/a.rgs", "data/b.RGS"] {
        assert_exits(
            &folder,
            &["trial", "good.toml", "--save-scene", scene],
            0,
            "",
        );
    }
    let hero = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/models/hero.glb");
    assert_exits(
        &folder,
        &["import", "character", hero, "data/hero.rgs"],
        0,
        "",
    );
    for place in ["", "data/Prefabs"] {
        let printed = assert_exits(
            folder.path().join(place),
            &["check"],
            0,
            "b.RGS: route found",
        );
        assert_eq!(printed.matches("route found").count(), 2, "{printed}");
    }
}
