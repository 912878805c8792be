//! The endless runner's track, played in the real engine.

use crate::side_on::{add, feet, hold, node, open, prefab, script};
use fyrox::{
    core::pool::Handle,
    graph::{NodeMapping, SceneGraph},
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::Scene,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot::{
    internal::place_backdrop,
    trial::Simulation,
    Intent, MovementState,
    PieceKind::{self, Block2D, Hazard2D, MovingPlatform2D, OneWayPlatform2D},
    RunnerJump, RunnerTrack,
};
use surefoot_tools::{
    check::{Check, RouteResult},
    internal::play_track,
};

/// The game's runner scene, which reaches full difficulty early.
fn steep_run(seed: u64) -> Simulation {
    let mut simulation = open("runner");
    let track = script::<RunnerTrack>(&mut simulation);
    (track.seed, track.full_difficulty_at) = (seed.into(), 150.0.into());
    simulation
}

/// The name and place of each piece in the scene.
fn laid(simulation: &Simulation) -> Vec<(String, [f32; 3])> {
    let pieces = node(simulation, "Laid Track").children().iter();
    let pieces = pieces.map(|piece| &simulation.scene().graph[*piece]);
    pieces
        .map(|piece| (piece.name_owned(), piece.global_position().into()))
        .collect()
}

fn designed(parts: &[(PieceKind, [f32; 4])]) -> ModelResource {
    let mut scene = Scene::new();
    let root = scene.graph.get_root();
    scene.graph[root].set_name("Designed");
    for &(kind, extent) in parts {
        add(&mut scene.graph, kind, extent);
    }
    scene.graph.update_hierarchical_data();
    ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, scene))
}

/// Whether a default runner at a steady 8 m/s is given a floor with `obstacle`, and if so gets over.
fn is_laid(obstacle: &[(PieceKind, [f32; 4])], max_jumps: u32) -> bool {
    let mut simulation = steep_run(1);
    let ends = [
        (Block2D, [0.0, 8.0, -2.0, 0.0]),
        (Block2D, [8.0, 30.0, -2.0, 0.0]),
    ];
    let track = script::<RunnerTrack>(&mut simulation);
    track.pieces = vec![Some(designed(&[&ends, obstacle].concat()))].into();
    (track.speed_gain, track.full_difficulty_at) = (0.0.into(), 1.0.into());
    script::<RunnerJump>(&mut simulation).max_jumps = max_jumps.into();
    play_track(&mut simulation, 70.0).unwrap();
    laid(&simulation).iter().any(|(name, _)| name == "Designed")
}

#[test]
fn every_seed_can_be_played_and_needs_jumps() {
    for seed in 0..4 {
        let intents = play_track(&mut steep_run(seed), 400.0).unwrap();
        assert!(
            intents.iter().filter(|intent| intent.jump_pressed).count() >= 12,
            "seed {seed}"
        );
    }
}

#[test]
fn the_track_fits_any_settings() {
    // Run speed, jump speed, gravity, jumps, slope limit, and ticks a second.
    let cases = [
        (8.0, 12.0, 36.0, 1, 50.0, 30.0),
        (8.0, 7.0, 36.0, 2, 30.0, 60.0),
        (3.0, 12.0, 36.0, 2, 50.0, 30.0),
        (25.0, 12.0, 36.0, 2, 50.0, 120.0),
        (8.0, 9.0, 8.0, 3, 50.0, 60.0),
        (10.0, 30.0, 150.0, 2, 50.0, 60.0),
        (8.0, 12.0, 36.0, 0, 50.0, 30.0),
        (8.0, 0.0, 0.0, 2, 5.0, 30.0),
    ];
    for (seed, case) in (10..).zip(cases) {
        let (run_speed, jump_speed, gravity, max_jumps, slope_limit, tick_rate) = case;
        let mut simulation = steep_run(seed);
        simulation.set_tick_rate(tick_rate);
        let runner = script::<RunnerJump>(&mut simulation);
        (runner.run_speed, runner.jump_speed, runner.gravity) =
            (run_speed.into(), jump_speed.into(), gravity.into());
        (runner.max_jumps, runner.slope_limit) = (max_jumps.into(), slope_limit.into());
        play_track(&mut simulation, 250.0).unwrap_or_else(|error| panic!("{case:?}: {error}"));
    }
}

