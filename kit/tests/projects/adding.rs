//! `./dev add`, on the template that `new` starts from, which has the lines that Fyrox's own has.

use crate::support::{checkout, dev, files_under, replace_in};
use std::{fs, path::Path};
use tempfile::{tempdir, TempDir};

const ADD: [&str; 4] = ["add", ".", "--git", "https://example.org/surefoot"];
const EXECUTOR: &str = "executor/src/main.rs";
const EDITOR: &str = "editor/src/main.rs";

fn project_with(style: fn(String) -> String) -> TempDir {
    let project = tempdir().unwrap();
    for (path, text) in files_under(checkout().join("kit/template")) {
        let path = project
            .path()
            .join(path.to_str().unwrap().trim_end_matches(".in"));
        match text {
            Some(text) => fs::write(path, style(text)).unwrap(),
            None => fs::create_dir_all(path).unwrap(),
        }
    }
    project
}

fn project() -> TempDir {
    project_with(|text| text)
}

#[test]
fn every_added_line_is_shown_and_a_second_run_adds_none() {
    let project = project();
    let before = files_under(&project);
    let preview = dev(&project, &[&ADD[..], &["--dry-run"]].concat(), 0, "dry run");
    assert_eq!(files_under(&project), before);

    let shown = dev(&project, &ADD, 0, "CommandLine::new(\"my_game\"");
    assert!(preview.starts_with(shown.rsplit_once("\nSurefoot is added").unwrap().0));
    let after = files_under(&project);
    for (path, text) in &after {
        let old = Vec::from_iter(before[path].iter().flat_map(|text| text.lines()));
        let lines = text.iter().flat_map(|text| text.lines());
        for line in lines.filter(|line| !old.contains(line)) {
            assert!(shown.contains(&format!("\n+{line}\n")), "{path:?}: {line}");
        }
    }
    dev(&project, &ADD, 0, "already");
    assert_eq!(files_under(&project), after);
}

#[test]
fn crlf_and_a_byte_order_mark_are_kept_and_change_nothing_else() {
    let as_on_windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let (plain, windows) = (project(), project_with(as_on_windows));
    assert_eq!(dev(&plain, &ADD, 0, ""), dev(&windows, &ADD, 0, ""));
    let windows = files_under(&windows);
    for (path, text) in files_under(&plain) {
        assert_eq!(text.map(as_on_windows), windows[&path], "{path:?}");
    }
}

#[test]
fn nothing_is_changed_unless_all_can_be() {
    for (file, from, to, cause) in [
        ("Cargo.toml", "=1.0.1", "0.36", "needs Fyrox 1.0.1"),
        ("Cargo.toml", "fyrox = ", "other = ", "fyrox` is missing"),
        ("game-dylib/Cargo.toml", "[lib]", "[lib", "line 7"),
        (
            "executor/Cargo.toml",
            "[\"my_game\"]",
            "5",
            "must be a list",
        ),
        (
            EXECUTOR,
            "executor.run()",
            "// executor.run()",
            "executor.run()",
        ),
        (
            EXECUTOR,
            "executor.run()",
            "executor.run();\n    bye()",
            "must always end",
        ),
        (
            EXECUTOR,
            "fn main() {",
            "fn main() -> Outcome {",
            "fn main() {",
        ),
        (EDITOR, "editor.add_game_plugin", "add", "add_game_plugin"),
        (
            "export-cli/src/main.rs",
            "Executor::new",
            "make",
            "Executor::",
        ),
    ] {
        let project = project();
        replace_in(project.path().join(file), from, to);
        let before = files_under(&project);
        let printed = dev(&project, &ADD, 2, cause);
        assert!(printed.contains(file), "{printed}");
        assert_eq!(files_under(&project), before, "{cause}");
    }
    let empty = tempdir().unwrap();
    dev(empty.path(), &ADD, 2, "no such file");
}

#[test]
fn a_failure_to_write_the_last_file_puts_the_others_back() {
    let project = project();
    let last = project.path().join("game-dylib/src/lib.rs");
    let mut permissions = last.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&last, permissions).unwrap();
    let before = files_under(&project);
    dev(&project, &ADD, 2, "read-only");
    assert_eq!(files_under(&project), before);
}

#[test]
fn a_project_s_own_names_comments_and_source_of_surefoot_are_followed() {
    let project = project();
    let file = |path| project.path().join(path);
    let own = "[workspace.dependencies.surefoot] # Pinned.\ngit = \"ssh://host/fork\"\nrev = \"abc\"\n\n[profile.dev]";
    replace_in(file("Cargo.toml"), "[profile.dev]", own);
    let text = fs::read_to_string(file(EXECUTOR)).unwrap();
    let text = text
        .replace("executor.", "app.")
        .replace("mut executor", "mut app");
    fs::write(
        file(EXECUTOR),
        format!("/*\nfn main() {{\n*/\n// MovementPlugin\n{text}"),
    )
    .unwrap();
    replace_in(file(EDITOR), "Game::default()", "Game::new(3)");
    fs::remove_dir_all(file("export-cli")).unwrap();

    dev(&project, &ADD, 0, "");
    let files = files_under(&project);
    for (path, expected) in [
        ("Cargo.toml", "# Pinned."),
        (
            "Cargo.toml",
            "surefoot-tools = { git = \"ssh://host/fork\", rev = \"abc\" }",
        ),
        (EXECUTOR, "/*\nfn main() {\n*/"),
        (
            EXECUTOR,
            "app.add_plugin(surefoot::MovementPlugin::default());",
        ),
        (EDITOR, "with_game_plugin(|| my_game::Game::new(3))"),
    ] {
        let text = files[Path::new(path)].as_ref().unwrap();
        assert!(text.contains(expected), "{text}");
    }
}
