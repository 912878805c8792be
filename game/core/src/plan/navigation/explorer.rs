//! Maps a level from one start, with no game running, and plays trips through it.

use super::{
    path::{Destination, Failures},
    pilot::{Pilot, Request},
    trip::Traveller,
};
use crate::{
    geometry::Bounds,
    math::Vec3,
    plan::{
        limit::Limit,
        map::{Focus, Map, Mapper, PlaceId, Respawn, Trap, Traversal},
        simulator::{intents_of, Course, Fate, Run, Simulator, Stance},
    },
    rules::{Intent, Motion},
    world::{Clock, NodeId, Solid},
};
use std::sync::Arc;

/// A trip that takes longer than this many seconds is given up.
const LONGEST_TRIP: f64 = 7200.0;
/// How often a trip is begun again, without the link that it first failed at.
const RESTARTS: usize = 5;
/// A body that lands within this many seconds of its start has had no time to steer.
const SHORT_DROP: f64 = 0.25;
/// Once a sensor has been entered, this much more work is spent on easier ways to it.
const WORK_ON_EASIER_WAYS: u64 = 2_000_000;
/// The work that it has for close looks in search of sensors: about ten seconds of two cores.
const WORK_ON_CLOSE_LOOKS: u64 = 60_000_000;
/// The same, in search of ways out of traps, and the work after which it sees which traps are left.
const WORK_ON_TRAPS: u64 = 20_000_000;
const WORK_OF_A_ROUND: u64 = 2_000_000;
/// The most traps whose ways in are looked at first.
const MOST_FOCI: usize = 64;

/// Says when to stop. It is told how the map stands.
pub type Poll<'a> = &'a mut dyn FnMut(&Mapper) -> Result<(), Limit>;

/// A player who has been in its sensor comes back at `feet` after a death.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub sensor: NodeId,
    pub feet: Vec3,
}

pub struct Explorer {
    mapper: Mapper,
    start: Run,
    /// The body, once it has landed from there if it soon does, and its place.
    landed: Run,
    first_place: PlaceId,
    close_work_left: u64,
    /// The places that the last search for a sensor had no work left to look closer at.
    pub not_looked_at: usize,
}

impl Explorer {
    /// For a body that the stick steers.
    pub fn new(course: Course, mut start: Run, most_bytes: usize) -> Self {
        start.motion.clear_at = None;
        let landed = course.simulate(|simulator| after_short_drop(simulator, &start));
        let mut mapper = Mapper::new(Arc::new(course), most_bytes);
        Self {
            first_place: mapper.start_at(&landed),
            close_work_left: WORK_ON_CLOSE_LOOKS,
            not_looked_at: 0,
            mapper,
            start,
            landed,
        }
    }

    /// Takes up a course that differs only within `changes`, and keeps what those leave of the map.
    pub fn repair(&mut self, course: Course, changes: &[Bounds]) {
        self.landed = course.simulate(|simulator| after_short_drop(simulator, &self.start));
        self.mapper.repair(Arc::new(course), changes);
        self.first_place = self.mapper.start_at(&self.landed);
        self.close_work_left = WORK_ON_CLOSE_LOOKS;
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

    /// For each place, whether the map has a way to it from the start.
    pub fn reached(&self) -> Vec<bool> {
        self.map().reached_from([self.first_place])
    }

    /// Whether any move has entered any of some sensors.
    pub fn has_entered(&self, sensors: &[NodeId]) -> bool {
        sensors
            .iter()
            .any(|sensor| self.landed.entered.contains(sensor))
            || self.map().entrances(sensors).next().is_some()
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
            self.mapper.advance();
        }
        Ok(())
    }

    fn is_whole(&self) -> bool {
        self.map().is_whole && !self.mapper.is_full()
    }

    /// Gives every place that can be reached all but a close look.
    pub fn map_all(&mut self, poll: Poll) -> Result<(), Limit> {
        self.mapper.focus_on(Vec::new());
        self.map_until(poll, Self::is_whole)
    }

