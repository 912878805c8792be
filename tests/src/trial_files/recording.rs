//! A play becomes a trial, and a trial a scene, with nothing changed.

use crate::support::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot::{
    trial::{save_scene, Recorder, Simulation, Trial},
    Intent,
};

/// Plays with an analogue stick and a wandering mouse, and replays the recording from its text.
fn assert_replays(simulation: &mut Simulation, mut recorder: Recorder) {
    let (mut random, mut intent, mut rows) = (ChaCha8Rng::seed_from_u64(7), idle(), Vec::new());
    for _ in 0..400 {
        match random.random_range(0..12) {
            0 => {
                intent.stick = Intent::moving(random.random_range(-1.0..1.0), random.random()).stick
            }
            1 => intent.jump_held ^= true,
            2 => intent.walk ^= true,
            3..=6 => intent.camera_yaw += random.random_range(-9.0..9.0),
            _ => {}
        }
        intent.jump_pressed = random.random_ratio(1, 30);
        simulation.step(intent);
        recorder.record(simulation.character().unwrap().intent());
        rows.push(simulation.row().unwrap());
    }
    assert_ne!(rows[0].feet, rows[399].feet);
    let recording = trial(&recorder.to_trial(false).unwrap().to_toml());
    assert!(recording.run().unwrap().rows == rows);
}

#[test]
fn a_recording_of_a_trial_s_place_replays_exactly_at_any_tick_rate() {
    enter_project();
    for (name, rate) in [
        ("motor/crate", 60.0),
        ("player/camera-relative", 144.0),
        ("platformer/ferry", 59.94),
    ] {
        let place = Trial::load(format!("tests/trials/{name}.toml")).unwrap();
        let (place, mut simulation) = (place.at_tick_rate(rate).unwrap(), Simulation::new());
        place.start(&mut simulation).unwrap();
        assert_replays(&mut simulation, Recorder::of_trial(&place));
    }
}

#[test]
fn a_recording_of_a_scene_replays_exactly() {
    enter_project();
    for (name, seed) in [
        ("slopes", None),
        ("ladders", None),
        ("runner", Some(9)),
        ("runner", Some(u64::MAX)),
    ] {
        let (path, mut simulation) = (format!("data/scenes/{name}.rgs"), Simulation::new());
        simulation.open(&path).unwrap();
        if let Some(seed) = seed {
            surefoot::trial::set_seed(simulation.scene_mut(), seed);
        }
        assert_replays(&mut simulation, Recorder::of_scene(path, seed, 60.0));
    }
}

#[test]
fn a_recording_made_on_windows_opens_anywhere() {
    enter_project();
    let mut recorder = Recorder::of_scene(r"data\scenes\ladders.rgs", None, 60.0);
    recorder.record(right());
    let text = recorder.to_trial(false).unwrap().to_toml();
    assert!(
        text.contains("scene = \"data/scenes/ladders.rgs\""),
        "{text}"
    );
    assert_eq!(trial(&text).run().unwrap().rows.len(), 1);
}

#[test]
fn a_trial_saved_as_a_scene_plays_the_same() {
    enter_project();
    let names = [
        "motor/hills",
        "motor/turntable",
        "motor/crate",
        "motor/pillar",
        "player/camera-relative",
        "wall/rough-rock",
        "ladder/3d-latch",
        "ladder/moving",
        "ladder/regrab-delay",
        "platformer/one-way-drop",
        "platformer/ramp-up",
        "runner/double-jump",
    ];
    let (folder, mut simulation) = (tempfile::tempdir().unwrap(), Simulation::new());
    let path = folder.path().join("trial.rgs");
    for name in names {
        let trial = Trial::load(format!("tests/trials/{name}.toml")).unwrap();
        save_scene(&mut trial.build_scene().unwrap(), &path).unwrap();
        let expected = trial.run_in(&mut simulation).unwrap().rows;
        simulation.open(&path).unwrap();
        assert_eq!(
            surefoot_tools::check::lint(simulation.scene()),
            [],
            "{name}"
        );
        for (tick, row) in expected.iter().enumerate() {
            simulation.step(trial.intent_at(tick));
            assert_eq!(simulation.row().unwrap(), *row, "{name}");
        }
    }
}
