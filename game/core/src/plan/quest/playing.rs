//! Plays a step, with a pilot for its input and the level's own step for what comes of that.

use super::{
    atlas::{Atlas, PollWork},
    stage::{Stage, Step},
};
use crate::{
    level::{Action, Effect, Fate},
    math::Vec3,
    plan::{
        limit::Limit,
        map::Map,
        navigation::{Destination, Pilot, Status},
        simulator::Simulator,
    },
    rules::{Buttons, Intent, Mode},
    world::NodeId,
};

/// The most seconds for one trip, and for one wait.
const LONGEST_TRIP: f64 = 600.0;
const LONGEST_WAIT: f64 = 120.0;
/// A push ends when the block has not moved for this many seconds.
const STALL: f64 = 0.5;
/// What a tick of the whole level costs, in units of work.
const WORK_OF_A_TICK: u64 = 10;

pub(super) struct StepPlayer<'a, 'p> {
    pub atlas: &'a mut Atlas,
    pub chart: usize,
    pub poll: PollWork<'p>,
}

impl StepPlayer<'_, '_> {
    /// The stage after a step, or after whatever has changed the level on the way. None where it
    /// cannot be played, or ends in a death for good.
    pub fn play(&mut self, from: &Stage, step: Step) -> Result<Option<Stage>, Limit> {
        let mut stage = from.clone();
        match step {
            Step::Enter { sensor, owner } => {
                if self.travel(&mut stage, Destination::Sensor(sensor))? {
                    press_button(&mut stage, sensor, owner);
                }
            }
            Step::Tread { place, owner } => {
                self.travel(&mut stage, Destination::Place(place))?;
                let has_begun = stage
                    .solo
                    .state
                    .crumbling
                    .iter()
                    .any(|(own, _)| *own == owner);
                wait_until(&mut stage, |stage| {
                    !has_begun || stage.solo.state.absent.contains(&owner)
                });
            }
            Step::Push { block, way } => self.push(&mut stage, block, way)?,
            Step::Go(place) => {
                self.travel(&mut stage, Destination::Place(place))?;
            }
            Step::Wait => wait_until(&mut stage, |stage| {
                stage
                    .solo
                    .state
                    .timers
                    .iter()
                    .all(|timer| timer.seconds_left == 0.0)
            }),
            Step::Die => {
                (stage.solo.requests.fate, stage.is_replayable) = (Some(Fate::Killed), false)
            }
        }
        let is_alive = stage.is_over() || settle(&mut stage);
        self.atlas.work += WORK_OF_A_TICK * (stage.intents.len() - from.intents.len()) as u64;
        (self.poll)(self.atlas.work)?;
        Ok(is_alive.then_some(stage))
    }

    /// Returns whether it got there. It stops short where the level has changed, or has moved it.
    pub fn travel(&mut self, stage: &mut Stage, destination: Destination) -> Result<bool, Limit> {
        let (course, mut pilot) = (
            self.atlas.mapper(self.chart).course().clone(),
            Pilot::new(destination),
        );
        let (flags, jumps) = (stage.solo.state.flags.clone(), stage.jumps);
        pilot.may_die = true;
        course.simulate(|simulator| {
            for _ in 0..simulator.ticks_in(LONGEST_TRIP) {
                let solo = &stage.solo;
                let has_arrived = match destination {
                    Destination::Sensor(sensor) => solo.motion.triggers.contains(&sensor),
                    _ => pilot.status() == Status::Arrived,
                };
                let is_steady = simulator.stance_of(&solo.motion).is_some();
                let is_cut_short = stage.is_over()
                    || stage.jumps != jumps
                    || solo.motion.mode == Mode::Dead
                    || is_steady && solo.state.flags != flags;
                if has_arrived || is_cut_short || pilot.status() == Status::NoWay {
                    return Ok(has_arrived);
                }
                let intent = pilot.steer(
                    simulator,
                    self.atlas.map(self.chart),
                    &solo.motion,
                    solo.clock,
                    u64::MAX / 4,
                );
                self.atlas.work += std::mem::take(&mut simulator.work);
                if pilot.take_request().is_some() && is_steady {
                    self.atlas.map_from(self.chart, stage, self.poll)?;
                }
                (self.poll)(self.atlas.work)?;
                stage.tick(intent);
            }
            Ok(false)
        })
    }