    /// Maps toward some sensors, and then looks closer, until `is_enough` or there is nothing left to try.
    fn seek(
        &mut self,
        sensors: &[NodeId],
        poll: Poll,
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<(), Limit> {
        let from = self.start.feet();
        let foci = self.bounds_of(sensors).take(16).map(|bounds| Focus {
            from,
            to: from.clamp(bounds.min, bounds.max),
        });
        self.mapper.focus_on(foci.collect());
        self.map_until(poll, |explorer| is_enough(explorer) || explorer.is_whole())?;
        let most_work = self.mapper.work() + self.close_work_left;
        let is_over = |explorer: &Self| {
            is_enough(explorer) || explorer.mapper.work() > most_work && explorer.is_whole()
        };
        let mut result = Ok(());
        while result.is_ok() && !is_over(self) {
            self.mapper.look_closer_everywhere();
            if self.mapper.is_idle() {
                break;
            }
            result = self.map_until(poll, is_over);
        }
        self.close_work_left = most_work.saturating_sub(self.mapper.work());
        self.not_looked_at = self.mapper.stop_looking_closer();
        result
    }

    fn bounds_of<'a>(&'a self, sensors: &'a [NodeId]) -> impl Iterator<Item = Bounds> + 'a {
        let solids = sensors
            .iter()
            .filter_map(|sensor| self.course().world.get(*sensor));
        solids.map(Solid::envelope)
    }

    /// Tries all that it knows to enter each of some groups of sensors.
    pub fn seek_all(&mut self, groups: &[&[NodeId]], poll: Poll) -> Result<(), Limit> {
        let missing: Vec<_> = groups
            .iter()
            .copied()
            .filter(|group| !self.has_entered(group))
            .collect();
        self.seek(&missing.concat(), poll, |explorer| {
            missing.iter().all(|group| explorer.has_entered(group))
        })
    }

    /// A body that has gone from the start into any of some sensors. It maps as much as that takes.
    pub fn trip_into(&mut self, sensors: &[NodeId], poll: Poll) -> Result<Run, Limit> {
        self.seek(sensors, poll, |explorer| explorer.has_entered(sensors))?;
        let enough = self.mapper.work() + WORK_ON_EASIER_WAYS;
        // Running out of time now loses nothing.
        self.map_until(poll, |explorer| {
            explorer.is_whole() || explorer.mapper.work() > enough
        })
        .ok();
        for is_last in [false, true] {
            for &sensor in sensors {
                if self.has_entered(&[sensor]) {
                    if let Some(trip) = self.trip(Destination::Sensor(sensor), poll)? {
                        return Ok(trip);
                    }
                }
            }
            if !is_last {
                self.seek(sensors, poll, |_| false)?;
            }
        }
        Err(Limit::Exhausted)
    }

    /// A body that has gone from the start to somewhere. None where the map's way there cannot be played.
    pub fn trip(&mut self, destination: Destination, poll: Poll) -> Result<Option<Run>, Limit> {
        // One failure may miss a platform that never comes again.
        let mut ruled_out = Vec::new();
        loop {
            let mut pilot = Pilot::new(destination);
            pilot.failures = Failures::without(&ruled_out);
            match (self.play_trip(&mut pilot, poll)?, pilot.failures.first) {
                (None, Some(suspect)) if ruled_out.len() < RESTARTS => ruled_out.push(suspect),
                (trip, _) => return Ok(trip),
            }
        }
    }

    fn play_trip(&mut self, pilot: &mut Pilot, poll: Poll) -> Result<Option<Run>, Limit> {
        let course = self.mapper.course().clone();
        course.simulate(|simulator| {
            let mut trip = ExplorerTrip {
                run: self.come_down(simulator, pilot.destination),
                is_alive: true,
                ticks: 0,
                explorer: self,
                poll,
            };
            Ok(pilot
                .take(&mut trip, simulator, LONGEST_TRIP)?
                .then_some(trip.run))
        })
    }

    /// From a start in the air, plays the easiest of its moves that leads on to a destination.
    fn come_down(&self, simulator: &mut Simulator, destination: Destination) -> Run {
        let (map, mut run) = (self.map(), self.landed.clone());
        if map.place(self.first_place).stance != Stance::Adrift {
            return run;
        }
        let (leads, entry) = match destination {
            Destination::Sensor(sensor) => (
                map.leading_to(map.entrances(&[sensor])),
                map.entry(self.first_place, sensor),
            ),
            Destination::Place(place) => (map.leading_to([place]), None),
            Destination::Point { .. } | Destination::Away { .. } => return run,
        };
        let links = map
            .links_from(self.first_place)
            .filter(|(_, link)| leads[link.to as usize]);
        let moves = links.filter_map(|(_, link)| match &link.way {
            Traversal::Play(manoeuvre) => Some((link.cost, manoeuvre)),
            _ => None,
        });
        let easiest = moves
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, manoeuvre)| manoeuvre);
        if let Some(manoeuvre) = entry.map(|entry| &entry.manoeuvre).or(easiest) {
            intents_of(&manoeuvre.steps).for_each(|intent| _ = simulator.tick(&mut run, intent));
        }
        run
    }

    /// Where no goal can be reached from, though it has looked closer. With no goal in reach, the start
    /// is the way out. A trap's `respawn` counts among the `checkpoints`.
    pub fn traps(
        &mut self,
        goals: &[NodeId],
        checkpoints: &[Checkpoint],
        poll: Poll,
    ) -> Result<Vec<Trap>, Limit> {
        self.map_all(poll)?;
        let most_work = self.mapper.work() + WORK_ON_TRAPS;
        loop {
            let traps = self.traps_so_far(goals, checkpoints);
            if self.mapper.work() < most_work {
                let foci = traps.iter().take(MOST_FOCI).map(|trap| self.way_into(trap));
                self.mapper.focus_on(foci.collect());
                self.mapper
                    .look_closer_at(traps.iter().flat_map(|trap| trap.places.iter().copied()));
            }
            if self.mapper.is_idle() && !self.mapper.is_full() {
                return Ok(traps);
            }
            let enough = self.mapper.work() + WORK_OF_A_ROUND;
            self.map_until(poll, |explorer| {
                explorer.is_whole() && explorer.mapper.work() > enough
            })?;
            self.mapper.stop_looking_closer();
        }
    }

    /// A way out is likeliest beside the shortest way in.
    fn way_into(&self, trap: &Trap) -> Focus {
        let (map, mut inside) = (self.map(), trap.places.clone());
        inside.sort_unstable();
        let links = inside.iter().flat_map(|place| map.links_to(*place));
        let ways_in = links.filter(|(_, link)| inside.binary_search(&link.from).is_err());
        let ends = ways_in
            .map(|(_, link)| [link.from, link.to].map(|place| map.place(place).spot.at_start));
        let shortest = ends.min_by_key(|[from, to]| from.distance(*to).to_bits());
        let to = shortest.map_or(map.place(trap.place).spot.at_start, |[from, _]| from);
        Focus { from: to, to }
    }

    fn traps_so_far(&mut self, goals: &[NodeId], checkpoints: &[Checkpoint]) -> Vec<Trap> {
        let respawns: Vec<_> = checkpoints
            .iter()
            .map(|checkpoint| self.respawn_of(checkpoint))
            .collect();
        let (map, first) = (self.map(), self.first_place);
        let mut exits: Vec<_> = map.entrances(goals).collect();
        if exits.is_empty() {
            exits.push(first);
            if map.place(first).stance == Stance::Adrift {
                exits.extend(map.links_from(first).map(|(_, link)| link.to));
            }
        }
        map.traps(first, &exits, &respawns)
    }

    fn respawn_of(&mut self, checkpoint: &Checkpoint) -> Respawn {
        let mut entrances: Vec<_> = self.map().entrances(&[checkpoint.sensor]).collect();
        let is_at_start = self.landed.entered.contains(&checkpoint.sensor);
        entrances.extend(is_at_start.then_some(self.first_place));
        if entrances.is_empty() {
            return Respawn {
                entrances,
                place: self.first_place,
            };
        }
        let (course, mut motion) = (
            self.course(),
            Motion::at(checkpoint.feet, self.start.motion.facing),
        );
        motion.moves = self.start.motion.moves.afresh();
        course
            .rules
            .stand_up(&mut motion, &course.world, course.clock);
        let body = course
            .simulate(|simulator| after_short_drop(simulator, &Run::new(motion, course.clock)));
        Respawn {
            entrances,
            place: self.mapper.start_at(&body),
        }
    }

    /// The place that is nearest to any of some sensors, the feet there, and how far the body's middle is from it.
    pub fn nearest_to(&self, sensors: &[NodeId]) -> (PlaceId, Vec3, f64) {
        let (height, reached) = (self.course().rules.hull.height, &self.reached());
        let pairs = self.bounds_of(sensors).flat_map(|bounds| {
            let places = self.map().places().filter(|(id, _)| reached[*id as usize]);
            places.map(move |(id, place)| {
                let feet = place.nearest_to(bounds.centre());
                let middle = feet + place.up() * (0.5 * height);
                (
                    id,
                    feet,
                    middle.distance(middle.clamp(bounds.min, bounds.max)),
                )
            })
        });
        let nearest = pairs.min_by(|a, b| a.2.total_cmp(&b.2));
        nearest.unwrap_or((self.first_place, self.landed.feet(), f64::MAX))
    }
}