#[test]
fn a_piece_is_laid_only_if_it_is_in_reach() {
    let wall = |height| [(Block2D, [12.0, 14.0, 0.0, height])];
    // One jump is 2 m high, and two are 4 m.
    assert!(is_laid(&wall(1.5), 1));
    assert!(!is_laid(&wall(2.1), 1));
    assert!(is_laid(&wall(3.0), 2));
    assert!(!is_laid(&wall(4.1), 2));
    // One jump is 5.3 m long.
    let spikes = |length: f32| [(Hazard2D, [12.0, 12.0 + length, 0.0, 0.3])];
    assert!(is_laid(&spikes(2.0), 1));
    assert!(!is_laid(&spikes(5.0), 1));
    // The runner is 1.6 m tall.
    let roof = |height| (Block2D, [10.0, 18.0, height, 9.0]);
    assert!(is_laid(&[roof(1.8)], 2));
    assert!(!is_laid(&[roof(1.5)], 2));
    assert!(!is_laid(&[roof(2.2), wall(1.0)[0]], 2));
    assert!(!is_laid(&[(MovingPlatform2D, [12.0, 14.0, 5.0, 6.0])], 2));
}

/// Two stretches of ground, with three things of any size strewn about them.
fn random_piece(random: &mut ChaCha8Rng) -> ModelResource {
    let (gap, rise) = (
        random.random_range(-2.0..5.0),
        random.random_range(-1.5..1.5),
    );
    let mut parts = vec![
        (Block2D, [0.0, 10.0, -5.0, 0.0]),
        (Block2D, [10.0 + gap, 28.0, -5.0, rise]),
    ];
    for _ in 0..3 {
        let kind = [Block2D, Hazard2D, OneWayPlatform2D][random.random_range(0..3)];
        let [left, bottom, width, height] =
            [0.0..22.0, -1.0..4.0, 0.05..5.0, 0.05..2.0].map(|range| random.random_range(range));
        parts.push((kind, [left, left + width, bottom, bottom + height]));
    }
    designed(&parts)
}

#[test]
fn random_pieces_with_random_settings_can_be_played() {
    let mut jumps = 0;
    for seed in 0..6 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut simulation = steep_run(seed);
        simulation.set_tick_rate([30.0, 60.0][seed as usize % 2]);
        let pieces: Vec<_> = (0..6).map(|_| Some(random_piece(&mut random))).collect();
        script::<RunnerTrack>(&mut simulation).pieces = pieces.into();
        let runner = script::<RunnerJump>(&mut simulation);
        runner.run_speed = random.random_range(3.0..16.0).into();
        runner.jump_speed = random.random_range(7.0..18.0).into();
        runner.gravity = random.random_range(15.0..60.0).into();
        runner.max_jumps = random.random_range(1..4).into();
        let intents = play_track(&mut simulation, 250.0)
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        jumps += intents.iter().filter(|intent| intent.jump_pressed).count();
    }
    assert!(jumps > 20, "{jumps}");
}

#[test]
fn every_shipped_piece_is_used() {
    let mut simulation = steep_run(1);
    for piece in script::<RunnerTrack>(&mut simulation).pieces.clone_inner() {
        let mut simulation = steep_run(2);
        let track = script::<RunnerTrack>(&mut simulation);
        (track.pieces, track.extent) = (vec![piece.clone()].into(), 200.0.into());
        hold(&mut simulation, Intent::default(), 0.05);
        let piece = piece.unwrap();
        let model = piece.data_ref();
        let graph = &model.get_scene().graph;
        let name = graph[graph.get_root()].name();
        assert!(
            laid(&simulation).iter().any(|(laid, _)| laid == name),
            "{name}"
        );
    }
}

#[test]
fn weakening_the_jump_during_a_run_replaces_the_track_ahead() {
    let mut simulation = steep_run(3);
    hold(&mut simulation, Intent::default(), 0.2);
    script::<RunnerJump>(&mut simulation).max_jumps = 0.into();
    hold(&mut simulation, Intent::default(), 12.0);
    assert_eq!(simulation.row().unwrap().state, MovementState::Grounded);
    assert!(script::<RunnerTrack>(&mut simulation).distance() > 95.0);
}

#[test]
fn the_seed_decides_the_track() {
    let track_of = |seed| {
        let mut simulation = steep_run(seed);
        script::<RunnerTrack>(&mut simulation).extent = 150.0.into();
        hold(&mut simulation, Intent::default(), 0.1);
        laid(&simulation)
    };
    assert_eq!(track_of(7), track_of(7));
    assert_ne!(track_of(7), track_of(8));
}

#[test]
fn a_track_with_nothing_set_is_level_ground() {
    let mut simulation = open("runner");
    let mut scene = Scene::new();
    let root = scene.graph.get_root();
    scene.graph[root].add_script(RunnerTrack::default());
    prefab(&simulation, "runner").instantiate(&mut scene);
    simulation.start(scene);
    hold(&mut simulation, Intent::default(), 8.0);
    assert_eq!(simulation.row().unwrap().state, MovementState::Grounded);
    let [along, height] = feet(&simulation);
    assert!(
        (64.0..66.0).contains(&along) && height.abs() < 0.02,
        "{along}, {height}"
    );
}

