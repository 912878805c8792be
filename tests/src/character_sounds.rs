//! The sounds of the game's player prefab.

use crate::playground::{ahead, Playground};
use fyrox::{
    graph::SceneGraph,
    scene::sound::{Sound, Status},
};
use surefoot::{
    trial::{Simulation, Trial},
    ControlledBy, Intent, PieceKind, PlayerMovement, Respawner,
};

/// The names of the sounds that start, in order.
fn listen(simulation: &mut Simulation, intent: Intent, ticks: u32) -> Vec<String> {
    let mut heard = Vec::new();
    for _ in 0..ticks {
        simulation.step(intent);
        let nodes = simulation.scene_mut().graph.linear_iter_mut();
        for sound in nodes.filter_map(|node| node.cast_mut::<Sound>()) {
            if sound.status() == Status::Playing {
                heard.push(sound.name_owned());
                sound.stop();
            }
        }
    }
    heard
}

#[test]
fn only_the_character_that_jumps_is_heard_to_jump_and_land() {
    let mut playground = Playground::with_floor();
    let other = playground.add_prefab("player");
    let other = &mut playground.scene.graph[other];
    other
        .local_transform_mut()
        .set_position([5.0, 0.0, 0.0].into());
    other
        .try_get_script_mut::<PlayerMovement>()
        .unwrap()
        .controlled_by = ControlledBy::Code.into();
    let mut simulation = playground.start_with_hero();
    assert!(listen(&mut simulation, ahead(0.0), 10).is_empty());
    assert_eq!(
        listen(&mut simulation, ahead(0.0).with_jump(true), 90),
        ["Jump", "Land"]
    );
}

#[test]
fn it_is_still_heard_after_another_script_is_removed() {
    let mut simulation = Playground::with_floor().start_with_hero();
    listen(&mut simulation, ahead(0.0), 10);
    let player = simulation.player();
    let player = &mut simulation.scene_mut().graph[player];
    let index = player
        .scripts()
        .position(|script| script.cast::<Respawner>().is_some());
    player.remove_script(index.unwrap());
    listen(&mut simulation, ahead(0.0), 2);
    assert_eq!(
        listen(&mut simulation, ahead(0.0).with_jump(true), 5),
        ["Jump"]
    );
}

#[test]
fn a_run_makes_two_steps_a_cycle() {
    let mut simulation = Playground::with_floor().start_with_hero();
    listen(&mut simulation, ahead(1.0), 20);
    assert_eq!(listen(&mut simulation, ahead(1.0), 60), ["Step"; 4]);
}

#[test]
fn a_coin_a_checkpoint_the_goal_and_a_hazard_each_have_their_sound() {
    let mut playground = Playground::with_floor();
    for (kind, z) in [
        (PieceKind::Collectible, 1.0),
        (PieceKind::Checkpoint, 2.0),
        (PieceKind::Goal, 4.0),
        (PieceKind::Hazard, 6.0),
    ] {
        playground.add(kind, [0.0, 1.0, z], [2.0, 2.0, 1.0]);
    }
    let mut heard = listen(&mut playground.start_with_hero(), ahead(1.0), 90);
    heard.retain(|name| name != "Step");
    assert_eq!(heard, ["Collect", "Checkpoint", "Goal", "Hurt"]);
}

#[test]
fn a_plate_a_teleporter_and_an_air_jump_each_have_their_sound() {
    let mut playground = Playground::with_floor();
    let [plate, here, there, door] = [
        (PieceKind::Plate, 2.0),
        (PieceKind::Teleporter, 4.0),
        (PieceKind::Teleporter, 20.0),
        (PieceKind::TimedGate, -9.0),
    ]
    .map(|(kind, z)| playground.add(kind, [0.0, 0.5, z], [1.0; 3]));
    let hero = playground.add_prefab("player");
    let graph = &mut playground.scene.graph;
    graph[hero].add_script(surefoot::AirJumper::default());
    surefoot::link(graph, plate, door).unwrap();
    surefoot::link(graph, here, there).unwrap();
    let mut simulation = playground.start();
    let mut heard = listen(&mut simulation, ahead(1.0), 90);
    for is_down in [true, false, true] {
        heard.extend(listen(&mut simulation, ahead(0.0).with_jump(is_down), 12));
    }
    heard.retain(|name| name != "Step");
    assert_eq!(heard, ["Switch", "Teleport", "Jump", "Jump", "Air Jump"]);
}

#[test]
fn a_dash_a_splash_a_grab_and_a_bounce_are_heard_in_the_level_of_the_moves() {
    crate::support::enter_project();
    let trial = Trial::load("tests/trials/scenes/springs.toml").unwrap();
    let mut simulation = Simulation::new();
    trial.start(&mut simulation).unwrap();
    let heard: Vec<_> = (0..trial.ticks())
        .flat_map(|tick| listen(&mut simulation, trial.intent_at(tick), 1))
        .collect();
    for (name, times) in [("Dash", 2), ("Splash", 2), ("Grab", 2), ("Bounce", 3)] {
        let count = heard.iter().filter(|sound| *sound == name).count();
        assert_eq!(count, times, "{name}");
    }
}

#[test]
fn the_player_of_a_level_has_each_sound_that_its_prefab_has_gained() {
    for level in ["slopes", "platformer"] {
        let simulation = crate::side_on::open(level);
        let graph = &simulation.scene().graph;
        let sounds: &surefoot::CharacterSounds =
            graph[simulation.player()].try_get_script().unwrap();
        let sounds = [
            *sounds.collect,
            *sounds.dash,
            *sounds.splash,
            *sounds.bounce,
        ]
        .map(|sound| &graph[sound]);
        assert_eq!(
            sounds.map(|sound| sound.name()),
            ["Collect", "Dash", "Splash", "Bounce"]
        );
        assert!(sounds.iter().all(|sound| sound.buffer().unwrap().is_ok()));
    }
}
