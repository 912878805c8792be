//! Planets, and changes of up.

use crate::trial_of;
use surefoot_core::{
    math::Vec3,
    rules::{Intent, MovementState},
    trial::BarePlay,
};

fn start(text: &str) -> BarePlay {
    BarePlay::start(&trial_of(&format!("seconds = 1\n{text}").parse().unwrap())).unwrap()
}

fn run(play: &mut BarePlay, intent: Intent, ticks: u32) {
    (0..ticks).for_each(|_| drop(play.tick(intent)));
}

const CENTRE: Vec3 = Vec3::new(300.0, -200.0, 0.0);

fn planet(radius: f64, is_2d: bool) -> BarePlay {
    let (world, script, z) = if is_2d {
        ("2d", "Player2D = { move_speed = 5 }", "")
    } else {
        ("3d", "PlayerMovement = {}", ", 0")
    };
    start(&format!(
        "world = '{world}'
        character = {{ feet = [300, {}{z}], {script} }}
        solid = [{{ ball = {radius}, at = [300, -200{z}] }}]
        gravity = [{{ radius = 100, at = [300, -200{z}] }}]",
        radius - 200.0
    ))
}

#[test]
fn a_held_stick_runs_a_great_circle_at_its_own_speed() {
    for (radius, is_2d, yaw) in [
        (2.0, false, 0.0),
        (8.0, false, 37.0),
        (40.0, false, 200.0),
        (3.0, true, 0.0),
        (20.0, true, 0.0),
    ] {
        let (mut play, stick) = (
            planet(radius, is_2d),
            Intent::moving(1.0, 0.0).with_camera_yaw(yaw),
        );
        run(&mut play, stick, 60);
        let axis = (play.motion.feet - CENTRE)
            .cross(play.motion.tilt.to_world(play.motion.facing))
            .normalize();
        let mut lowest = f64::MAX;
        for _ in 0..(radius * 80.0) as u32 {
            let before = play.motion.feet;
            assert_eq!(play.tick(stick).state, MovementState::Grounded, "{radius}");
            let out = play.motion.feet - CENTRE;
            assert!(
                (out.length() - radius).abs() < 0.02 && out.dot(axis).abs() < 1e-6,
                "{radius}: {out}"
            );
            let speed = play.motion.feet.distance(before) * 60.0;
            assert!((speed - 5.0).abs() < 0.02, "{radius}: {speed}");
            lowest = lowest.min(out.y);
        }
        assert!(lowest < -0.99 * radius);
    }
}

#[test]
fn a_body_rests_on_a_planet_and_jumps_as_high_as_on_level_ground() {
    let mut play = planet(5.0, false);
    run(&mut play, Intent::moving(0.6, 0.8), 150);
    run(&mut play, Intent::default(), 90);
    let rest = play.motion.feet;
    run(&mut play, Intent::default(), 300);
    assert_eq!(play.motion.feet, rest);
    let heights = (0..90).map(|_| {
        play.tick(Intent::default().with_jump(true));
        play.motion.feet.distance(CENTRE) - 5.0
    });
    let peak = heights.fold(0.0, f64::max);
    assert!((peak - 2.0).abs() < 0.02, "{peak}");
    let drift = (play.motion.feet - CENTRE)
        .normalize()
        .distance((rest - CENTRE).normalize());
    assert!(drift < 1e-4, "{drift}");
}

#[test]
fn a_change_of_up_turns_the_body_only_where_it_has_room() {
    // A slot a metre wide along Z, which ends at z = -3.
    let mut play = start(
        "world = '3d'
        character = { feet = [0, 0, 0], PlayerMovement = {} }
        solid = [
            { box = [40, 1, 40], at = [0, -0.5, 0] },
            { box = [0.05, 6, 6], at = [0.525, 3, 0] },
            { box = [0.05, 6, 6], at = [-0.525, 3, 0] },
            { box = [1, 40, 40], at = [-8.5, 0, 0] },
        ]",
    );
    run(&mut play, Intent::default(), 10);
    play.rules.up = Vec3::X;
    run(&mut play, Intent::default(), 60);
    assert_eq!((play.motion.tilt.up(), play.motion.feet.x), (Vec3::Y, 0.0));
    run(&mut play, Intent::moving(0.0, 1.0), 150);
    assert!(play.motion.tilt.up().distance(Vec3::X) < 1e-9);
    assert!(
        play.motion.mode.is_grounded() && (play.motion.feet.x + 8.0).abs() < 0.01,
        "{:?}",
        play.motion
    );
}

#[test]
fn a_flip_of_gravity_keeps_the_speed_and_goes_straight_to_the_ceiling_and_back() {
    for (world, script, z, deep) in [
        ("3d", "PlayerMovement", ", 0", ", 9"),
        ("2d", "Player2D", "", ""),
    ] {
        let mut play = start(&format!(
            "world = '{world}'
            character = {{ feet = [3, 0{z}], {script} = {{}} }}
            solid = [{{ box = [9, 1{deep}], at = [0, -0.5{z}] }}, {{ box = [9, 1{deep}], at = [0, 8.5{z}] }}]"
        ));
        run(&mut play, Intent::default().with_jump(true), 3);
        let rising = play.motion.velocity.y;
        play.rules.up = Vec3::NEG_Y;
        assert!(rising > 3.0 && play.tick(Intent::default()).velocity[1] > rising);
        for (up, height) in [(Vec3::NEG_Y, 7.995), (Vec3::Y, 0.005)] {
            play.rules.up = up;
            run(&mut play, Intent::default(), 120);
            assert!(
                play.motion.feet.distance(Vec3::new(3.0, height, 0.0)) < 1e-3,
                "{:?}",
                play.motion
            );
        }
        assert!(play.motion.tilt.is_none());
    }
}

#[test]
fn a_swimmer_goes_round_a_planet_s_pool_at_one_depth() {
    let mut play = start(
        "world = '3d'
        character = { feet = [-2, 8.6, 0], PlayerMovement = {}, Swimmer = {} }
        solid = [{ ball = 6, at = [0, 0, 0] }]
        water = [{ box = [12, 6, 12], at = [0, 7, 0] }]
        gravity = [{ radius = 30, at = [0, 0, 0] }]",
    );
    run(&mut play, Intent::default(), 240);
    for _ in 0..80 {
        assert_eq!(
            play.tick(Intent::moving(1.0, 0.0)).state,
            MovementState::Swimming
        );
        let waterline = play.motion.feet + play.motion.tilt.up() * (0.7 * 1.8);
        assert!((waterline.y - 10.0).abs() < 0.05, "{waterline}");
    }
}
