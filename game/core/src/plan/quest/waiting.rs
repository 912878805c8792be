//! Lets a stage's level and its body come to rest.

use super::stage::GameStage;
use crate::{
    plan::{
        map::Map,
        navigation::{Destination, Pilot},
        simulator::Simulator,
    },
    rules::Mode,
    world::NodeId,
};

/// The most seconds of a wait, beyond what timers ask.
const LONGEST_WAIT: f64 = 120.0;

pub(super) fn wait_until(stage: &mut GameStage, is_done: impl Fn(&GameStage) -> bool) {
    let longest = LONGEST_WAIT + stage.time_left().unwrap_or(0.0);
    for _ in 0..(longest / stage.solo.dt) as u32 {
        if is_done(stage) || stage.is_over() {
            return;
        }
        stage.tick(stage.idle_intent());
    }
}

/// Lets all that is running run out, but for a plate that the body holds down.
pub(super) fn wait_out(stage: &mut GameStage) {
    if stage.is_imagined && stage.sliding().next().is_none() {
        for timer in &mut stage.solo.state.timers {
            timer.seconds_left = timer.seconds_left.min(0.0);
        }
        stage.tick(stage.idle_intent());
    }
    let end = stage.solo.clock.now + stage.time_left().unwrap_or(0.0) + 4.0 * stage.solo.dt;
    wait_until(stage, |stage| {
        stage.sliding().next().is_none()
            && (stage.time_left().is_none() || stage.solo.clock.now > end)
    });
}

/// Brings the body to a place, and lets the level follow its flags. False where it is dead for good.
pub(super) fn settle(stage: &mut GameStage) -> bool {
    let nowhere = Destination::Sensor(NodeId::NONE);
    let (mut pilot, map, (mut scratch, mut outcome)) =
        (Pilot::new(nowhere), Map::default(), Default::default());
    // A solid takes two ticks to come back.
    let mut quiet_ticks = 0;
    for _ in 0..(LONGEST_WAIT / stage.solo.dt) as u32 {
        let solo = &stage.solo;
        let (is_dead, buffers) = (solo.motion.mode == Mode::Dead, (&mut scratch, &mut outcome));
        let floor = (solo.fall_limit()).max(solo.rules.height_of(&solo.motion).min(1e9) - 200.0);
        let mut simulator = Simulator::new(&solo.world, &solo.rules, solo.dt, floor, buffers);
        let is_steady = simulator.stance_of(&solo.motion).is_some();
        let is_riding = stage
            .sliding()
            .any(|(platform, _)| stage.stands_on(platform));
        let is_falling = solo
            .state
            .blocks
            .iter()
            .any(|(_, block)| block.is_falling());
        let is_sent = solo.requests.are_pending() || stage.passage.is_some();
        quiet_ticks = if is_riding || is_falling || is_sent {
            0
        } else {
            quiet_ticks + 1
        };
        if stage.is_over() || is_steady && quiet_ticks > 3 {
            return true;
        } else if is_dead && solo.respawn.is_none() {
            return false;
        }
        let intent = if is_steady || is_dead || is_sent {
            stage.idle_intent()
        } else {
            pilot.steer(&mut simulator, &map, &solo.motion, solo.clock, 0)
        };
        stage.tick(intent);
    }
    stage.solo.respawn.is_some() || stage.solo.motion.velocity.length() < 1.0
}
