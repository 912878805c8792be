//! The game's 3D player prefab, with its real model and state machine.

use crate::playground::{ahead, assert_near, play, Playground};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    graph::SceneGraph,
    scene::animation::{Animation, AnimationPlayer},
};
use surefoot::{
    trial::{Row, Simulation},
    MovementState, PieceKind, PlayerMovement,
};

/// The machine's states, each once for each visit.
fn states(rows: &[Row]) -> Vec<&str> {
    let mut states: Vec<_> = rows
        .iter()
        .map(|row| row.animation.as_deref().unwrap())
        .collect();
    states.dedup();
    states
}

fn clip<'a>(simulation: &'a Simulation, name: &str) -> &'a Animation {
    let mut nodes = simulation.scene().graph.linear_iter();
    let player = nodes
        .find_map(|node| node.cast::<AnimationPlayer>())
        .unwrap();
    player.animations().find_by_name_ref(name).unwrap().1
}

/// Where a bone is in its parent's space.
fn bone(simulation: &Simulation, name: &str) -> Vector3<f32> {
    let (_, node) = simulation
        .scene()
        .graph
        .find_by_name_from_root(name)
        .unwrap();
    **node.local_transform().position()
}

/// A wall 6 m high, 2 m ahead, that is climbable or has a ladder.
fn before_a_wall(has_ladder: bool) -> Simulation {
    let mut playground = Playground::with_floor();
    let kind = if has_ladder {
        PieceKind::Block
    } else {
        PieceKind::ClimbableWall
    };
    playground.add(kind, [0.0, 3.0, 22.0], [6.0, 6.0, 40.0]);
    if has_ladder {
        playground.add(PieceKind::Ladder, [0.0, 3.0, 1.95], [0.9, 6.0, 0.1]);
    }
    playground.start_with_hero()
}

#[test]
fn a_standing_jump_goes_through_jump_fall_and_land() {
    let mut simulation = Playground::with_floor().start_with_hero();
    let mut rows = play(&mut simulation, ahead(0.0), 0.3);
    rows.extend(play(&mut simulation, ahead(0.0).with_jump(true), 2.0));
    assert_eq!(states(&rows), ["move", "jump", "fall", "land", "move"]);
    assert!(clip(&simulation, "jump").has_ended());
}

#[test]
fn a_running_jump_lands_straight_into_the_run() {
    let mut simulation = Playground::with_floor().start_with_hero();
    let mut rows = play(&mut simulation, ahead(1.0), 0.3);
    rows.extend(play(&mut simulation, ahead(1.0).with_jump(true), 2.0));
    assert_eq!(states(&rows), ["move", "jump", "fall", "move"]);
}

#[test]
fn a_drop_shows_a_fall_but_a_kerb_does_not() {
    for (height, expected) in [(0.25, &["move"][..]), (2.0, &["move", "fall", "move"])] {
        let mut playground = Playground::empty();
        playground.add(PieceKind::Block, [0.0, -0.5, 0.0], [4.0, 1.0, 4.0]);
        playground.add(
            PieceKind::Block,
            [0.0, -0.5 - height, 0.0],
            [40.0, 1.0, 40.0],
        );
        assert_eq!(
            states(&play(&mut playground.start_with_hero(), ahead(1.0), 2.0)),
            expected
        );
    }
}

#[test]
fn a_steep_slope_shows_a_slide() {
    let mut playground = Playground::with_floor();
    let ramp = playground.add(PieceKind::Ramp, [0.0, 0.0, 10.0], [4.0, 0.5, 20.0]);
    let tilt = UnitQuaternion::from_euler_angles(-55f32.to_radians(), 0.0, 0.0);
    playground.scene.graph[ramp]
        .local_transform_mut()
        .set_rotation(tilt);
    let mut simulation = playground.start_with_hero();
    simulation
        .character_mut()
        .unwrap()
        .teleport(Vector3::new(0.0, 7.5, 14.0));
    let rows = play(&mut simulation, ahead(0.0), 3.0);
    assert_eq!(states(&rows), ["move", "fall", "slide", "move"]);
}

#[test]
fn a_wall_shows_a_climb_and_then_a_mantle() {
    let rows = play(&mut before_a_wall(false), ahead(1.0), 4.5);
    assert_eq!(states(&rows), ["move", "climb", "mantle", "move"]);
}

