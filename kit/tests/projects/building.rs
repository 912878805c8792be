//! A new project is built and its level is checked, with the code of the manual in it.

use crate::support::{assert_exits, build_folder, checkout, dev, replace_in};
use std::{fs, path::Path, process::Command};

fn cargo(project: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    // Only the engine need be optimised, and that is built already.
    for setting in [
        "surefoot-core.opt-level=1",
        "surefoot-core.codegen-units=256",
        "surefoot.opt-level=0",
        "surefoot-tools.opt-level=0",
    ] {
        command.args(["--config", &format!("profile.dev.package.{setting}")]);
    }
    command.arg("--offline").args(arguments.split(' '));
    command
        .current_dir(project)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command.env("CARGO_TARGET_DIR", project.join("target"));
    command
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
    fs::create_dir_all(&home).unwrap();
    dev(&home, &["new", "my_game"], 0, "");
    dev(&home, &["new", "side_on", "--2d"], 0, "");
    let (project, side_on) = (home.join("my_game"), home.join("side_on"));
    let run = |arguments, status, says| assert_exits(&mut cargo(&project, arguments), status, says);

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

    write_manual_s_code(&project);
    // The level as the tutorial's steps in the editor leave it.
    let scene = checkout().join("kit/tests/projects/tutorial.rgs");
    fs::copy(scene, project.join("data/scene.rgs")).unwrap();
    let caught = "scene = 'data/scene.rgs'\nseconds = 6\ncamera_yaw = 180\ninput = [{ to = 2.4, move = [0, 1] }]\n\
        expect = [{ from = 2.4, to = 2.5, z = [11, 13] }, { from = 5.9, z = [-1, 1] }]";
    fs::write(project.join("caught.toml"), caught).unwrap();
    run("run -- trial caught.toml", 0, "1 passed");
    let commands = blocks("sh").concat();
    for arguments in commands
        .lines()
        .filter_map(|line| line.strip_prefix("cargo "))
    {
        match arguments {
            // It needs a window, and has been built.
            "run -p editor" => {}
            "run" | "run -- trial route.toml --watch" => drop(run(arguments, 1, "no display")),
            _ => assert!(!run(arguments, 0, "").contains("warning")),
        }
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
