//! The level check.

mod cost;
mod exploring;
mod games;
mod lints;
mod logic;
mod placing;
mod routes;
mod settings;

use crate::support::enter_project;
use surefoot::trial::Simulation;
use surefoot_tools::check::Check;

#[test]
fn every_shipped_level_explores_clean_and_can_be_finished() {
    enter_project();
    let paths = std::fs::read_dir("data/scenes").unwrap();
    let paths = paths.map(|entry| entry.unwrap().path());
    let scenes: Vec<_> = paths
        .filter(|path| path.extension() == Some("rgs".as_ref()))
        .collect();
    assert!(scenes.len() >= 5);
    for scene in scenes {
        let mut check = patient();
        check.explores = true;
        let verdict = check.run(&scene, &mut Simulation::new()).unwrap();
        assert!(verdict.is_clean(), "{}: {verdict}", scene.display());
        assert!(verdict.to_string().contains("route found"), "{verdict}");
    }
}

#[test]
fn the_adventure_can_be_finished_and_has_no_soft_lock_and_no_skip() {
    enter_project();
    let mut check = patient();
    check.explores = true;
    let first = "data/scenes/adventure/village.rgs";
    let verdict = check.run_game(first, &mut Simulation::new()).unwrap();
    assert!(verdict.is_clean(), "{verdict}");
    assert!(verdict.to_string().contains("route found"), "{verdict}");
}

/// Its verdict does not depend on how busy the machine is.
fn patient() -> Check {
    let mut check = Check::default();
    check.time_limit = std::time::Duration::from_secs(900);
    check
}
