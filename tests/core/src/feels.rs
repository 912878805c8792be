//! The figures that `docs/movement.md` gives for each preset.

use crate::trial_of;
use surefoot_core::{
    math::{horizontal, yaw_of},
    rules::{Event, Feel, Intent, Mover, ThirdPersonSettings},
    trial::BarePlay,
};

fn with(feel: Feel) -> BarePlay {
    let room = r#"
        world = "3d"
        seconds = 1
        character = { feet = [0, 0, 0], PlayerMovement = {} }
        solid = [{ box = [900, 1, 900], at = [0, -0.5, 0] }]"#;
    let mut play = BarePlay::start(&trial_of(&room.parse().unwrap())).unwrap();
    let mut settings = ThirdPersonSettings::default();
    feel.apply(&mut settings);
    play.rules.mover = Mover::ThirdPerson(settings.rules(-9.81));
    play
}

fn speed(play: &BarePlay) -> f64 {
    horizontal(play.motion.velocity).length()
}

fn at_full_speed(feel: Feel) -> BarePlay {
    let mut play = with(feel);
    (0..120).for_each(|_| drop(play.tick(Intent::moving(1.0, 0.0))));
    play
}

#[test]
fn each_starts_and_stops_in_its_own_time_and_distance() {
    for (feel, seconds, metres) in [
        (Feel::Agile, 0.1, 0.21),
        (Feel::Weighty, 0.4, 0.78),
        (Feel::Circling, 1.0, 1.35),
        (Feel::Strafing, 0.1, 1.25),
    ] {
        let (mut starting, mut stopping) = (with(feel), at_full_speed(feel));
        let (top, from) = (speed(&stopping), stopping.motion.feet.x);
        let slow =
            (0..120).filter(|_| starting.tick(Intent::moving(1.0, 0.0)).velocity[0] < top - 1e-3);
        assert!(
            (slow.count() as f64 / 60.0 - seconds).abs() < 0.02,
            "{feel:?}"
        );
        (0..60).for_each(|_| drop(stopping.tick(Intent::default())));
        assert!(
            (stopping.motion.feet.x - from - metres).abs() < 0.01,
            "{feel:?}"
        );
    }
}

#[test]
fn circling_skids_once_to_turn_back() {
    let mut play = at_full_speed(Feel::Circling);
    let skids = (0..60).filter(|_| {
        play.tick(Intent::moving(-1.0, 0.0));
        play.work
            .outcome
            .events
            .contains(&Event::Cue { name: "skid" })
    });
    assert_eq!(skids.count(), 1);
    assert!(play.motion.velocity.x < -5.0 && play.motion.feet.z == 0.0);
}

#[test]
fn strafing_gains_speed_from_hop_to_hop() {
    let mut play = at_full_speed(Feel::Strafing);
    for _ in 0..180 {
        let along = yaw_of(-play.motion.run_velocity).to_degrees() as f32;
        play.tick(
            Intent::moving(1.0, 0.0)
                .with_camera_yaw(along)
                .with_press("jump"),
        );
    }
    assert!((speed(&play) - 16.1).abs() < 0.1, "{}", speed(&play));
}
