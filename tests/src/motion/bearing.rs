//! How the hero carries itself, and what it reaches for.

use super::*;
use crate::playground::assert_near;

/// The degrees by which the line between two bones has turned left from lying along X.
fn yaw_of_pair(simulation: &Simulation, bone: &str) -> f32 {
    let [left, right] = ["L", "R"].map(|side| drawn_at(simulation, &format!("{bone}{side}")));
    let across = left - right;
    (-across.z).atan2(across.x).to_degrees()
}

fn mean(simulation: &mut Simulation, intent: Intent, of: impl Fn(&Simulation) -> f32) -> f64 {
    let tick = |_| {
        show(simulation, intent, 0.017);
        of(simulation)
    };
    f64::from((0..30).map(tick).sum::<f32>() / 30.0)
}

fn hero() -> Simulation {
    let mut simulation = Playground::with_floor().start_with_hero();
    show(&mut simulation, ahead(0.0), 0.3);
    simulation
}

#[test]
fn the_hips_turn_toward_a_strafe_and_the_chest_does_not() {
    for (left, forward, hips) in [
        (1.0, 0.0, 63.0),
        (-0.7, 0.7, -31.0),
        (0.7, -0.7, -31.0),
        (0.0, -1.0, 0.0),
    ] {
        let (mut simulation, intent) = (hero(), going(left, forward));
        *movement(&mut simulation).strafe = true;
        show(&mut simulation, intent, 0.7);
        assert_near(
            mean(&mut simulation, intent, |it| yaw_of_pair(it, "Thigh")),
            hips,
            5.0,
        );
        assert_near(
            mean(&mut simulation, intent, |it| yaw_of_pair(it, "UpperArm")),
            0.0,
            8.0,
        );
    }
}

#[test]
fn a_model_with_strafe_clips_uses_them() {
    let mut simulation = hero();
    *movement(&mut simulation).strafe = true;
    for name in ["strafe_left", "back"] {
        copy_clip(&mut simulation.scene_mut().graph, "run", name);
    }
    for (left, forward, state) in [
        (1.0, 0.0, "strafe_left"),
        (0.0, -1.0, "back"),
        (-1.0, 0.0, "move"),
        (0.7, 0.7, "move"),
    ] {
        let intent = going(left, forward);
        show(&mut simulation, intent, 0.8);
        assert_eq!(visits(&mut simulation, intent, 0.1), [state]);
        if state != "move" {
            assert_near(
                mean(&mut simulation, intent, |it| yaw_of_pair(it, "Thigh")),
                0.0,
                5.0,
            );
        }
    }
}

#[test]
fn it_leans_into_a_turn() {
    for side in [1.0, -1.0] {
        let (mut simulation, mut lean) = (hero(), 0.0);
        for tick in 0..90 {
            let turning = ahead(1.0).with_camera_yaw(180.0 + side * 2.5 * tick as f32);
            show(&mut simulation, turning, 0.017);
            let left = Vector3::y().cross(&simulation.character().unwrap().facing());
            let up = drawn_at(&simulation, "Head") - simulation.character().unwrap().feet();
            lean += up.normalize().dot(&left).asin().to_degrees() / 30.0 * f32::from(tick >= 60);
        }
        assert!((6.0..15.0).contains(&(lean * side)), "{lean}");
    }
}

#[test]
fn it_looks_at_a_target_as_far_as_a_neck_allows() {
    let mut simulation = hero();
    let gaze = |simulation: &Simulation| {
        let (_, head) = simulation
            .scene()
            .graph
            .find_by_name_from_root("Head")
            .unwrap();
        let way = head.look_vector().normalize();
        [way.x.atan2(way.z), way.y.asin()].map(f32::to_degrees)
    };
    let eyes = drawn_at(&simulation, "Head");
    for (way, expected) in [
        (Some([10.0, 0.0, 10.0]), [45.0, 0.0]),
        (Some([0.0, 10.0, 17.3]), [0.0, 30.0]),
        (Some([-10.0, 0.0, -2.0]), [-77.0, 0.0]),
        (Some([0.0, 0.0, -10.0]), [0.0, 0.0]),
        (Some([f32::NAN; 3]), [0.0, 0.0]),
        (None, [0.0, 0.0]),
    ] {
        let target = way.map(|way| eyes + Vector3::from(way));
        simulation.character_mut().unwrap().look_at(target);
        show(&mut simulation, ahead(0.0), 0.8);
        for (angle, expected) in gaze(&simulation).into_iter().zip(expected) {
            assert_near(angle.into(), expected, 7.0);
        }
    }
}

#[test]
fn the_legs_reach_for_a_landing_that_will_come_and_not_for_a_gap() {
    // The same fall, onto a floor and past its edge.
    let [landing, missing] = [0.0, 3.0].map(|aside| {
        let mut playground = Playground::empty();
        playground.add(PieceKind::Block, [aside, -0.5, 0.0], [4.0, 1.0, 4.0]);
        let hero = playground.add_prefab("player");
        playground.scene.graph[hero].set_position(Vector3::y() * 5.0);
        let mut simulation = playground.start();
        show(&mut simulation, ahead(0.0), 0.1);
        while simulation.character().unwrap().feet().y > 0.4 {
            show(&mut simulation, ahead(0.0), 0.017);
        }
        let feet = simulation.character().unwrap().feet().y;
        ["FootL", "FootR"].map(|foot| drawn_at(&simulation, foot).y - feet)
    });
    let standing = drawn_at(&hero(), "FootL").y;
    assert!(
        landing.iter().all(|ankle| (ankle - standing).abs() < 0.04),
        "{landing:?} {standing}"
    );
    assert!(
        missing.iter().any(|ankle| ankle - standing > 0.08),
        "{missing:?} {standing}"
    );
}

#[test]
fn the_hands_reach_for_a_ledge_before_it_is_caught() {
    let distances = [true, false].map(|has_contact| {
        let mut playground = Playground::with_floor();
        playground.add(PieceKind::Block, [0.0, 1.6, 8.0], [8.0, 3.2, 6.0]);
        let hero = playground.add_prefab("player");
        playground.scene.graph[hero].add_script(LedgeGrabber::default());
        let mut simulation = playground.start();
        *movement(&mut simulation).limb_contact = has_contact;
        let mut distances = Vec::new();
        while simulation.character().unwrap().state() != MovementState::Hanging {
            let jumps = simulation.character().unwrap().feet().z > 2.8;
            show(&mut simulation, ahead(1.0).with_jump(jumps), 0.017);
            let hand = drawn_at(&simulation, "HandL");
            distances.push((hand.y - 3.2).hypot(hand.z - 5.0));
            assert!(distances.len() < 200);
        }
        distances[distances.len() - 3]
    });
    assert!(distances[0] < distances[1] - 0.2, "{distances:?}");
}