struct ExplorerTrip<'a, 'p> {
    explorer: &'a mut Explorer,
    poll: Poll<'p>,
    run: Run,
    is_alive: bool,
    ticks: u32,
}

impl Traveller for ExplorerTrip<'_, '_> {
    fn map(&self) -> &Map {
        self.explorer.map()
    }

    fn body(&self) -> (&Motion, Clock) {
        (&self.run.motion, self.run.clock)
    }

    fn has_entered(&self, sensor: NodeId) -> bool {
        self.run.entered.contains(&sensor)
    }

    fn is_cut_short(&self, _: &Simulator) -> bool {
        !self.is_alive
    }

    fn serve(&mut self, request: Request, _: &Simulator) -> Result<(), Limit> {
        if let Some(start) = &request.start {
            self.explorer.mapper.start_at(start);
        }
        self.explorer.map_all(self.poll)
    }

    fn tick(&mut self, intent: Intent, simulator: &mut Simulator) -> Result<(), Limit> {
        self.is_alive = simulator.tick(&mut self.run, intent) == Fate::Alive;
        self.ticks += 1;
        // Playing a way that is known is not the work that a limit is for.
        let is_due = self.ticks.is_multiple_of(256);
        if is_due && (self.poll)(&self.explorer.mapper) == Err(Limit::Cancelled) {
            return Err(Limit::Cancelled);
        }
        Ok(())
    }
}

/// The body once it has landed, or as it is if that takes long.
fn after_short_drop(simulator: &mut Simulator, start: &Run) -> Run {
    let mut run = start.clone();
    for _ in 0..simulator.ticks_in(SHORT_DROP) {
        if simulator.stance_of(&run.motion).is_some() {
            return run;
        } else if !simulator.hold(&mut run, Intent::default(), 1) {
            break;
        }
    }
    start.clone()
}
