//! Pieces that are placed wrongly. Each scene trips one lint, and its sound twin none.

use crate::playground::{ahead, play, Playground};
use fyrox::core::algebra::Vector3;
use surefoot::{
    MovementState, MovingPlatform,
    PieceKind::{self, *},
    Respawner,
};
use surefoot_tools::{check::lint, internal::Overlay};

/// A player at the origin, on a floor that ends 10 m away.
fn island(is_2d: bool) -> Playground {
    let mut playground = Playground::empty();
    let (floor, player) = if is_2d {
        (Block2D, Player2D)
    } else {
        (Block, Player)
    };
    playground.add(floor, [0.0, -0.5, 0.0], [20.0, 1.0, 20.0]);
    player.build(&mut playground.scene.graph);
    playground
}

#[track_caller]
fn assert_lint(is_2d: bool, words: &[&str], build: impl Fn(&mut Playground, bool)) {
    for is_wrong in [true, false] {
        let mut playground = island(is_2d);
        build(&mut playground, is_wrong);
        let findings = lint(&playground.scene);
        assert_eq!(findings.len(), usize::from(is_wrong), "{findings:?}");
        for finding in findings {
            assert!(
                words.iter().all(|word| finding.message.contains(word)),
                "{finding}"
            );
        }
        let ladders = Overlay::of(&playground.scene.graph).ladders();
        assert!(ladders.iter().all(|ladder| ladder.is_faulty == is_wrong));
    }
}

#[test]
fn stairs_of_eight_steps_scaled_too_high() {
    assert_lint(
        false,
        &["\"Stairs\"", "0.50 m high", "step_height is 0.30"],
        |playground, is_wrong| {
            let stairs = playground.add_prefab("pieces/eight_steps");
            let height = if is_wrong { 4.0 } else { 2.4 };
            playground.scene.graph[stairs]
                .local_transform_mut()
                .set_position(Vector3::new(0.0, height / 2.0, 6.0))
                .set_scale(Vector3::new(3.0, height, 4.0));
        },
    );
}

#[test]
fn stairs_whose_riser_is_over_the_step_height() {
    assert_lint(
        false,
        &["0.40 m high", "Lower their riser"],
        |playground, is_wrong| {
            let stairs = playground.add(Stairs, [0.0, 2.0, 6.0], [3.0, 4.0, 6.0]);
            let script = playground.scene.graph[stairs].try_get_script_mut::<surefoot::Stairs>();
            *script.unwrap().riser = if is_wrong { 0.4 } else { 0.3 };
        },
    );
}

#[test]
fn stairs_have_a_finding_just_where_the_player_sticks_on_their_treads() {
    let verdicts = [0.1, 0.5, 1.0, 2.0, 3.2, 6.0].map(|run| {
        let mut playground = island(false);
        playground.add(Stairs, [0.0, 2.0, 2.0 + run / 2.0], [3.0, 4.0, run]);
        let findings = lint(&playground.scene);
        assert!(findings
            .iter()
            .all(|finding| finding.message.contains("too shallow")));
        let rows = play(&mut playground.start(), ahead(1.0), 8.0);
        assert_eq!(
            rows.iter().any(|row| row.feet[1] > 3.7),
            findings.is_empty(),
            "{run}"
        );
        findings.is_empty()
    });
    assert!(!verdicts[0] && verdicts[5], "{verdicts:?}");
}

#[test]
fn a_checkpoint_over_a_pit_or_a_hazard() {
    for (gate, hazard) in [(Checkpoint, Hazard), (Checkpoint2D, Hazard2D)] {
        let words = ["\"Checkpoint", "no safe floor"];
        assert_lint(gate.is_2d(), &words, |playground, is_wrong| {
            playground.add(
                gate,
                [if is_wrong { 12.0 } else { 10.5 }, 2.0, 0.0],
                [3.0, 4.0, 1.0],
            );
        });
        assert_lint(gate.is_2d(), &words, |playground, is_wrong| {
            playground.add(gate, [6.0, 4.0, 0.0], [3.0, 4.0, 1.0]);
            playground.add(
                hazard,
                [6.0, 0.2, 0.0],
                [if is_wrong { 4.0 } else { 0.5 }, 0.4, 4.0],
            );
        });
    }
}

