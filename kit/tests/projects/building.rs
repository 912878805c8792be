//! A new project is built and its level is checked, with the code of the manual in it.

use crate::support::{assert_exits, build_folder, checkout, replace_in};
use std::{ffi::OsStr, fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

/// Only the engine need be optimised, and that is built already.
const QUICK_BUILD: &str = "
[profile.dev.package]
surefoot-core = { opt-level = 1, codegen-units = 256 }
surefoot.opt-level = 0
surefoot-tools.opt-level = 0
";

/// A program that is run in a project, with no display and no network.
fn command(program: impl AsRef<OsStr>, project: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(project)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("CARGO_NET_OFFLINE", "true")
        .env("CARGO_TARGET_DIR", project.join("target"));
    command
}

/// Runs Surefoot's own `./dev` as if that were in a folder beside the projects.
fn real_dev(home: &Path, arguments: &str, says: &str) {
    let mut command = Command::new(checkout().join("dev"));
    command.args(arguments.split(' '));
    assert_exits(command.current_dir(home.join("surefoot")), 0, says);
}

/// Runs the project's `./dev ship`, and returns the names in its archive. Installing `cargo-about`
/// takes the network and some minutes, so a script stands in for that.
fn ship(project: &Path) -> String {
    let cache = project.with_file_name("cache");
    let tool = cache.join("surefoot/tools/bin/cargo-about");
    fs::create_dir_all(tool.parent().unwrap()).unwrap();
    fs::write(&tool, "#!/bin/sh\necho cargo-about 0.9.3\n").unwrap();
    fs::set_permissions(tool, fs::Permissions::from_mode(0o755)).unwrap();
    let mut dev = command(project.join("dev"), project, "ship");
    let printed = assert_exits(dev.env("XDG_CACHE_HOME", cache), 0, "dev: made");
    assert!(!printed.contains("Compiling fyrox"), "{printed}");
    let archive = printed.split(' ').find(|word| word.contains(".tar.gz"));
    let archive = archive.unwrap().lines().next().unwrap();
    assert_exits(command("tar", project, "-tf").arg(archive), 0, "")
}

/// The blocks in one language, from the pages of the manual that are about a user's project.
fn blocks(language: &str) -> Vec<String> {
    let read = |page| fs::read_to_string(checkout().join(page)).unwrap();
    let pages = read("docs/tutorial.md") + &read("docs/project.md");
    let blocks = pages.split("```").skip(1).step_by(2);
    let blocks = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.map(str::to_owned).collect()
}

/// Each block of Rust is a whole file, and starts with a comment that names it.
fn write_manual_s_code(project: &Path) {
    let blocks = blocks("rust");
    assert!(blocks.len() >= 3);
    for block in blocks {
        let path = block.lines().next().unwrap().strip_prefix("// ").unwrap();
        fs::write(project.join(path), &block).unwrap();
    }
}

#[test]
fn a_new_project_shares_the_engine_and_judges_its_levels_with_its_own_move() {
    // Always in one place, so that a second run has little to build.
    let home = build_folder().join("tmp/projects");
    let _ = fs::remove_dir_all(&home);
    fs::create_dir_all(home.join("surefoot")).unwrap();
    let commands = blocks("sh").concat();
    let new = commands.lines().next().unwrap().strip_prefix("./dev ");
    real_dev(&home, new.unwrap(), "Made my_game");
    real_dev(&home, "new ../side_on --2d", "Made side_on");
    let (project, side_on) = (home.join("my_game"), home.join("side_on"));
    let config = project.join(".cargo/config.toml");
    fs::write(&config, fs::read_to_string(&config).unwrap() + QUICK_BUILD).unwrap();
    let run = |arguments, status, says| {
        assert_exits(
            &mut command(env!("CARGO"), &project, arguments),
            status,
            says,
        )
    };

    let built = run("build --workspace", 0, "Compiling my_game");
    assert!(
        !built.contains("Compiling fyrox") && !built.contains("warning"),
        "{built}"
    );
    let tested = run("test --test levels", 0, "1 passed");
    assert!(!tested.contains("Compiling fyrox"), "{tested}");

    let program = project.join("target/debug/executor");
    for root in [&project, &side_on] {
        let check = |arguments: &[&str], status, says| {
            let mut command = Command::new(&program);
            assert_exits(command.current_dir(root).args(arguments), status, says)
        };
        check(
            &["check", "--explore", "--route", "route.toml"],
            0,
            "route found",
        );
        assert!(fs::read_to_string(root.join("route.toml"))
            .unwrap()
            .contains("\"leap\""));
        check(&["trial", "route.toml"], 0, "1 passed");
    }
    let own_move = "world = '2d'\nseconds = 1\ncharacter = { feet = [0, 0], Player2D = {}, HighJump = { height = 6 } }\n\
        solid = [{ box = [6, 1], at = [0, -0.5] }]\ninput = [{ from = 0.1, press = ['leap'] }]\nexpect = [{ peak = [6, 8] }]";
    fs::write(project.join("leap.toml"), own_move).unwrap();
    run("run -- trial leap.toml", 0, "1 passed");
    run("run -- trial leap.toml --watch", 1, "no display");
    run("run -- -o missing.rgs", 2, "missing.rgs");
    // The scene is loaded before a window is asked for, so the game has found its data.
    let mut from_below = command(&program, &project.join("game/src"), "--trace t.jsonl");
    assert_exits(&mut from_below, 1, "no display");

    write_manual_s_code(&project);
    // The level as the tutorial's steps in the editor leave it.
    let scene = checkout().join("kit/tests/projects/tutorial.rgs");
    fs::copy(scene, project.join("data/scene.rgs")).unwrap();
    let caught = "scene = 'data/scene.rgs'\nseconds = 6\ncamera_yaw = 180\ninput = [{ to = 2.4, move = [0, 1] }]\n\
        expect = [{ from = 2.4, to = 2.5, z = [11, 13] }, { from = 5.9, z = [-1, 1] }]";
    fs::write(project.join("caught.toml"), caught).unwrap();
    run("run -- trial caught.toml", 0, "1 passed");
    for line in commands.lines().skip(1) {
        match line.split_once(' ').unwrap() {
            ("cd", "../my_game") => {}
            // It needs a window, and has been built.
            ("cargo", "run -p editor") => {}
            ("cargo", arguments @ ("run" | "run -- trial route.toml --watch")) => {
                run(arguments, 1, "no display");
            }
            ("cargo", arguments) => assert!(!run(arguments, 0, "").contains("warning")),
            // The manual's `main.rs`, which is in the project by now, leaves out hot reloading.
            ("./dev", arguments @ "add ../my_game") => {
                real_dev(&home, arguments, "+use surefoot_dylib as _;");
            }
            // Each builds the engine again.
            ("./dev", "ship web" | "play web") => {}
            ("./dev", arguments) if Some(arguments) == new => {}
            _ => panic!("no test covers `{line}`"),
        }
    }
    let shipped = ship(&project);
    for file in ["/my_game\n", "/README.txt\n", "/data/scene.rgs\n"] {
        assert!(shipped.contains(file), "{shipped}");
    }

    let route = fs::read_to_string(project.join("route.toml")).unwrap();
    assert!(route.contains("\"glide\""), "{route}");
    run("run -- --record route.toml", 1, "no display");
    replace_in(
        project.join("game/src/glider.rs"),
        "tick.is_falling()",
        "false",
    );
    run("run -- check", 1, "no route found");

    let shipped = run(
        "tree -p executor --no-default-features --features my_game",
        0,
        "surefoot ",
    );
    assert!(!shipped.contains("surefoot-tools"), "{shipped}");
}
