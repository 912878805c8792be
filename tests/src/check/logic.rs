//! Levels with flags. The core's tests try each of them; here the findings are worded and replayed.

use super::patient;
use crate::support::*;
use core_tests::halls::{dungeon, Hall};
use surefoot::trial::{Simulation, Trial};
use surefoot_tools::check::{DiscoveryKind, Verdict};

fn explore(name: &str, more: &str) -> Verdict {
    enter_project();
    let text = std::fs::read_to_string(format!("tests/levels/logic/{name}.toml")).unwrap();
    explore_text(&(text + more))
}

fn explore_text(text: &str) -> Verdict {
    let mut check = patient();
    check.explores = true;
    check
        .run_trial(&trial(text), &mut Simulation::new())
        .unwrap()
}

#[track_caller]
pub(super) fn only_discovery(verdict: &Verdict, kind: DiscoveryKind, words: &[&str]) -> Trial {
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
fn a_timed_gate_is_clean_and_a_block_that_can_be_lost_is_a_trap() {
    let verdict = explore("timed-gate", "");
    assert!(verdict.is_clean(), "{verdict}");
    let verdict = explore("block-on-a-plate", "");
    only_discovery(&verdict, DiscoveryKind::Trap, &["has pushed \"Solid 7\""]);
}

#[test]
fn the_dungeon_is_clean_and_its_order_is_told_and_drawn() {
    let verdict = explore_text(&dungeon().text());
    assert!(verdict.is_clean(), "{verdict}");
    let report: serde_json::Value =
        serde_json::from_str(&verdict.to_json(|_| None::<&str>)).unwrap();
    let goal = report["needs"]
        .as_array()
        .unwrap()
        .iter()
        .find(|own| own["kind"] == "goal");
    let way = serde_json::json!([{ "flags": ["dashing", "down", "key", "lever", "timer"], "moves": ["dashing"] }]);
    assert_eq!(goal.unwrap()["ways"], way);
    let exploration = verdict.exploration.unwrap();
    let zone_at = |x: f32| {
        let patch = exploration
            .patches
            .iter()
            .find(|own| (own.at.x - x).abs() < 1.0);
        exploration.zones[patch.unwrap().zone].to_string()
    };
    assert_eq!(
        [0.0, 8.0, 30.0].map(zone_at),
        ["nothing", "key", "down, key, lever"]
    );
    // One thing leads to the next.
    assert_eq!(
        exploration.to_svg().unwrap().matches("marker-end").count(),
        5
    );
}

#[test]
fn a_loose_body_within_reach_is_named_in_place_of_no_route_or_a_trap() {
    let with_crate =
        |hall: Hall, x, y: f64| hall.part("[[solid]]", [x, y + 0.5, 0.0], [1.0; 3], "mass = 5");
    let walled = Hall::plain(true, 24.0).wall(12.0, "");
    let pit = (Hall::bare(true, 24.0, 6.0)
        .floor(-8.0, 10.0, 0.0)
        .floor(10.0, 24.0, -8.0))
    .goal(-6.0, 0.0, "");
    let with_flags = |hall: &Hall| hall.clone().switch(2.0, 0.0, "key", "").door(-3.0, "key");
    for hall in [with_flags(&walled), walled] {
        assert_mentions(
            explore_text(&with_crate(hall.clone(), 18.0, 0.0).text()),
            &["no route found"],
        );
        let said = explore_text(&with_crate(hall, 6.0, 0.0).text()).to_string();
        assert!(!said.contains("no route"), "{said}");
        assert_mentions(
            said,
            &["route is left undecided", "\"Solid ", "a dynamic body"],
        );
    }
    for hall in [with_flags(&pit), pit] {
        only_discovery(&explore_text(&hall.text()), DiscoveryKind::Trap, &[]);
        let verdict = explore_text(&with_crate(hall, 18.0, -8.0).text());
        assert!(
            verdict.exploration.as_ref().unwrap().discoveries.is_empty() && !verdict.is_clean()
        );
        assert_mentions(verdict, &["trap at", "left undecided", "a dynamic body"]);
    }
}
