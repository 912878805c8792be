//! Maps a level from one start, with no game running, and plays trips through it.

use super::{Destination, Pilot, Status};
use crate::{
    map::{intents_of, Course, Fate, Focus, Map, Mapper, PlaceId, Player, Run, Steer, Trap},
    math::Vec3,
    motor::Scratch,
    rules::{Intent, Outcome},
    search::Limit,
    world::NodeId,
};
use std::sync::Arc;

/// The places that are scouted at once. It must not depend on the number of threads.
pub(super) const BATCH: usize = 96;
/// A trip that takes longer than this many seconds is given up.
const LONGEST_TRIP: f64 = 1800.0;
/// Once a sensor has been entered, this much more work is spent on easier ways to it.
const WORK_ON_EASIER_WAYS: u64 = 4_000_000;

/// The work that a survey has for closer looks in search of sensors: about ten seconds of two cores.
const WORK_ON_CLOSER_LOOKS: u64 = 60_000_000;

/// Says when to stop. It is told how the map stands.
pub type Poll<'a> = &'a mut dyn FnMut(&Mapper) -> Result<(), Limit>;

/// Input that takes a body from the start to somewhere.
#[derive(Clone, Debug)]
pub struct Trip {
    pub intents: Vec<Intent>,
    /// The body after it.
    pub end: Run,
}

pub struct Survey {
    mapper: Mapper,
    start: Run,
    /// The body, once it has landed from there, and its place.
    landed: Run,
    first_place: PlaceId,
    closer_work_left: u64,
    /// The places that the last search for a sensor had no work left to look closer at.
    pub not_looked_at: usize,
}

impl Survey {
    /// None for a body that the stick does not steer or that finds no ground, and among gravity fields.
    pub fn new(course: Course, start: Run, threads: usize, most_bytes: usize) -> Option<Self> {
        let (mut scratch, mut outcome) = (Scratch::default(), Outcome::default());
        let mut player = Player::on(&course, &mut scratch, &mut outcome);
        let mut start =
            (course.rules.mover.is_steered() && !course.world.has_fields()).then_some(start)?;
        start.motion.clear_at = None;
        let mut landed = start.clone();
        if player.stance_of(&landed.motion).is_none() {
            player.fly(&mut landed, Steer::Hold(Intent::default()))?;
        }
        let mut mapper = Mapper::new(Arc::new(course), threads, most_bytes);
        Some(Self {
            first_place: mapper.start_at(&landed)?,
            closer_work_left: WORK_ON_CLOSER_LOOKS,
            not_looked_at: 0,
            mapper,
            start,
            landed,
        })
    }

    pub fn mapper(&self) -> &Mapper {
        &self.mapper
    }

    pub fn map(&self) -> &Map {
        self.mapper.map()
    }

    pub fn course(&self) -> &Course {
        self.mapper.course()
    }

    pub fn start(&self) -> &Run {
        &self.start
    }

    /// Whether any move has entered a sensor.
    pub fn has_entered(&self, sensor: NodeId) -> bool {
        self.landed.entered.contains(&sensor)
            || self
                .map()
                .entries()
                .iter()
                .any(|entry| entry.sensor == sensor)
    }

    fn map_until(
        &mut self,
        poll: Poll,
        mut is_enough: impl FnMut(&Self) -> bool,
    ) -> Result<(), Limit> {
        while !is_enough(self) {
            if self.mapper.is_idle() {
                return if self.mapper.is_full() {
                    Err(Limit::Memory)
                } else {
                    Ok(())
                };
            }
            poll(&self.mapper)?;
            self.mapper.advance(BATCH);
        }
        Ok(())
    }

    /// Gives every place that can be reached its first look.
    pub fn map_all(&mut self, poll: Poll) -> Result<(), Limit> {
        self.map_until(poll, |survey| {
            survey.map().is_whole && !survey.mapper.is_full()
        })
    }

