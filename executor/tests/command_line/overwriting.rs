//! Which files an output may replace.

use crate::judging::{assert_exits, folder};
use std::fs;

/// Each command that writes a file, and a name for that file which tells nothing of its kind.
const OUTPUTS: [[&str; 3]; 3] = [
    ["check", "--route", "one"],
    ["trial", "--trace", "two"],
    ["trial", "--save-scene", "three"],
];

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    for [command, option, name] in OUTPUTS {
        assert_exits(&folder, &[command, option, name, "good.toml"], 0, "");
    }
    let route = fs::read_to_string(path("one")).unwrap();
    fs::write(path("edited.toml"), format!("# The long way.\n{route}")).unwrap();
    fs::write(path("log.jsonl"), "{\"time\":1,\"level\":\"info\"}\n").unwrap();
    fs::write(path("a.material"), "FTAX:0;\n__ROOT__[]{Material[]{}}").unwrap();
    fs::write(path("a.png"), b"\x89PNG\r\n").unwrap();
    let scene = fs::read_to_string(path("three")).unwrap();
    fs::write(path("edited.rgs"), scene.replace("\"Sun\"", "\"Moon\"")).unwrap();
    fs::copy("../data/scenes/ladders.rgs", path("mine.rgs")).unwrap();
    let others = "one two three edited.rgs mine.rgs far.toml broken.toml edited.toml log.jsonl a.material a.png";
    for [command, option, own] in OUTPUTS {
        for other in others.split(' ').filter(|other| *other != own) {
            let before = fs::read(path(other)).unwrap();
            let refusal = format!("{other}: {option} would replace");
            assert_exits(&folder, &[command, option, other, "good.toml"], 2, &refusal);
            assert!(fs::read(path(other)).unwrap() == before, "{option} {other}");
        }
    }
}

#[test]
fn an_output_replaces_an_empty_file_and_an_earlier_output_of_any_level() {
    let folder = folder();
    let level = fs::read_to_string(folder.path().join("good.toml")).unwrap();
    let other = level.replace("[0, 0]", "[-2, 0]");
    fs::write(folder.path().join("other.toml"), other).unwrap();
    for [command, option, name] in OUTPUTS {
        let path = folder.path().join(name);
        fs::write(&path, "").unwrap();
        assert_exits(&folder, &[command, option, name, "good.toml"], 0, "");
        let first = fs::read_to_string(&path).unwrap();
        // As git checks it out on Windows.
        fs::write(&path, first.replace('\n', "\r\n")).unwrap();
        assert_exits(&folder, &[command, option, name, "other.toml"], 0, "");
        let second = fs::read_to_string(&path).unwrap();
        assert!(second != first && !second.contains('\r'), "{option}");
        assert_exits(&folder, &[command, option, name, "good.toml"], 0, "");
    }
}

#[cfg(unix)]
#[test]
fn an_output_may_be_a_device() {
    let folder = folder();
    for [command, option, _] in OUTPUTS {
        assert_exits(&folder, &[command, option, "/dev/null", "good.toml"], 0, "");
    }
    let arguments = ["trial", "--trace", "/dev/stdout", "good.toml"];
    assert_exits(&folder, &arguments, 0, "{\"time\":");
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_to_no_file_yet_is_followed() {
    use std::os::unix::fs::symlink;
    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("out")).unwrap();
    symlink("gone/file", path("astray")).unwrap();
    symlink("circle", path("circle")).unwrap();
    for [command, option, name] in OUTPUTS {
        symlink(format!("out/{name}.link"), path(name)).unwrap();
        symlink(name, path(&format!("out/{name}.link"))).unwrap();
        assert_exits(&folder, &[command, option, name, "good.toml"], 0, "");
        assert!(path(name).is_symlink() && path("out").join(name).is_file());
        for (link, cause) in [
            ("astray", "folder does not exist"),
            ("circle", "cannot be written"),
        ] {
            assert_exits(&folder, &[command, option, link, "good.toml"], 2, cause);
            assert!(path(link).is_symlink());
        }
    }
}

#[test]
fn a_draft_is_removed_once_the_program_that_was_writing_it_has_gone() {
    let folder = folder();
    let path = folder.path().join(".surefoot-a1B2c3.tmp");
    let draft = fs::File::create(&path).unwrap();
    draft.lock().unwrap();
    let arguments = ["trial", "--trace", "rows", "good.toml"];
    assert_exits(&folder, &arguments, 0, "");
    assert!(path.exists());
    draft.unlock().unwrap();
    assert_exits(&folder, &arguments, 0, "");
    assert!(!path.exists());
}
