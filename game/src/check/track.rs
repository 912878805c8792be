//! Checks an endless runner's level by playing its track.

use super::{Check, Finding, Limit, RouteResult};
use crate::{
    trial::{Recorder, Row, Simulation, TrialError},
    RunnerTrack,
};
use fyrox::{core::algebra::Vector3, scene::graph::Graph};
use std::time::Instant;

pub(super) fn has_track(graph: &Graph) -> bool {
    graph
        .linear_iter()
        .any(|node| node.is_globally_enabled() && node.has_script::<RunnerTrack>())
}

/// What each track that has started found wrong with its pieces.
pub(super) fn findings(graph: &Graph) -> Vec<Finding> {
    let mut findings = Vec::new();
    for node in graph.linear_iter() {
        let faults = node
            .try_get_script::<RunnerTrack>()
            .map_or(&[][..], RunnerTrack::faults);
        findings.extend(faults.iter().map(|fault| Finding {
            handle: node.handle(),
            node: Some(node.instance_id()),
            message: fault.clone(),
        }));
    }
    findings
}

/// Plays `check.length` of the track, and replays that as a trial before reporting it.
pub(super) fn find_route(
    check: &Check,
    mut recorder: Recorder,
    simulation: &mut Simulation,
) -> Result<RouteResult, TrialError> {
    let (started, mut limit) = (Instant::now(), Limit::Exhausted);
    let played = simulation.play_track_while(check.length, || {
        check
            .progress
            .set_share(started.elapsed().as_secs_f32() / check.time_limit.as_secs_f32());
        if check.progress.is_cancelled() {
            limit = Limit::Cancelled;
        } else if started.elapsed() >= check.time_limit {
            limit = Limit::Time;
        }
        limit == Limit::Exhausted
    });
    let distance = |simulation: &Simulation| simulation.track().map_or(0.0, RunnerTrack::distance);
    if let Ok(intents) = played {
        intents
            .into_iter()
            .for_each(|intent| recorder.record(intent));
        let trial = recorder.to_trial(false)?.expecting_no_death();
        let report = trial.run_in(simulation)?;
        if report.failures.is_empty() && distance(simulation) >= check.length {
            let feet = |row: &Row| Vector3::new(row.feet[0] as f32, row.feet[1] as f32, 0.0);
            return Ok(RouteResult::Found {
                trial: Box::new(trial),
                path: report.rows.iter().map(feet).collect(),
            });
        }
    }
    Ok(
        match simulation
            .character()
            .filter(|runner| runner.rules().is_some())
        {
            Some(runner) => RouteResult::NotFound {
                closest: runner.feet(),
                distance: (check.length - distance(simulation)).max(0.0),
                limit,
            },
            None => RouteResult::NoPlayer,
        },
    )
}
