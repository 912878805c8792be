//! Searches a snapshot of a level, ever more finely, and replays what it finds in the real engine.

use super::{
    explorer::{Explorer, State},
    level::Level,
    progress::Deadline,
    Check, Limit, RouteResult,
};
use crate::{
    math::to_engine,
    trial::{Recorder, Simulation, TrialError},
    Goal, Intent,
};
use fyrox::scene::node::Node;

/// Each pass halves the spacing of the places that it tells apart, and doubles its headings.
const PASSES: u32 = 3;

pub(super) fn find_route(
    check: &Check,
    recorder: &Recorder,
    simulation: &mut Simulation,
) -> Result<RouteResult, TrialError> {
    let is_goal = |node: &Node| node.is_globally_enabled() && node.has_script::<Goal>();
    if !simulation.scene().graph.linear_iter().any(is_goal) {
        return Ok(RouteResult::NoGoal);
    }
    let deadline = Deadline::from_now(check);
    // In this tick every script starts.
    let mut recorder = recorder.clone();
    simulation.step(Intent::default());
    recorder.record(Intent::default());
    let Some((level, motion, clock)) = Level::snapshot(simulation) else {
        return Ok(RouteResult::NoPlayer);
    };
    if !level.has_goal() {
        return Ok(RouteResult::NoGoal);
    }

    let start = State::first(motion, clock);
    let mut closest = (level.to_goal(start.motion.feet).length(), start.motion.feet);
    let (mut pass, mut avoids_loose_bodies) = (0, false);
    let limit = loop {
        if pass == PASSES {
            break Limit::Exhausted;
        }
        let mut explorer = Explorer::new(&level, start.clone(), pass, avoids_loose_bodies);
        let explored = explorer.explore(&deadline, check.memory_limit);
        if explorer.closest.0 < closest.0 {
            closest = explorer.closest;
        }
        match explored {
            Ok(intents) => {
                if let Some(found) = replay(recorder.clone(), intents, simulation)? {
                    return Ok(found);
                }
                // The snapshot holds dynamic bodies still, which is the likeliest reason that it
                // was wrong. So the pass is made once more, keeping off them.
                pass += u32::from(avoids_loose_bodies);
                avoids_loose_bodies = true;
            }
            Err(Limit::Exhausted) => pass += 1,
            Err(limit) => break limit,
        }
    };
    Ok(RouteResult::NotFound {
        closest: to_engine(closest.1),
        distance: closest.0 as f32,
        limit,
    })
}

fn replay(
    mut recorder: Recorder,
    intents: Vec<Intent>,
    simulation: &mut Simulation,
) -> Result<Option<RouteResult>, TrialError> {
    for intent in intents {
        recorder.record(intent);
    }
    RouteResult::replayed(recorder.to_trial(true)?, simulation)
}
