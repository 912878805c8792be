//! Checks an endless runner's level by playing its track.

use super::{
    autopilot::{play_track_while, track_of},
    progress::Deadline,
    Check, Finding, Limit, RouteResult, Stage,
};
use fyrox::scene::graph::Graph;
use surefoot::{
    trial::{Recorder, Simulation, TrialError},
    RunnerTrack,
};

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

/// Plays `check.length` of the track, and replays that as a trial before reporting it.
pub(super) fn find_route(
    check: &Check,
    mut recorder: Recorder,
    simulation: &mut Simulation,
) -> Result<RouteResult, TrialError> {
    let (deadline, mut limit) = (Deadline::from_now(check), Limit::Exhausted);
    let goes_on = || deadline.poll().map_err(|reached| limit = reached).is_ok();
    let played = play_track_while(simulation, check.length, goes_on);
    let distance =
        |simulation: &Simulation| track_of(simulation).map_or(0.0, RunnerTrack::distance);
    if let Ok(intents) = played {
        for intent in intents {
            recorder.record(intent);
        }
        let trial = recorder.to_trial(false)?.expecting_no_death();
        check.progress.enter(Stage::Replaying);
        let report = trial.run_in(simulation)?;
        let found = RouteResult::replayed(trial, &report);
        if let Some(found) = found.filter(|_| distance(simulation) >= check.length) {
            return Ok(found);
        }
    }
    let runner = simulation.character();
    let Some(runner) = runner.filter(|runner| runner.rules().is_some()) else {
        return Ok(RouteResult::NoPlayer);
    };
    Ok(RouteResult::NotFound {
        closest: runner.feet(),
        distance: (check.length - distance(simulation)).max(0.0),
        limit,
    })
}
