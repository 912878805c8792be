//! Searches a snapshot of a level, ever more finely, and replays what it finds in the real engine.

use super::{
    explorer::{Explorer, Level, State},
    Check, Limit, RouteResult,
};
use crate::{
    find_player,
    geometry::Bounds,
    math::to_engine,
    physics::Solid,
    trial::{Recorder, Simulation, TrialError},
    Goal, Intent, Respawner,
};
use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use std::time::Instant;

/// Each pass halves the spacing of the places that it tells apart, and doubles its headings.
const PASSES: u32 = 3;

pub(super) fn find_route(
    check: &Check,
    recorder: &Recorder,
    simulation: &mut Simulation,
) -> Result<RouteResult, TrialError> {
    if !simulation
        .scene()
        .graph
        .linear_iter()
        .any(|node| node.is_globally_enabled() && node.has_script::<Goal>())
    {
        return Ok(RouteResult::NoGoal);
    }
    let started = Instant::now();
    let Some((level, start)) = snapshot(simulation) else {
        return Ok(RouteResult::NoPlayer);
    };
    let feet = start.motion.feet;
    let mut closest = (level.to_goal(feet).length(), feet);
    let mut limit = Limit::Exhausted;
    let mut avoids_loose_bodies = false;
    let mut pass = 0;
    while pass < PASSES && limit == Limit::Exhausted {
        let mut explorer = Explorer::new(&level, start.clone(), pass, avoids_loose_bodies);
        let intents = explorer.explore(|| {
            let share = started.elapsed().as_secs_f32() / check.time_limit.as_secs_f32();
            check.progress.set_share(share);
            if check.progress.is_cancelled() {
                limit = Limit::Cancelled;
            } else if started.elapsed() >= check.time_limit {
                limit = Limit::Time;
            }
            limit == Limit::Exhausted
        });
        if explorer.closest.0 < closest.0 {
            closest = explorer.closest;
        }
        pass += 1;
        let Some(intents) = intents else { continue };
        if let Some(found) = replay(recorder.clone(), &intents, simulation)? {
            return Ok(found);
        }
        // The snapshot holds dynamic bodies still, which is the likeliest reason that it was wrong.
        pass -= u32::from(!std::mem::replace(&mut avoids_loose_bodies, true));
    }
    Ok(RouteResult::NotFound {
        closest: to_engine(closest.1),
        distance: closest.0.min(1e9) as f32,
        limit,
    })
}

/// The level and the player after one idle tick, in which every script has started.
fn snapshot(simulation: &mut Simulation) -> Option<(Level, State)> {
    simulation.step(Intent::default());
    let graph = &simulation.scene().graph;
    let player = graph.try_get_node(find_player(graph)?).ok()?;
    let character = crate::Character::of(player)?;
    let (rules, stage) = (character.rules()?.clone(), simulation.stage()?);

    let world = stage.mirror.world.clone();
    let in_plane =
        |solid: &&Solid| solid.is_2d == rules.hull.is_2d && solid.body != player.handle();
    let bounds_of = |solid: &Solid| solid.shape.bounds().placed(&solid.pose_at(0.0));
    let goals: Vec<Bounds> = world
        .solids()
        .filter(in_plane)
        .filter(|solid| solid.marks.goal)
        .map(bounds_of)
        .collect();
    let lowest = world
        .solids()
        .filter(in_plane)
        .map(|solid| solid.envelope().min.y)
        .fold(character.motion.feet.y, f64::min);
    let fall_limit = player
        .try_get_script::<Respawner>()
        .map_or(f64::MIN, Respawner::lowest_height);
    let floor = (lowest - rules.hull.height).max(fall_limit);
    let start = State::first(character.motion.clone(), stage.mirror.clock);
    Some((Level::new(world, rules, stage.dt, goals, floor), start))
}

/// A route is reported only if the real engine, playing it as a trial, reaches the goal.
fn replay(
    mut recorder: Recorder,
    intents: &[Intent],
    simulation: &mut Simulation,
) -> Result<Option<RouteResult>, TrialError> {
    std::iter::once(&Intent::default())
        .chain(intents)
        .for_each(|intent| recorder.record(*intent));
    let trial = recorder.to_trial(true)?;
    let report = trial.run_in(simulation)?;
    let feet = |row: &crate::trial::Row| {
        Vector3::from_fn(|axis, _| row.feet.get(axis).map_or(0.0, |part| *part as f32))
    };
    let path = report.rows.iter().map(feet).collect();
    Ok(report.failures.is_empty().then(|| RouteResult::Found {
        trial: Box::new(trial),
        path,
    }))
}
