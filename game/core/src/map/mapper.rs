//! Grows a map, in an order that does not depend on how many threads do the work.

use super::{
    open_ground::OpenTiles,
    scout::{Arrival, Findings},
    Course, Entry, Link, Map, PlaceId, Player, Run, Scout,
};
use crate::{math::Vec3, motor::Scratch, rules::Outcome};
use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        Arc,
    },
};

/// A trip that is wanted. The places along it are scouted first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    pub from: Vec3,
    pub to: Vec3,
}

/// What one thread keeps between places.
#[derive(Default)]
struct Desk {
    scratch: Scratch,
    outcome: Outcome,
    tiles: OpenTiles,
}

/// A place that waits, with whether for a closer look, and its rank.
type Task = Reverse<(bool, u32, PlaceId)>;

pub struct Mapper {
    course: Arc<Course>,
    map: Map,
    tasks: BinaryHeap<Task>,
    /// For each place, whether a closer look would try more than it has had.
    has_more: Vec<bool>,
    foci: Vec<Focus>,
    desks: Vec<Desk>,
    /// It stops when the map holds about this many bytes.
    most_bytes: usize,
    work: u64,
}

impl Mapper {
    pub fn new(course: Arc<Course>, threads: usize, most_bytes: usize) -> Self {
        Self {
            course,
            map: Map::default(),
            tasks: BinaryHeap::new(),
            has_more: Vec::new(),
            foci: Vec::new(),
            desks: (0..threads.max(1)).map(|_| Desk::default()).collect(),
            most_bytes,
            work: 0,
        }
    }

    pub fn course(&self) -> &Arc<Course> {
        &self.course
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// See [`Player::work`].
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The places that wait for their first look, or for a closer one.
    pub fn waiting(&self) -> impl Iterator<Item = PlaceId> + '_ {
        self.tasks.iter().map(|Reverse((.., place))| *place)
    }

    pub fn is_full(&self) -> bool {
        self.map.bytes() > self.most_bytes
    }

    pub fn is_idle(&self) -> bool {
        self.tasks.is_empty() || self.is_full()
    }

    /// Adds the place of a body, if it can stay where it is.
    pub fn start_at(&mut self, run: &Run) -> Option<PlaceId> {
        let (course, desk) = (&*self.course, &mut self.desks[0]);
        let mut player = Player::on(course, &mut desk.scratch, &mut desk.outcome);
        let mut run = Run::new(run.motion.clone(), run.clock);
        run.motion.clear_at = None;
        let stance = player.stance_of(&run.motion)?;
        let (arrival, _) =
            Scout::new(&mut player, &course.platforms, &mut desk.tiles, false).settle(&run, stance);
        let place = self.place_of(&arrival);
        self.note_whether_whole();
        Some(place)
    }

    pub fn focus_on(&mut self, foci: Vec<Focus>) {
        if foci != self.foci {
            self.foci = foci;
            let tasks = std::mem::take(&mut self.tasks).into_iter();
            self.tasks = tasks
                .map(|Reverse((is_thorough, _, place))| self.task(place, is_thorough))
                .collect();
        }
    }

    /// Has these places scouted again, with more headings and more changes of input.
    pub fn look_closer_at(&mut self, places: impl IntoIterator<Item = PlaceId>) {
        for place in places {
            if std::mem::take(&mut self.has_more[place as usize]) {
                self.tasks.push(self.task(place, true));
            }
        }
    }

    /// Puts off the closer looks that wait. Returns how many there were.
    pub fn stop_looking_closer(&mut self) -> usize {
        let before = self.tasks.len();
        self.tasks.retain(|Reverse((is_thorough, _, place))| {
            self.has_more[*place as usize] |= is_thorough;
            !is_thorough
        });
        before - self.tasks.len()
    }

    pub fn look_closer_everywhere(&mut self) {
        self.look_closer_at(0..self.has_more.len() as PlaceId);
    }

    fn task(&self, place: PlaceId, is_thorough: bool) -> Task {
        let at = self.map.place(place).spot.at_start;
        let detours = self.foci.iter().map(|focus| {
            // What is missing is most often next to what it would lead to.
            let way_there = focus.from.distance(at) - focus.from.distance(focus.to);
            1.3 * at.distance(focus.to) + if is_thorough { 0.0 } else { way_there }
        });
        let rank = detours.reduce(f64::min).unwrap_or_default();
        Reverse((is_thorough, (rank * 10.0) as u32, place))
    }

    /// Scouts the first `count` places that wait.
    pub fn advance(&mut self, count: usize) {
        let is_thorough = self
            .tasks
            .peek()
            .is_some_and(|Reverse((is_thorough, ..))| *is_thorough);
        let mut batch = Vec::new();
        while let Some(Reverse((_, _, place))) = self
            .tasks
            .peek()
            .filter(|task| task.0 .0 == is_thorough && batch.len() < count)
        {
            batch.push(*place);
            self.tasks.pop();
        }
        let (course, map, next) = (&*self.course, &self.map, AtomicUsize::new(0));
        let scout_some = |desk: &mut Desk| {
            let mut player = Player::on(course, &mut desk.scratch, &mut desk.outcome);
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|index| *index < batch.len());
            let scouted = indices.map(|index| {
                let scout =
                    Scout::new(&mut player, &course.platforms, &mut desk.tiles, is_thorough);
                (
                    index,
                    scout.explore(map.place(batch[index]), course.clock.now),
                )
            });
            scouted.collect::<Vec<_>>()
        };
        let (first, others) = self.desks.split_at_mut(1);
        let mut all = std::thread::scope(|scope| {
            let others = others.iter_mut().take(batch.len().saturating_sub(1));
            let threads: Vec<_> = others
                .map(|desk| scope.spawn(|| scout_some(desk)))
                .collect();
            let mut all = scout_some(&mut first[0]);
            for thread in threads {
                all.extend(
                    thread
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            all
        });
        all.sort_unstable_by_key(|(index, _)| *index);
        for (index, found) in all {
            self.has_more[batch[index] as usize] = found.has_more && !is_thorough;
            self.take_in(batch[index], found);
        }
        self.note_whether_whole();
    }

    fn note_whether_whole(&mut self) {
        self.map.is_whole = self.is_full()
            || self
                .tasks
                .peek()
                .is_none_or(|Reverse((is_thorough, ..))| *is_thorough);
    }

    fn take_in(&mut self, from: PlaceId, found: Findings) {
        self.work += found.work;
        let known: Vec<_> = self.map.links_from(from).map(|(_, link)| link.to).collect();
        for arrival in found.arrivals {
            let to = self.place_of(&arrival);
            if !known.contains(&to) {
                let Arrival {
                    way, cost, period, ..
                } = arrival;
                self.map.add_link(Link {
                    from,
                    to,
                    way,
                    cost,
                    period,
                });
            }
        }
        for (sensor, manoeuvre, cost, period) in found.entries {
            self.map.add_entry(Entry {
                from,
                sensor,
                manoeuvre,
                cost,
                period,
            });
        }
        if found.has_died {
            self.map.add_death(from);
        }
    }

    fn place_of(&mut self, arrival: &Arrival) -> PlaceId {
        self.map.find(arrival.key).unwrap_or_else(|| {
            let place = self.map.add_place(arrival.place());
            self.has_more.push(false);
            self.tasks.push(self.task(place, false));
            place
        })
    }
}
