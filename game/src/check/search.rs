//! Searches a snapshot of a level, and replays what it finds in the real engine.

use super::{progress::Deadline, Check, RouteResult, Stage};
use crate::{
    character::Character,
    level::{Goal, Respawner},
    scripts::find_player,
    trial::{Recorder, Row, Simulation, TrialError},
};
use fyrox::scene::graph::Graph;
use surefoot_core::{
    math::to_engine,
    rules::{Intent, Motion},
    search::{Level, RouteSearch},
    world::Clock,
};

pub(super) fn has_goal(graph: &Graph) -> bool {
    graph
        .linear_iter()
        .any(|node| node.is_globally_enabled() && node.has_script::<Goal>())
}

pub(super) fn find_route(
    check: &Check,
    recorder: &Recorder,
    simulation: &mut Simulation,
) -> Result<RouteResult, TrialError> {
    if !has_goal(&simulation.scene().graph) {
        return Ok(RouteResult::NoGoal);
    }
    // In this tick every script starts.
    let mut recorder = recorder.clone();
    simulation.step(Intent::default());
    recorder.record(Intent::default());
    let Some((level, motion, clock)) = snapshot(simulation) else {
        return Ok(RouteResult::NoPlayer);
    };
    if !level.has_goal() {
        return Ok(RouteResult::NoGoal);
    }

    let mut first_row = simulation.row().ok();
    let deadline = Deadline::from_now(check);
    let mut search = RouteSearch::new(&level, motion, clock);
    let limit = loop {
        match search.next_route(|| deadline.poll(), check.memory_limit) {
            Ok(intents) => {
                check.progress.enter(Stage::Replaying);
                if let Some(found) =
                    replay(recorder.clone(), intents, first_row.take(), simulation)?
                {
                    return Ok(found);
                }
            }
            Err(limit) => break limit,
        }
    };
    let (distance, closest) = search.closest;
    Ok(RouteResult::NotFound {
        closest: to_engine(closest),
        distance: distance as f32,
        limit,
    })
}

/// The level, its player and the time, after the simulation's last tick. There is none without a
/// player that can move.
fn snapshot(simulation: &Simulation) -> Option<(Level, Motion, Clock)> {
    let graph = &simulation.scene().graph;
    let player = &graph[find_player(graph)?];
    let (character, shared) = (Character::of(player)?, simulation.scene_state()?);
    let fall_limit = player
        .try_get_script::<Respawner>()
        .map_or(f64::MIN, Respawner::lowest_height);
    let (mirror, motion) = (&shared.mirror, character.motion.clone());
    let level = Level::new(
        &mirror.world,
        character.rules()?,
        shared.dt,
        motion.feet,
        fall_limit,
    );
    Some((level, motion, mirror.clock))
}

/// With a `first_row`, the simulation has played just that tick, and need not load the level again.
fn replay(
    mut recorder: Recorder,
    intents: Vec<Intent>,
    first_row: Option<Row>,
    simulation: &mut Simulation,
) -> Result<Option<RouteResult>, TrialError> {
    for intent in intents {
        recorder.record(intent);
    }
    let trial = recorder.to_trial(true)?;
    let report = match first_row {
        Some(row) => trial.play_on(simulation, vec![row])?,
        None => trial.run_in(simulation)?,
    };
    Ok(RouteResult::replayed(trial, &report))
}
