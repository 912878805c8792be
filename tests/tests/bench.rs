//! The benchmark's commands in the manual are run, each at a small size.

#[path = "../manual/src/pages.rs"]
#[expect(dead_code, reason = "the manual's other tests use the rest")]
mod pages;

use pages::{pages, root};
use std::{collections::BTreeSet, process::Command};

/// Returns the exit code, and all that was printed.
fn bench(arguments: &str) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_bench"))
        .args(arguments.split_whitespace())
        .env("SUREFOOT_BENCH_BRIEF", "1")
        .current_dir(root())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.code(), printed)
}

#[test]
fn every_benchmark_in_the_manual_runs_and_prints_figures() {
    let pages = pages();
    let lines = pages.iter().flat_map(|page| {
        let in_blocks = page.blocks.iter().flat_map(|block| block.code.lines());
        in_blocks.chain(page.spans.iter().map(String::as_str))
    });
    let commands = lines.filter_map(|line| line.split('#').next()?.split_once("./dev bench"));
    let commands = BTreeSet::from_iter(commands.map(|(_, arguments)| arguments.trim()));
    assert!(commands.len() > 10, "{commands:?}");
    for arguments in commands {
        let (code, printed) = bench(arguments);
        let has_figures = printed.contains(|letter: char| letter.is_ascii_digit());
        assert!(code == Some(0) && has_figures, "{arguments}: {printed}");
    }
}

#[test]
fn an_argument_that_cannot_be_used_is_explained() {
    for (arguments, says) in [
        ("nothing", "usage"),
        ("map README.md", "README.md"),
        ("trips Cargo.toml", "Cargo.toml"),
        ("map data/prefabs/coin_2d.rgs", "a map takes"),
        ("map data/scenes/runner.rgs", "a map takes"),
        ("navigators 7", "no size 7"),
        ("imports level many", "a count"),
    ] {
        let (code, printed) = bench(arguments);
        assert!(
            code == Some(2) && printed.contains(says),
            "{arguments}: {printed}"
        );
    }
}
