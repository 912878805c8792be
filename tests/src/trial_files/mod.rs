//! Reading, judging, recording and saving trials.

mod damaged_scenes;
mod fuzz;
mod looks;
mod recording;
mod refusals;

use crate::support::*;
use surefoot::trial::Trial;

const SAMPLE: &str = r#"# A run up a ramp.
world = "3d"
seconds = 1
tick_rate = 60

[character]
feet = [0, 0, 0]
size = [0.7, 1.8]

[character.PlayerMovement]
run_speed = 4
input_smoothing = 0

[[solid]]
box = [40, 1, 40]
at = [0, -0.5, 0]

[[solid]]
points = [[5, 0, -3], [5, 0, 3], [9, 1, 0]]
triangles = [[0, 1, 2]]
at = [0, 0, 0]

[[ladder]]
box = [1, 4, 0.2]
at = [0, 2, -5]

[goal]
box = [1, 2, 1]
at = [3, 1, 0]

[[input]]
from = 0
to = 1
move = [1, 0]
hold = []

[[expect]]
from = 0.5
x = [1.99, 4.01]
state = ["grounded"]
goal = true
"#;

#[test]
fn a_trial_reads_the_same_however_it_was_saved() {
    let expected = trial(SAMPLE).run().unwrap();
    assert_eq!(expected.failures, [""; 0]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rampe à l'été.TOML");
    let variants = [
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace(" = ", "\t=").replace(", ", " ,"),
        SAMPLE
            .replace("= 4", "= 4.0")
            .replace("60", "6e1")
            .replace("[0, 1, 2]", "[0.0, +1, 2.0]"),
        SAMPLE
            .replace("A run", "Une montée à côté")
            .replace("3d", "3D")
            .replace('"', "'"),
        SAMPLE.trim_end().to_owned(),
        trial(SAMPLE).to_toml(),
    ];
    for text in variants {
        std::fs::write(&path, &text).unwrap();
        let report = Trial::load(&path).unwrap().run().unwrap();
        assert!(report.trace() == expected.trace(), "{text}");
    }
}

#[test]
fn a_failure_names_the_expectation_the_time_and_the_value() {
    // It runs at 4 m/s from the first tick.
    let cases = [
        ("x = [0, 2.5]", "x is 2.5333 at 0.633 s, expected 0 to 2.5"),
        (
            "from = 0.5\nchange_x = [0, 1]",
            "change_x is 2.0000 at 1.000 s",
        ),
        (
            "from = 0.25\ntravel = [0, 1]",
            "travel is 3.0000 at 1.000 s",
        ),
        ("from = 0.5\nspeed = [5, 6]", "speed is 4.0000 at 0.517 s"),
        ("peak = [1, 2]", "peak is 0.00"),
        (
            "state = [\"falling\", \"dead\"]",
            "state is grounded at 0.017 s, expected falling or dead",
        ),
        ("to = 0.5\ngoal = true", "goal is false at 0.500 s"),
        ("goal = false", "goal is true at 1.000 s"),
    ];
    let expectations: String = cases
        .iter()
        .map(|(keys, _)| format!("[[expect]]\n{keys}\n"))
        .collect();
    let failures = trial(&(SAMPLE.to_owned() + &expectations))
        .run()
        .unwrap()
        .failures;
    assert_eq!(failures.len(), cases.len());
    for (index, (failure, (_, words))) in failures.iter().zip(cases).enumerate() {
        assert_mentions(failure, &[&format!("number {}", index + 2), words]);
    }
}

#[test]
fn inputs_hold_from_their_first_tick_up_to_their_last_and_add_up() {
    let more =
        "[[input]]\nfrom = 0.1\nto = 0.2\nmove = [-0.25, 1]\npress = [\"jump\"]\ncamera_yaw = 30";
    let trial = trial(&(SAMPLE.to_owned() + more));
    let at = |tick| trial.intent_at(tick);
    assert_eq!([at(5), at(12)], [right(); 2]);
    assert_eq!(
        at(11),
        surefoot::Intent::moving(0.75, 1.0).with_camera_yaw(30.0)
    );
    assert!(at(6).jump_pressed && !at(6).jump_held && !at(7).jump_pressed);
    assert_eq!((trial.ticks(), at(60)), (60, idle()));
}

#[test]
fn a_scene_s_path_may_be_written_as_on_windows() {
    let trial = trial("seconds = 0.1\nscene = 'data\\scenes\\ladders.rgs'");
    assert_eq!(
        trial.scene().unwrap().to_str(),
        Some("data/scenes/ladders.rgs")
    );
}

#[test]
fn a_solid_with_a_route_waits_and_then_carries_its_rider() {
    let trial = r#"
        world = "2d"
        seconds = 3
        character = { feet = [0, 0], Player2D = {} }
        expect = [
            { to = 1, x = [-0.01, 0.01] },
            { from = 1.5, to = 1.5, x = [1.99, 2.01] },
            { from = 2, x = [3.99, 4.01] },
        ]

        [[solid]]
        box = [4, 1]
        at = [0, -0.5]
        route = { waypoints = [[4, 0]], speed = 4, wait = 1, easing = 0 }
    "#;
    let report = Trial::parse(trial).unwrap().run().unwrap();
    assert!(report.failures.is_empty(), "{:?}", report.failures);
}