#[test]
fn the_clock_and_the_distance_stop_with_the_runner() {
    let mut simulation = steep_run(1);
    hold(&mut simulation, Intent::default(), 1.0);
    let track = script::<RunnerTrack>(&mut simulation);
    assert!((track.time() - 1.0).abs() < 0.02 && (track.distance() - 8.0).abs() < 0.2);
    hold(&mut simulation, Intent::default(), 12.0);
    assert_eq!(simulation.row().unwrap().state, MovementState::Dead);
    let score = |track: &mut RunnerTrack| (track.time(), track.distance());
    let at_death = score(script(&mut simulation));
    hold(&mut simulation, Intent::default(), 1.0);
    assert_eq!(score(script(&mut simulation)), at_death);
}

#[test]
fn a_runner_that_is_put_back_where_the_track_was_cleared_gets_a_new_one() {
    let mut simulation = steep_run(1);
    play_track(&mut simulation, 120.0).unwrap();
    let runner = simulation.character_mut().unwrap();
    runner.teleport([0.0, 0.1, 0.0].into());
    hold(&mut simulation, Intent::default(), 1.0);
    assert_eq!(simulation.row().unwrap().state, MovementState::Grounded);
    play_track(&mut simulation, 200.0).unwrap();
    assert!(script::<RunnerTrack>(&mut simulation).distance() >= 200.0);
}

/// An hour at the game's top speed is 47 km. This goes as far, in long ticks at 500 m/s.
#[test]
fn an_hours_distance_leaves_no_nodes_behind_and_costs_no_precision() {
    let mut simulation = open("runner");
    simulation.set_tick_rate(30.0);
    script::<RunnerJump>(&mut simulation).run_speed = 500.0.into();
    let track = script::<RunnerTrack>(&mut simulation);
    (track.pieces, track.speed_gain) = (Vec::new().into(), 0.0.into());
    hold(&mut simulation, Intent::default(), 6.0);
    let (slots, [_, height]) = (simulation.scene().graph.capacity(), feet(&simulation));
    let start = script::<RunnerTrack>(&mut simulation).distance();
    for _ in 0..94 {
        hold(&mut simulation, Intent::default(), 1.0);
        let [along, now] = feet(&simulation);
        assert!(
            along.abs() < 300.0 && (now - height).abs() < 1e-5,
            "{along}, {now}"
        );
    }
    assert_eq!(simulation.scene().graph.capacity(), slots);
    assert!((script::<RunnerTrack>(&mut simulation).distance() - start - 47_000.0).abs() < 0.1);
}

#[test]
fn a_shift_of_the_origin_cannot_be_seen() {
    let intents = play_track(&mut steep_run(5), 280.0).unwrap();
    let mut simulation = steep_run(5);
    let (mut last, mut shifts) = (None::<(Handle<_>, [f32; 4])>, 0);
    for intent in intents {
        simulation.step(intent);
        place_backdrop(&mut simulation.scene_mut().graph);
        let graph = &simulation.scene().graph;
        let Some((_, track)) = graph.find_by_name_from_root("Laid Track") else {
            continue;
        };
        let piece = track.children()[0];
        let camera = node(&simulation, "Camera").global_position().x;
        let on_screen = [
            &graph[piece],
            node(&simulation, "Sprite"),
            node(&simulation, "Hills"),
        ]
        .map(|node| node.global_position().x - camera);
        let now = [camera, on_screen[0], on_screen[1], on_screen[2]];
        let shifted = last.filter(|(_, before)| (before[0] - camera).abs() > 100.0);
        if let Some((same_piece, before)) = shifted {
            shifts += 1;
            assert_eq!(piece, same_piece);
            assert!(
                (1..4).all(|index| (now[index] - before[index]).abs() < 0.5),
                "{before:?} to {now:?}"
            );
        }
        last = Some((piece, now));
    }
    assert_eq!(shifts, 1);
}

#[test]
fn the_check_plays_the_track_for_a_seed_and_a_length() {
    let mut check = Check::default();
    (check.seed, check.length) = (Some(9), 120.0);
    let verdict = check
        .run("data/scenes/runner.rgs", &mut open("runner"))
        .unwrap();
    assert!(verdict.is_clean(), "{verdict}");
    let RouteResult::Found { trial, .. } = verdict.route else {
        panic!("{verdict}")
    };
    assert_eq!(trial.seed(), Some(9));
    // From 8 m/s, rising by 5 over 1200 m.
    assert!(
        (14 * 60..15 * 60).contains(&trial.ticks()),
        "{}",
        trial.ticks()
    );
}
