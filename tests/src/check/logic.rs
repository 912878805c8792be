//! Levels with flags. The core's tests try each of them; here the findings are worded and replayed.

use super::patient;
use crate::support::*;
use surefoot::trial::{Simulation, Trial};
use surefoot_tools::check::{DiscoveryKind, RouteResult, Verdict};

fn explore(name: &str, more: &str) -> Verdict {
    enter_project();
    let text = std::fs::read_to_string(format!("tests/levels/logic/{name}.toml")).unwrap();
    let mut check = patient();
    check.explores = true;
    check
        .run_trial(&trial(&(text + more)), &mut Simulation::new())
        .unwrap()
}

#[track_caller]
fn only_discovery(verdict: &Verdict, kind: DiscoveryKind, words: &[&str]) -> Trial {
    let [found] = &verdict.exploration.as_ref().unwrap().discoveries[..] else {
        panic!("{verdict}");
    };
    assert!(
        found.kind == kind && verdict.findings.is_empty(),
        "{verdict}"
    );
    assert_mentions(&found.message, words);
    found.trial.clone().expect("it has been replayed")
}

#[test]
fn a_key_and_a_door_are_clean_and_what_is_behind_the_door_counts_as_reached() {
    let behind = "\n[[must_reach]]\nbox = [1, 1, 1]\nat = [20, 0.5, 2]\n";
    let verdict = explore("key-and-door", behind);
    assert!(verdict.is_clean(), "{verdict}");
    let verdict = explore("key-and-door", &behind.replace("must_reach", "keep_out"));
    only_discovery(&verdict, DiscoveryKind::Trespass, &["KeepOut 1"]);
    let verdict = explore("key-and-door", &behind.replace("0.5", "9"));
    assert_mentions(&verdict, &["unreached", "MustReach 1"]);
}

#[test]
fn a_soft_lock_names_the_step_that_lost_the_game() {
    let verdict = explore("key-spent-on-a-closet", "");
    let replay = only_discovery(
        &verdict,
        DiscoveryKind::Trap,
        &["has used \"Switch 2\"", "only west on"],
    );
    let rows = replay.run().unwrap().rows;
    assert_eq!(Vec::from_iter(rows.last().unwrap().flags.keys()), ["west"]);
}

#[test]
fn a_skip_reaches_the_goal_without_the_required_switch() {
    let verdict = explore("boots-not-needed", "");
    let rows = only_discovery(&verdict, DiscoveryKind::Skip, &["Switch 1"])
        .run()
        .unwrap()
        .rows;
    assert!(rows
        .last()
        .is_some_and(|row| row.goal && row.flags.is_empty()));
}

#[test]
fn with_a_timer_or_a_block_it_finds_the_route_and_does_not_call_the_level_clean() {
    for (level, name) in [("timed-gate", "Switch 1"), ("block-on-a-plate", "Solid 7")] {
        let verdict = explore(level, "");
        assert!(
            matches!(verdict.route, RouteResult::Found { .. }) && !verdict.is_clean(),
            "{verdict}"
        );
        assert_mentions(&verdict, &["left undecided", name]);
    }
}
