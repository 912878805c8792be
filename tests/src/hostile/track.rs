//! The runner's track, which must never lay without end.

use super::{numbers::spoil_fields, BAD_NUMBERS};
use crate::{
    side_on::{add, feet, hold, node, open, put, script},
    support::{assert_mentions, idle, Messages},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::{NodeMapping, SceneGraph},
    resource::model::{Model, ModelResource},
    scene::Scene,
};
use surefoot::{trial::Simulation, MovementState, PieceKind, RunnerJump, RunnerTrack};

/// The game's runner scene with only level ground to lay, a moment into its run.
fn level_run() -> Simulation {
    let mut simulation = open("runner");
    script::<RunnerTrack>(&mut simulation).pieces.clear();
    hold(&mut simulation, idle(), 0.1);
    simulation
}

fn laid_count(simulation: &Simulation) -> usize {
    node(simulation, "Laid Track").children().len()
}

#[track_caller]
fn assert_runs_on(simulation: &mut Simulation) {
    hold(simulation, idle(), 1.0);
    assert_eq!(simulation.row().unwrap().state, MovementState::Grounded);
    assert!(laid_count(simulation) < 30, "{}", laid_count(simulation));
}

/// A prefab of 12 m of ground.
fn ground(change: impl FnOnce(&mut Scene)) -> ModelResource {
    let mut scene = Scene::new();
    add(&mut scene.graph, PieceKind::Block2D, [0.0, 12.0, -1.0, 0.0]);
    change(&mut scene);
    scene.graph.update_hierarchical_data();
    ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, scene))
}

#[test]
fn the_numbers_of_the_track_and_its_runner_may_be_anything() {
    for (bad, is_in_play) in BAD_NUMBERS
        .into_iter()
        .flat_map(|bad| [(bad, false), (bad, true)])
    {
        for parity in 0..2 {
            let mut simulation = open("runner");
            hold(&mut simulation, idle(), if is_in_play { 0.1 } else { 0.0 });
            let nodes = simulation.scene_mut().graph.linear_iter_mut();
            for script in nodes.flat_map(|node| node.scripts_mut()) {
                if script.cast::<RunnerTrack>().is_some() || script.cast::<RunnerJump>().is_some() {
                    spoil_fields(script, bad, |index| index % 2 == parity);
                }
            }
            hold(&mut simulation, idle(), 0.1);
            simulation.step_by(idle(), 5.0);
            assert!(laid_count(&simulation) < 300, "{bad}");
            assert!(
                script::<RunnerTrack>(&mut simulation).distance() < 300.0,
                "{bad}"
            );
        }
    }
}

#[test]
fn a_runner_that_is_put_far_ahead_gets_ground_there_and_none_between() {
    let mut simulation = level_run();
    let [_, height] = feet(&simulation);
    put(&mut simulation, [1e5, height + 0.5]);
    assert_runs_on(&mut simulation);
    assert!(script::<RunnerTrack>(&mut simulation).distance() > 1e5);
    assert!(simulation.scene().graph.capacity() < 1000);
}

#[test]
fn a_runner_that_is_put_absurdly_far_away_stops_nothing() {
    for far in [-1e18, 1e18, -1e30] {
        let mut simulation = level_run();
        let runner = simulation.player();
        let transform = simulation.scene_mut().graph[runner].local_transform_mut();
        transform.set_position(Vector3::x() * far);
        hold(&mut simulation, idle(), 0.1);
        assert!(laid_count(&simulation) < 30);
    }
}

#[test]
fn all_that_is_laid_may_be_deleted() {
    let mut simulation = level_run();
    *script::<RunnerJump>(&mut simulation).gravity = 0.0;
    let root = node(&simulation, "Laid Track").handle();
    simulation.scene_mut().graph.remove_node(root);
    hold(&mut simulation, idle(), 3.0);
    assert!(laid_count(&simulation) > 0);
}

#[test]
fn an_opening_may_be_gone_or_hold_everything() {
    for opening in [Handle::new(9999, 1), Handle::new(0, 1)] {
        let mut simulation = open("runner");
        *script::<RunnerTrack>(&mut simulation).opening = opening;
        assert_runs_on(&mut simulation);
    }
}

#[test]
fn a_prefab_that_is_missing_is_told_of_and_one_that_goes_missing_is_not_laid() {
    let (gone, going) = (ground(|_| ()), ground(|_| ()));
    let lose = |prefab: &ModelResource| {
        prefab
            .header()
            .state
            .commit_error("gone.rgs".into(), "no such file".to_owned());
    };
    lose(&gone);
    let mut simulation = open("runner");
    let graph = &mut simulation.scene_mut().graph;
    let (holder, _) = graph
        .find_first_by_script::<RunnerTrack>(graph.get_root())
        .unwrap();
    graph[holder].set_name("Bereft");
    *script::<RunnerTrack>(&mut simulation).pieces = vec![None, Some(gone), Some(going.clone())];
    let messages = Messages::listen();
    assert_runs_on(&mut simulation);
    assert_mentions(
        messages.about("Bereft").concat(),
        &["item 1 of pieces could not be loaded"],
    );

    let count = |simulation: &Simulation| simulation.scene().graph.node_count();
    lose(&going);
    let before = count(&simulation);
    *script::<RunnerTrack>(&mut simulation).extent = 200.0;
    simulation.step(idle());
    assert_eq!(count(&simulation), before);
}

#[test]
fn a_track_inside_a_piece_lays_nothing() {
    let piece = ground(|scene| {
        let root = scene.graph.get_root();
        scene.graph[root].add_script(RunnerTrack::default());
    });
    let mut simulation = open("runner");
    let track = script::<RunnerTrack>(&mut simulation);
    (*track.ground, *track.pieces) = (Some(piece), Vec::new());
    assert_runs_on(&mut simulation);
    let nodes = simulation.scene().graph.linear_iter();
    assert_eq!(nodes.filter(|node| node.name() == "Laid Track").count(), 1);
}