#[test]
fn a_checkpoint_whose_middle_is_over_a_pit_brings_the_player_back_on_its_floor() {
    let mut playground = island(false);
    playground.add(Checkpoint, [0.0, 2.0, 10.5], [3.0, 4.0, 4.0]);
    let mut simulation = playground.start();
    let rows = play(&mut simulation, ahead(1.0), 3.0);
    assert!(rows.last().unwrap().feet[1] < -1.0);
    let rows = play(&mut simulation, ahead(0.0), 8.0);
    assert!(rows[300..]
        .iter()
        .all(|row| row.state == MovementState::Grounded));
    let mut nodes = simulation.scene().graph.linear_iter();
    let place = nodes.find_map(|node| node.try_get_script::<Respawner>()?.place());
    assert!((8.5..=10.0).contains(&place.unwrap().z), "{place:?}");
}

#[test]
fn a_platform_whose_path_goes_through_a_wall() {
    for (lift, wall) in [
        (PieceKind::MovingPlatform, Block),
        (MovingPlatform2D, Block2D),
    ] {
        assert_lint(
            lift.is_2d(),
            &["The path of \"Moving Platform", "through \"Wall\""],
            |playground, is_wrong| {
                let wall = playground.add(wall, [8.0, 2.0, 0.0], [0.2, 4.0, 6.0]);
                // It starts flush in the floor, and the sound one passes flush over the wall.
                let lift = playground.add(lift, [4.0, -0.2, 0.0], [3.0, 0.4, 3.0]);
                let height = if is_wrong { 3.0 } else { 4.4 };
                let graph = &mut playground.scene.graph;
                graph[wall].set_name("Wall");
                *graph[lift]
                    .try_get_script_mut::<MovingPlatform>()
                    .unwrap()
                    .waypoints = vec![
                    Vector3::new(0.0, height, 0.0),
                    Vector3::new(9.0, height, 0.0),
                ];
            },
        );
    }
}

#[test]
fn a_ladder_that_ends_short_of_its_wall_s_top() {
    let add_ladder = |playground: &mut Playground, is_2d, height: f32| {
        if is_2d {
            playground.add(Block2D, [8.0, 4.0, 0.0], [4.0, 8.0, 1.0]);
            playground.add(Ladder2D, [5.55, height / 2.0, 0.0], [0.9, height, 1.0]);
        } else {
            playground.add(Block, [0.0, 4.0, 8.0], [4.0, 8.0, 4.0]);
            playground.add(Ladder, [0.0, height / 2.0, 5.95], [0.9, height, 0.1]);
        }
    };
    // One that ends far down its wall is for jumping from.
    for (is_2d, sound_height) in [(false, 8.0), (true, 8.0), (false, 3.0), (true, 3.0)] {
        assert_lint(
            is_2d,
            &["\"Ladder", "1.00 m short"],
            |playground, is_wrong| {
                add_ladder(playground, is_2d, if is_wrong { 7.0 } else { sound_height });
            },
        );
    }
}

#[test]
fn findings_about_namesakes_say_which_is_meant() {
    let mut playground = island(false);
    for x in [30.0, 40.0] {
        playground.add(Checkpoint, [x, 2.0, 0.0], [3.0, 4.0, 1.0]);
    }
    let findings = lint(&playground.scene);
    assert!(findings[0]
        .message
        .ends_with("It is Checkpoint, at (30.00, 2.00, 0.00)."));
    assert!(findings[1].message.ends_with("at (40.00, 2.00, 0.00)."));
}
