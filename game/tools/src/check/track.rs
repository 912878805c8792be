//! Checks an endless runner's level by playing its track.

use super::{
    autopilot::{play_track_while, track_of},
    progress::{Limits, Stage},
    verdict::RouteResult,
};
use fyrox::scene::graph::Graph;
use surefoot::Finding;
use surefoot::{
    trial::{Recorder, Simulation, TrialError},
    RunnerTrack,
};
use surefoot_core::plan::Limit;

pub(super) fn has_track(graph: &Graph) -> bool {
    graph
        .linear_iter()
        .any(|node| node.is_globally_enabled() && node.has_script::<RunnerTrack>())
}

/// What each track that has started found wrong.
pub(super) fn findings(graph: &Graph) -> Vec<Finding> {
    let mut findings = Vec::new();
    for node in graph.linear_iter() {
        let faults = node.try_get_scripts().flat_map(RunnerTrack::faults);
        findings.extend(faults.map(|fault| Finding::about(node, fault.clone())));
    }
    findings
}

/// Plays `length` of the track, and replays that as a trial before reporting it.
pub(super) fn find_route(
    limits: &Limits,
    length: f32,
    mut recorder: Recorder,
    simulation: &mut Simulation,
) -> Result<RouteResult, TrialError> {
    let (mut budget, mut limit) = (limits.budget(Stage::Searching, 0), Limit::Exhausted);
    let goes_on = |work| budget.poll(work).map_err(|reached| limit = reached).is_ok();
    let played = play_track_while(simulation, length, goes_on);
    let distance =
        |simulation: &Simulation| track_of(simulation).map_or(0.0, RunnerTrack::distance);
    if let Ok(intents) = played {
        for intent in intents {
            recorder.record(intent);
        }
        let trial = recorder.to_trial(false)?.expecting_no_death();
        limits.progress.enter(Stage::Replaying);
        let report = trial.run_in(simulation)?;
        let found = RouteResult::replayed(trial, &report, || None);
        if let Some(found) = found.filter(|_| distance(simulation) >= length) {
            return Ok(found);
        }
    }
    let runner = simulation.character();
    let Some(runner) = runner.filter(|runner| runner.rules().is_some()) else {
        return Ok(RouteResult::NoPlayer);
    };
    Ok(RouteResult::NotFound {
        unplanned: Vec::new(),
        closest: runner.feet(),
        distance: (length - distance(simulation)).max(0.0),
        limit,
    })
}