    /// It lets go where the block is in line with a plate, falls, or goes no further.
    fn push(&mut self, stage: &mut Stage, block: NodeId, way: Vec3) -> Result<(), Limit> {
        let solo = &stage.solo;
        let Some((_, _, solid)) = solo
            .level
            .mechanisms
            .blocks(&solo.world)
            .find(|(own, ..)| *own == block)
        else {
            return Ok(());
        };
        let (half, start, up) = (
            solid.shape.bounds().half(),
            solid.pose.translation,
            solo.motion.tilt.up(),
        );
        let reach = |axis: Vec3| half.dot((solid.pose.rotation.inverse() * axis).abs());
        let at =
            start - way * (reach(way) + solo.rules.hull.radius + 0.2) - up * (reach(up) - 0.05);
        let is_plate = |effect: &Effect| matches!(effect, Effect::Switch(switch) if switch.action == Action::Hold);
        let plates = solo
            .level
            .triggers
            .iter()
            .filter(|(_, trigger)| is_plate(&trigger.effect));
        let marks = plates.filter_map(|(sensor, _)| {
            Some((solo.world.get(sensor)?.envelope().centre() - start).dot(way))
        });
        let distance = marks.filter(|mark| *mark > 0.1).fold(f64::MAX, f64::min);
        if !self.travel(stage, Destination::Point { at, within: 0.15 })? {
            return Ok(());
        }
        let own_way = stage.solo.motion.tilt.to_own(way);
        let intent = if stage.solo.rules.hull.is_2d {
            Intent::moving(own_way.x as f32, 0.0)
        } else {
            Intent::moving(own_way.x as f32, -own_way.z as f32)
        };
        let (mut last, mut stalled) = (0.0, 0.0);
        for _ in 0..(LONGEST_WAIT / stage.solo.dt) as u32 {
            stage.tick(intent);
            let travel = stage
                .solo
                .state
                .block(block)
                .map_or(Vec3::ZERO, |now| now.centre - start);
            stalled = if travel.dot(way) > last {
                0.0
            } else {
                stalled + stage.solo.dt
            };
            last = travel.dot(way);
            if last >= distance
                || stalled > STALL
                || travel.dot(up) < -0.1
                || !stage.solo.motion.mode.is_grounded()
            {
                break;
            }
        }
        Ok(())
    }
}

fn press_button(stage: &mut Stage, sensor: NodeId, owner: NodeId) {
    let button = stage
        .solo
        .level
        .triggers
        .of(sensor)
        .iter()
        .find_map(|trigger| match &trigger.effect {
            Effect::Switch(switch) if trigger.owner == owner => switch.button.as_deref(),
            _ => None,
        });
    let name = button.and_then(|name| {
        Buttons::named(name)
            .names()
            .pop()
            .or((name == "jump").then_some("jump"))
    });
    if let Some(name) = name {
        stage.tick(stage.idle_intent().with_press(name));
    }
}

fn wait_until(stage: &mut Stage, is_done: impl Fn(&Stage) -> bool) {
    for _ in 0..(LONGEST_WAIT / stage.solo.dt) as u32 {
        if is_done(stage) {
            return;
        }
        stage.tick(stage.idle_intent());
    }
}

/// Brings the body to a place, and lets the level follow its flags. False where it is dead for good.
pub(super) fn settle(stage: &mut Stage) -> bool {
    let nowhere = Destination::Sensor(NodeId::NONE);
    let (mut pilot, map, (mut scratch, mut outcome)) =
        (Pilot::new(nowhere), Map::default(), Default::default());
    // A solid takes two ticks to come back.
    let mut quiet_ticks = 0;
    for _ in 0..(LONGEST_WAIT / stage.solo.dt) as u32 {
        let solo = &stage.solo;
        let (is_dead, now) = (solo.motion.mode == Mode::Dead, solo.clock.now);
        let buffers = (&mut scratch, &mut outcome);
        let floor = solo
            .fall_limit()
            .max(solo.rules.height_of(&solo.motion).min(1e9) - 200.0);
        let mut simulator = Simulator::new(&solo.world, &solo.rules, solo.dt, floor, buffers);
        let is_steady = simulator.stance_of(&solo.motion).is_some();
        let is_sliding = solo.state.timings.iter().any(|(_, timing)| {
            timing.limits.is_some() && timing.seconds_at(now) != timing.seconds_at(now + solo.dt)
        });
        let is_falling = solo
            .state
            .blocks
            .iter()
            .any(|(_, block)| block.is_falling());
        let is_quiet = !is_sliding && !is_falling && !solo.requests.are_pending();
        quiet_ticks = if is_quiet { quiet_ticks + 1 } else { 0 };
        if stage.is_over() || is_steady && quiet_ticks > 3 {
            return true;
        } else if is_dead && solo.respawn.is_none() {
            return false;
        }
        let intent = if is_steady || is_dead || solo.requests.are_pending() {
            stage.idle_intent()
        } else {
            pilot.steer(&mut simulator, &map, &solo.motion, solo.clock, 0)
        };
        stage.tick(intent);
    }
    stage.solo.respawn.is_some() || stage.solo.motion.velocity.length() < 1.0
}
