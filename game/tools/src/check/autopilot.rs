//! Plays a runner's track, to show that it can be played.

use surefoot::{
    trial::{Simulation, TrialError},
    RunnerTrack,
};
use surefoot_core::{
    plan::{plan_run, Run, Simulator},
    rules::{Intent, MovementState, Mover},
};

/// Plays the scene's track as the level check does, until the runner has come `metres`. Returns the
/// intent of every tick.
pub fn play_track(simulation: &mut Simulation, metres: f32) -> Result<Vec<Intent>, TrialError> {
    play_track_while(simulation, metres, |_| true)
}

/// Plays the scene's [`RunnerTrack`] until the runner has come `metres`, and returns the intent
/// of every tick. It presses jump only on a beat of a tenth of a second, and touches no wall.
/// It is an error if there is no track, or it finds no way on. It asks `goes_on` before each
/// piece, with the planner's work so far.
pub(crate) fn play_track_while(
    simulation: &mut Simulation,
    metres: f32,
    mut goes_on: impl FnMut(u64) -> bool,
) -> Result<Vec<Intent>, TrialError> {
    let mut intents = Vec::new();
    // The runner reads its nodes, the track is laid, and the runner meets it.
    let (mut stretch, mut work) = (vec![Intent::default(); 3], 0);
    loop {
        for intent in stretch {
            simulation.step(intent);
            intents.push(intent);
            let distance = track_of(simulation)?.distance();
            if simulation.row()?.state == MovementState::Dead {
                return Err(TrialError::new(format!(
                    "the runner died at {distance:.0} m"
                )));
            }
            if distance >= metres {
                return Ok(intents);
            }
        }
        let distance = track_of(simulation)?.distance();
        let stuck = || {
            TrialError::new(format!(
                "no route found along the track from {distance:.0} m"
            ))
        };
        stretch = goes_on(work)
            .then(|| plan_stretch(simulation, &mut work))
            .flatten()
            .ok_or_else(stuck)?;
    }
}

pub(super) fn track_of(simulation: &Simulation) -> Result<&RunnerTrack, TrialError> {
    let nodes = simulation.scene().graph.linear_iter();
    let track = nodes
        .flat_map(|node| node.try_get_scripts::<RunnerTrack>())
        .find(|track| track.has_runner());
    track.ok_or_else(|| TrialError::new("the scene has no RunnerTrack with a runner"))
}

/// The input up to the track's next resting place.
fn plan_stretch(simulation: &Simulation, work: &mut u64) -> Option<Vec<Intent>> {
    let (character, shared) = (simulation.character()?, simulation.scene_state()?);
    let next_rest = track_of(simulation).ok()?.next_rest(character);
    let (rest, speed) = next_rest.filter(|(_, speed)| *speed > 0.0)?;
    let mut rules = character.rules()?.clone();
    let Mover::Runner(runner) = &mut rules.mover else {
        return None;
    };
    runner.run_speed = speed;
    let (mut scratch, mut outcome) = Default::default();
    let mut simulator = Simulator::new(
        &shared.mirror.world,
        &rules,
        shared.dt,
        f64::MIN,
        (&mut scratch, &mut outcome),
    );
    let plan = plan_run(
        &mut simulator,
        &Run::new(character.motion.clone(), shared.mirror.clock),
        rest,
    );
    *work += simulator.work;
    plan
}