#[test]
fn a_ladder_shows_its_own_state() {
    let rows = play(&mut before_a_wall(true), ahead(1.0), 4.0);
    assert_eq!(states(&rows), ["move", "ladder", "move"]);
}

#[test]
fn a_climbing_clip_pauses_while_hanging_and_runs_backward_going_down() {
    for (name, has_ladder, speed) in [("climb", false, 2.0), ("ladder", true, 3.0)] {
        let mut simulation = before_a_wall(has_ladder);
        play(&mut simulation, ahead(1.0), 1.2);
        // The clip is 1 s long, and at 1.25 m/s it plays at its own rate.
        for stick in [0.0, 1.0, 0.0, -1.0] {
            play(&mut simulation, ahead(stick), 0.1);
            let (time, hips) = (
                clip(&simulation, name).time_position(),
                bone(&simulation, "Hips"),
            );
            assert_eq!(states(&play(&mut simulation, ahead(stick), 0.1)), [name]);
            let played =
                (clip(&simulation, name).time_position() - time + 0.5).rem_euclid(1.0) - 0.5;
            assert_near(played.into(), f64::from(stick) * 0.1 * speed / 1.25, 0.005);
            assert_eq!(bone(&simulation, "Hips") == hips, stick == 0.0);
        }
    }
}

#[test]
fn with_root_motion_the_distance_is_the_clips_and_not_the_run_speed() {
    // Four cycles of walk (1.5 m in 0.6 s) or of run (2.5 m in 0.5 s), or 2 s at the run speed.
    for (root_motion, walk, seconds, metres) in [
        (true, true, 2.4, 6.0),
        (true, false, 2.0, 10.0),
        (false, false, 2.0, 18.0),
    ] {
        let mut playground = Playground::with_floor();
        let hero = playground.add_prefab("player");
        let movement: &mut PlayerMovement =
            playground.scene.graph[hero].try_get_script_mut().unwrap();
        movement.run_speed = 9.0.into();
        movement.root_motion = root_motion.into();
        let mut simulation = playground.start();
        let intent = ahead(1.0).with_walk(walk);
        let start = play(&mut simulation, intent, 0.5).pop().unwrap();
        let end = play(&mut simulation, intent, seconds).pop().unwrap();
        assert_near(end.feet[2] - start.feet[2], metres, 0.01);
    }
}

#[test]
fn root_motion_has_no_spike_at_a_start_a_loop_or_a_change_of_state() {
    let (stand, run) = (ahead(0.0), ahead(1.0));
    let moves = [
        run,
        run.with_walk(true),
        run,
        stand,
        run.with_jump(true),
        run,
        stand.with_jump(true),
        run,
    ];
    for tick_rate in [30.0, 60.0, 240.0] {
        let mut simulation = Playground::with_floor().start_with_hero();
        simulation.set_tick_rate(tick_rate);
        let mut z = 0.0;
        for intent in moves
            .into_iter()
            .flat_map(|intent| std::iter::repeat_n(intent, (1.1 * tick_rate) as usize))
        {
            simulation.step(intent);
            let row = simulation.row().unwrap();
            let speed = (row.feet[2] - std::mem::replace(&mut z, row.feet[2])) * tick_rate;
            assert!((-0.01..5.05).contains(&speed), "{speed} m/s in {row:?}");
            assert!(
                bone(&simulation, "Root").norm() < 1e-3,
                "the model left its body in {row:?}"
            );
        }
        assert!(z > 22.0, "{z}");
    }
}

#[test]
fn every_input_magnitude_gives_the_model_a_pose() {
    let mut simulation = Playground::with_floor().start_with_hero();
    for step in 0..=20u8 {
        play(&mut simulation, ahead(f32::from(step) / 20.0), 0.25);
        let hips = bone(&simulation, "Hips");
        play(&mut simulation, ahead(f32::from(step) / 20.0), 0.05);
        assert_ne!(
            bone(&simulation, "Hips"),
            hips,
            "frozen at {step} twentieths"
        );
    }
}

#[test]
fn dying_on_a_wall_leaves_the_machine_standing_after_the_respawn() {
    let mut simulation = before_a_wall(false);
    play(&mut simulation, ahead(1.0), 1.2);
    simulation.character_mut().unwrap().kill();
    let last = play(&mut simulation, ahead(0.0), 1.5).pop().unwrap();
    assert_eq!(
        (last.state, last.animation.as_deref()),
        (MovementState::Grounded, Some("move"))
    );
}
