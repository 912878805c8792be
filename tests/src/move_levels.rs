//! The levels that are made for the moves.

use crate::{
    playground::ahead,
    side_on::{node, open},
    support::enter_project,
};
use fyrox::{graph::SceneGraph, script::ScriptTrait};
use surefoot::{
    trial::{Row, Simulation, Trial},
    Croucher, Dasher, LedgeGrabber, Sprinter, Surface, Swimmer,
};

/// The rows of a level's trial, after a change to the level.
fn play(level: &str, change: fn(&mut Simulation)) -> Vec<Row> {
    enter_project();
    let trial = Trial::load(format!("tests/trials/scenes/{level}.toml")).unwrap();
    let mut simulation = Simulation::new();
    trial.start(&mut simulation).unwrap();
    change(&mut simulation);
    let tick = |tick| {
        simulation.step(trial.intent_at(tick));
        simulation.row().unwrap()
    };
    (0..trial.ticks()).map(tick).collect()
}

fn remove<T: ScriptTrait>(simulation: &mut Simulation) {
    let mut count = 0;
    for node in simulation.scene_mut().graph.linear_iter_mut() {
        let index = node.scripts().position(|one| one.cast::<T>().is_some());
        if let Some(index) = index {
            node.remove_script(index);
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn the_input_that_reaches_the_goal_does_not_with_any_one_move_taken_away() {
    let cases: [(_, _, fn(&mut Simulation)); 7] = [
        ("springs", "crouch", remove::<Croucher>),
        ("springs", "sprint", remove::<Sprinter>),
        ("springs", "dash", remove::<Dasher>),
        ("springs", "swim", remove::<Swimmer>),
        ("springs", "ledge", remove::<LedgeGrabber>),
        ("springs", "surfaces", remove::<Surface>),
        ("dash", "dash", remove::<Dasher>),
    ];
    for (level, name, change) in cases {
        let rows = play(level, change);
        assert!(!rows.last().unwrap().goal, "{level} needs no {name}");
    }
}

#[test]
fn the_camera_stays_out_of_the_hero_under_the_low_gate() {
    let mut simulation = open("springs");
    let crawl = ahead(1.0).with_button("crouch", true);
    for _ in 0..420 {
        simulation.step(crawl);
        let feet = simulation.character().unwrap().feet();
        let distance = (node(&simulation, "Camera").global_position() - feet)
            .xz()
            .norm();
        assert!(feet.z < 1.0 || distance > 1.2, "{distance} m at {feet}");
    }
    assert!(simulation.character().unwrap().feet().z > 15.0);
}

#[test]
fn the_moves_lead_the_heroes_to_their_animations() {
    for (level, states) in [
        ("springs", "crouch sprint dash swim hang shimmy mantle"),
        ("dash", "dash swim"),
        (
            "rooftops",
            "vault ground_slide air_jump wall_run wall_slide",
        ),
    ] {
        let rows = play(level, |_| {});
        assert!(rows.last().unwrap().goal, "{level}");
        for state in states.split(' ') {
            let is_shown = |row: &Row| row.animation.as_deref() == Some(state);
            assert!(rows.iter().any(is_shown), "{level} never shows {state}");
        }
    }
}
