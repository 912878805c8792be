//! The route search tries any move, knowing only its buttons.

use super::game;
use crate::support::trial;
use surefoot_tools::check::{Check, RouteResult};

/// Whether a way is found over some solids to a goal, with the scripts of `character`.
fn has_route(world: &str, character: &str, level: &str) -> bool {
    let mut simulation = game();
    let mut check = Check::default();
    check.time_limit = std::time::Duration::from_secs(900);
    let text = format!("world = \"{world}\"\nseconds = 1\ncharacter = {{ {character} }}\n{level}");
    let verdict = check.run_trial(&trial(&text), &mut simulation).unwrap();
    matches!(verdict.route, RouteResult::Found { .. })
}

#[track_caller]
fn assert_needs(script: &str, level: &str) {
    let plain = "feet = [0, 0, 0], PlayerMovement = {}";
    assert!(
        has_route("3d", &format!("{plain}, {script} = {{}}"), level),
        "none with {script}"
    );
    assert!(!has_route("3d", plain, level), "one without {script}");
}

/// Two platforms, the second `width` away and `rise` higher, with the goal on it.
fn chasm(width: f32, rise: f32) -> String {
    let far = 2.0 + width;
    format!(
        "solid = [{{ box = [2, 1, 1], at = [0, -0.5, 0] }}, {{ box = [2, 1, 1], at = [{far}, {}, 0] }}]
        goal = {{ box = [1, 1, 1], at = [{far}, {}, 0] }}",
        rise - 0.5,
        rise + 0.5
    )
}

#[test]
fn a_chasm_is_crossed_only_with_the_glider() {
    assert_needs("Glider", &chasm(12.0, 0.0));
}

#[test]
fn a_gap_is_crossed_only_with_a_sprint_or_a_dash() {
    assert_needs("Sprinter", &chasm(5.6, 0.0));
    assert_needs("Dasher", &chasm(7.0, 0.0));
}

#[test]
fn a_high_ledge_is_reached_only_by_hanging() {
    assert_needs(
        "LedgeGrabber",
        "solid = [{ box = [2, 1, 1], at = [0, -0.5, 0] }, { box = [3, 4, 1], at = [2.5, 1.5, 0] }]
        goal = { box = [1, 1, 1], at = [3.5, 4.5, 0] }",
    );
}

#[test]
fn a_tunnel_is_passed_only_by_crouching() {
    assert_needs(
        "Croucher",
        "solid = [{ box = [8, 1, 1], at = [3, -0.5, 0] }, { box = [3, 6, 20], at = [3, 4.2, 0] }]
        goal = { box = [1, 1, 1], at = [6, 0.5, 0] }",
    );
}

#[test]
fn a_wall_in_a_pool_is_dived_under() {
    let level = "solid = [{ box = [2, 1], at = [0, -0.5] }, { box = [2, 1], at = [18, -0.5] }, { box = [1, 12], at = [9, 3] }]
        water = [{ box = [16, 8], at = [9, -4.2] }]
        goal = { box = [1, 1], at = [18, 0.5] }";
    assert!(has_route(
        "2d",
        "feet = [0, 0], Player2D = {}, Swimmer = {}",
        level
    ));
    assert!(!has_route("2d", "feet = [0, 0], Player2D = {}", level));
}

#[test]
fn a_ledge_over_a_jumps_reach_takes_an_air_jump() {
    assert_needs("AirJumper", &chasm(0.0, 3.2));
}

#[test]
fn a_gap_beside_a_wall_takes_a_wall_run() {
    assert_needs(
        "WallRunner",
        "solid = [
            { box = [14, 1, 6], at = [-1, -0.5, 0] },
            { box = [11.5, 1, 6], at = [18.25, -0.5, 0] },
            { box = [10, 18, 1], at = [9, 0, 3.5] },
        ]
        goal = { box = [1, 2, 1], at = [22, 1, 0] }",
    );
}

#[test]
fn a_shaft_takes_wall_jumps() {
    assert_needs(
        "WallJumper",
        "solid = [
            { box = [8, 1, 3], at = [2, -0.5, 0] },
            { box = [4, 7, 3], at = [4, 3.5, 0] },
            { box = [1, 10, 3], at = [-1.5, 5, 0] },
        ]
        goal = { box = [1, 2, 1], at = [5, 8, 0] }",
    );
}
