//! Checks every level in `data/`, with the game's own scripts and moves. It needs no window or GPU.

use std::process::Command;

#[test]
fn every_level_can_be_finished_and_has_no_trap() {
    let check = Command::new(env!("CARGO_BIN_EXE_executor"))
        .args(["check", "--explore"])
        .output()
        .unwrap();
    let printed = [check.stdout, check.stderr].concat();
    let printed = String::from_utf8_lossy(&printed);
    assert!(check.status.success(), "{printed}");
}