    /// Maps toward some sensors, and then looks closer, until `is_enough` or there is nothing left to try.
    fn seek(
        &mut self,
        sensors: &[NodeId],
        poll: Poll,
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<(), Limit> {
        let (world, from) = (&self.course().world, self.start.feet());
        let bounds = sensors
            .iter()
            .filter_map(|sensor| world.get(*sensor))
            .map(|solid| solid.envelope());
        let foci = bounds.take(16).map(|bounds| Focus {
            from,
            to: from.clamp(bounds.min, bounds.max),
        });
        self.mapper.focus_on(foci.collect());
        self.map_until(poll, |survey| {
            is_enough(survey) || survey.map().is_whole && !survey.mapper.is_full()
        })?;
        let most_work = self.mapper.work() + self.closer_work_left;
        let is_over = |survey: &Self| {
            is_enough(survey) || survey.mapper.work() > most_work && survey.map().is_whole
        };
        let mut result = Ok(());
        while result.is_ok() && !is_over(self) {
            self.mapper.look_closer_everywhere();
            if self.mapper.is_idle() {
                break;
            }
            result = self.map_until(poll, is_over);
        }
        self.closer_work_left = most_work.saturating_sub(self.mapper.work());
        self.not_looked_at = self.mapper.stop_looking_closer();
        result
    }

    /// Tries all that it knows to enter each of some groups of sensors.
    pub fn seek_all(&mut self, groups: &[Vec<NodeId>], poll: Poll) -> Result<(), Limit> {
        let is_entered = |survey: &Self, group: &Vec<NodeId>| {
            group.iter().any(|sensor| survey.has_entered(*sensor))
        };
        let missing: Vec<_> = groups
            .iter()
            .filter(|group| !is_entered(self, group))
            .cloned()
            .collect();
        self.seek(&missing.concat(), poll, |survey| {
            missing.iter().all(|group| is_entered(survey, group))
        })
    }

    /// A trip into any of some sensors. It maps as much as that takes.
    pub fn trip_into(&mut self, sensors: &[NodeId], poll: Poll) -> Result<Trip, Limit> {
        self.seek(sensors, poll, |survey| {
            sensors.iter().any(|sensor| survey.has_entered(*sensor))
        })?;
        let enough = self.mapper.work() + WORK_ON_EASIER_WAYS;
        // Running out of time now loses nothing.
        self.map_until(poll, |survey| {
            survey.map().is_whole || survey.mapper.work() > enough
        })
        .ok();
        for attempt in 0..2 {
            let entered: Vec<_> = sensors
                .iter()
                .filter(|sensor| self.has_entered(**sensor))
                .collect();
            for sensor in entered {
                if let Some(trip) = self.trip(Destination::Sensor(*sensor), poll)? {
                    return Ok(trip);
                }
            }
            if attempt == 0 {
                self.seek(sensors, poll, |_| false)?;
            }
        }
        Err(Limit::Exhausted)
    }

    /// None where the map's way there cannot be played.
    pub fn trip(&mut self, destination: Destination, poll: Poll) -> Result<Option<Trip>, Limit> {
        let (course, mut run) = (self.mapper.course().clone(), self.landed.clone());
        let (mut scratch, mut outcome) = (Scratch::default(), Outcome::default());
        let mut player = Player::on(&course, &mut scratch, &mut outcome);
        let mut pilot = Pilot::new(destination);
        pilot.may_die = true;
        for tick in 0..player.ticks_in(LONGEST_TRIP) {
            let has_arrived = match destination {
                Destination::Sensor(sensor) => run.entered.contains(&sensor),
                _ => pilot.status() == Status::Arrived,
            };
            if has_arrived {
                return Ok(Some(Trip {
                    intents: intents_of(&run.steps).collect(),
                    end: run,
                }));
            }
            let intent = pilot.steer(
                &mut player,
                self.mapper.map(),
                &run.motion,
                run.clock,
                u64::MAX / 4,
            );
            if let Some(request) = pilot.take_request() {
                request.start.and_then(|start| self.mapper.start_at(&start));
                self.map_all(poll)?;
            }
            let is_alive = player.tick(&mut run, intent) == Fate::Alive;
            let is_in_sensor =
                matches!(destination, Destination::Sensor(sensor) if run.entered.contains(&sensor));
            if !is_in_sensor && (!is_alive || pilot.status() == Status::NoWay) {
                break;
            }
            if tick % 256 == 255 {
                poll(&self.mapper)?;
            }
        }
        Ok(None)
    }

    /// Where neither a death nor a goal can be reached from, however closely it looks. With no
    /// goal in reach, the start is the way out. So is any place that a body in `safe` is at.
    pub fn traps(
        &mut self,
        goals: &[NodeId],
        safe: &[Run],
        poll: Poll,
    ) -> Result<Vec<Trap>, Limit> {
        for run in safe {
            self.mapper.start_at(run);
        }
        loop {
            self.map_until(poll, |_| false)?;
            let traps = self.traps_so_far(goals, safe);
            self.mapper
                .look_closer_at(traps.iter().flat_map(|trap| trap.places.iter().copied()));
            if self.mapper.is_idle() {
                return Ok(traps);
            }
        }
    }

    /// The same, by the map as it is.
    pub fn traps_so_far(&mut self, goals: &[NodeId], safe: &[Run]) -> Vec<Trap> {
        let mut exits: Vec<_> = safe
            .iter()
            .filter_map(|run| self.mapper.start_at(run))
            .collect();
        let entries = self
            .map()
            .entries()
            .iter()
            .filter(|entry| goals.contains(&entry.sensor));
        exits.extend(entries.map(|entry| entry.from));
        if exits.is_empty() {
            exits.push(self.first_place);
        }
        self.map().traps(exits)
    }

    /// The place that is nearest to any of some sensors, the feet there, and how far the body's middle is from it.
    pub fn nearest_to(&self, sensors: &[NodeId]) -> (PlaceId, Vec3, f64) {
        let Course { world, rules, .. } = self.course();
        let all = sensors
            .iter()
            .filter_map(|sensor| world.get(*sensor))
            .map(|solid| solid.envelope());
        let pairs = all.flat_map(|bounds| {
            (0..).zip(self.map().places()).map(move |(id, place)| {
                let feet = place.nearest_to(bounds.centre());
                let middle = rules.hull.centre(feet);
                (
                    id,
                    feet,
                    middle.distance(middle.clamp(bounds.min, bounds.max)),
                )
            })
        });
        pairs.min_by(|a, b| a.2.total_cmp(&b.2)).unwrap_or((
            self.first_place,
            self.landed.feet(),
            f64::MAX,
        ))
    }

    /// The body at each half second of some input, with the sensors that it has entered since the last.
    pub fn bodies_along(&self, intents: &[Intent]) -> Vec<Run> {
        let (mut scratch, mut outcome) = (Scratch::default(), Outcome::default());
        let (mut player, mut run) = (
            Player::on(self.course(), &mut scratch, &mut outcome),
            self.start.clone(),
        );
        let stretches = intents.chunks(player.ticks_in(0.5) as usize);
        stretches
            .map(|intents| {
                intents.iter().for_each(|intent| {
                    player.tick(&mut run, *intent);
                });
                Run {
                    entered: std::mem::take(&mut run.entered),
                    ..Run::new(run.motion.clone(), run.clock)
                }
            })
            .collect()
    }
}
