//! A map that grows while a game is played. The work is done on another thread, in jobs of a set
//! size that are each taken in at a set tick, so a replay gets the same map at the same time. A game
//! that needs no exact replay takes a late job in when it is done, and does not wait for it.

use super::{job::Job, Pilot, Request};
use crate::{
    geometry::Bounds,
    plan::{
        map::{Focus, Map, Mapper},
        simulator::{Course, Run, Steer},
    },
    world::World,
};
use std::sync::Arc;

/// The seconds of play that a job may take, and its units of work: about a fifth of a core.
const JOB_TIME: f64 = 0.1;
const JOB_WORK: u64 = 150_000;
/// The map stops growing at this size.
const MOST_BYTES: usize = 256 << 20;
/// Repairs leave dead links behind. It is worn out when they have made it this many times as large.
const MOST_GROWTH: usize = 4;
/// The latest trips that are scouted first.
const MOST_FOCI: usize = 8;

#[derive(Clone)]
enum Worker {
    Resting(Arc<Mapper>),
    /// With the seconds of play until it is waited for.
    Busy(Job<Arc<Mapper>>, f64),
}

/// A copy is cheap: what is large is shared until one of them changes it.
#[derive(Clone)]
pub struct SharedMap {
    map: Arc<Map>,
    course: Arc<Course>,
    worker: Option<Worker>,
    requests: Vec<Request>,
    /// Some pilot has been without a way since the last job began.
    is_way_wanted: bool,
    foci: Vec<Focus>,
    /// Where the course has changed since the last job.
    changes: Vec<Bounds>,
    /// The bytes that it held when it was first whole.
    first_size: Option<usize>,
    /// The mapper's work that jobs have been given so far.
    granted: u64,
}

impl std::fmt::Debug for SharedMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "a map of {} places", self.map.size()[0])
    }
}

impl SharedMap {
    pub fn new(course: Course) -> Self {
        let course = Arc::new(course);
        Self {
            map: Arc::default(),
            worker: Some(Worker::Resting(Arc::new(Mapper::new(
                course.clone(),
                MOST_BYTES,
            )))),
            course,
            requests: Vec::new(),
            is_way_wanted: false,
            foci: Vec::new(),
            changes: Vec::new(),
            first_size: None,
            granted: 0,
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Takes in what a pilot needs. Call it in each tick, for each that [`Pilot::needs_map`] at least.
    pub fn serve(&mut self, pilot: &mut Pilot) {
        self.is_way_wanted |= pilot.needs_map();
        self.requests.extend(pilot.take_request());
    }

    /// Whether no job is running.
    pub fn is_idle(&self) -> bool {
        matches!(self.worker, Some(Worker::Resting(_)))
    }

    /// Has the next job repair the map wherever `world` is no longer as its course has it.
    pub fn keep_up_with(&mut self, world: &World) {
        let changes = self.course.changes_in(world);
        if !changes.is_empty() {
            self.changes.extend(changes);
            self.course = Arc::new(self.course.with_world_in_play(world));
        }
    }

    /// Whether a new map would now be better.
    pub fn is_worn_out(&self) -> bool {
        let most = |size: usize| (MOST_GROWTH * size + MOST_BYTES / 16).min(size + MOST_BYTES / 2);
        self.first_size
            .is_some_and(|size| self.map.bytes() > most(size))
    }

    /// Call it once in each tick. Unless it `is_exact`, it never waits for a job.
    pub fn tick(&mut self, dt: f64, is_exact: bool) {
        if let Some(Worker::Busy(job, time_left)) = &mut self.worker {
            *time_left -= dt;
            if *time_left > 0.5 * dt || !is_exact && !job.is_ready() {
                return;
            }
        }
        let (mapper, is_way_wanted) = (self.collect(), std::mem::take(&mut self.is_way_wanted));
        if mapper.is_idle() && self.requests.is_empty() && self.changes.is_empty() {
            self.first_size.get_or_insert(self.map.bytes());
            self.worker = Some(Worker::Resting(mapper));
            return;
        }
        // A job that ran over makes the next ones shorter.
        self.granted = self.granted.min(mapper.work()) + JOB_WORK;
        let (requests, foci, granted) = (self.take_requests(), self.foci.clone(), self.granted);
        let (course, changes) = (self.course.clone(), std::mem::take(&mut self.changes));
        self.worker = Some(Worker::Busy(
            Job::start(move || {
                let mut mapper = Arc::unwrap_or_clone(mapper);
                if !changes.is_empty() {
                    mapper.repair(course, &changes);
                }
                // Close looks are dear, and only of use to one who has no way.
                if !is_way_wanted {
                    mapper.stop_looking_closer();
                }
                take_in(&mut mapper, requests, foci);
                while !mapper.is_idle() && mapper.work() < granted {
                    mapper.advance_by(1);
                }
                Arc::new(mapper)
            }),
            JOB_TIME,
        ));
    }

    /// Maps now, on every thread, all that a body can reach once it has landed.
    pub fn map_all_from(&mut self, mut run: Run) {
        run.motion.clear_at = None;
        self.course.simulate(|simulator| {
            if simulator.stance_of(&run.motion).is_none() {
                simulator.fly(&mut run, Steer::Hold(Default::default()));
            }
        });
        let mut mapper = Arc::unwrap_or_clone(self.collect());
        mapper.start_at(&run);
        while !mapper.map().is_whole && !mapper.is_idle() {
            mapper.advance();
        }
        Arc::make_mut(&mut self.map).catch_up(mapper.map());
        self.granted = mapper.work();
        self.worker = Some(Worker::Resting(Arc::new(mapper)));
    }

    fn take_requests(&mut self) -> Vec<Request> {
        self.foci
            .extend(self.requests.iter().map(|request| request.focus));
        self.foci.drain(..self.foci.len().saturating_sub(MOST_FOCI));
        std::mem::take(&mut self.requests)
    }

    fn collect(&mut self) -> Arc<Mapper> {
        match self.worker.take().expect("it is put back at once") {
            Worker::Resting(mapper) => mapper,
            Worker::Busy(job, _) => {
                let mapper = job.finish();
                Arc::make_mut(&mut self.map).catch_up(mapper.map());
                mapper
            }
        }
    }
}

fn take_in(mapper: &mut Mapper, requests: Vec<Request>, foci: Vec<Focus>) {
    mapper.focus_on(foci);
    for start in requests.iter().filter_map(|request| request.start.as_ref()) {
        mapper.start_at(start);
    }
    if requests.iter().any(|request| request.needs_closer_look) {
        mapper.look_closer_everywhere();
    }
}
