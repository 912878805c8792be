//! Plays tries from a place, and notes where each ends. It changes nothing, so any number of scouts
//! may work at once.

use super::{
    findings::{Arrival, Findings, Look},
    graph::{Entry, Manoeuvre, PlaceId, Traversal, COST_OF_A_BAD_END},
    lattice::Lattice,
    place::{at_rest, Key, Place, PlaceKind},
    repertoire::Repertoire,
    strides::{strides, Stroll},
    terrain::Terrain,
};
use crate::{
    geometry::Bounds,
    math::Vec3,
    plan::simulator::{LocalFrame, Run, Simulator, Spot, Stance, Walk, WalkEnd},
    world::NodeId,
};
use smallvec::SmallVec;
use std::sync::Arc;

/// The most work that each kind of look gets.
const MOST_WORK: [u64; 4] = [150_000, 60_000, 200_000, 400_000];
/// What is added to the cost of any move but a walk, in seconds, and to one that only a close look found.
const COST_OF_A_JUMP: f64 = 0.8;
const COST_OF_A_LONG_SHOT: f64 = 4.0;
/// The same, to a jump that lands on the very edge.
const COST_OF_A_NEAR_THING: f64 = 2.0;

/// Where tries start, and when.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub place: PlaceId,
    pub key: Option<Key>,
    pub spot: Spot,
    pub frame: LocalFrame,
    pub time: f64,
}

pub(super) struct Scout<'a, 's> {
    pub simulator: &'s mut Simulator<'a>,
    /// None in a world that is not a course's, where everything is played.
    pub terrain: Option<&'s Terrain>,
    pub repertoire: &'s Repertoire,
    pub look: Look,
    pub origin: Origin,
    pub found: Findings,
    /// Where the latest tries have ended.
    pub landings: Vec<(Spot, Stance)>,
    last_work: u64,
}

impl<'a, 's> Scout<'a, 's> {
    /// Its tries start from `run`, until it is told otherwise.
    pub fn new(
        simulator: &'s mut Simulator<'a>,
        (terrain, repertoire): (Option<&'s Terrain>, &'s Repertoire),
        look: Look,
        run: &Run,
    ) -> Self {
        Self {
            last_work: simulator.work + MOST_WORK[look as usize],
            origin: origin_of(simulator, run),
            simulator,
            terrain,
            repertoire,
            look,
            found: Findings::default(),
            landings: Vec::new(),
        }
    }

    /// Returns the body that the next tries start with.
    pub fn start_at(&mut self, (id, place): (PlaceId, &Place), time: f64) -> Run {
        let run = place.run_at(self.simulator, time);
        self.origin = Origin {
            place: id,
            key: Some(place.key),
            ..origin_of(self.simulator, &run)
        };
        run
    }

    pub fn is_spent(&self) -> bool {
        self.simulator.work > self.last_work
    }

    /// Has some tries count as spent after `work`.
    pub fn within(&mut self, work: u64, tries: impl FnOnce(&mut Self)) {
        let last = self.last_work;
        self.last_work = last.min(self.simulator.work + work);
        tries(self);
        self.last_work = last;
    }

    /// How far a body is over the origin.
    pub fn rise_of(&self, run: &Run) -> f64 {
        self.origin.frame.offset_to(run.feet()).y
    }

    /// Surfaces that differ by less than this in height count as one.
    pub fn least_rise(&self) -> f64 {
        self.simulator.rules.footing.step_height + 0.3 * self.simulator.scale.cell
    }

    pub fn lattice_of(&self, run: &Run, spot: Spot) -> Lattice {
        Lattice::of(self.simulator, spot.at_start, run.motion.tilt)
    }

    /// Short walks whose input is not wanted, so that geometry may answer for them. With `may_skip`,
    /// the rest are not played if one of those arrives.
    pub fn strolls(
        &mut self,
        start: &Run,
        aims: &[Spot],
        may_skip: bool,
    ) -> SmallVec<[Option<Stroll>; 4]> {
        let terrain = self
            .terrain
            .filter(|_| aims.iter().all(|aim| aim.platform == NodeId::NONE));
        let points: SmallVec<[_; 4]> = aims.iter().map(|aim| aim.at_start).collect();
        let mut strolls = match terrain {
            Some(terrain) => strides(self.simulator, &terrain.course, start, &points),
            None => aims.iter().map(|_| None).collect(),
        };
        if may_skip
            && strolls
                .iter()
                .flatten()
                .any(|stroll| stroll.end == WalkEnd::Arrived)
        {
            return strolls;
        }
        for (stroll, aim) in strolls.iter_mut().zip(aims) {
            stroll.get_or_insert_with(|| {
                let mut run = start.clone();
                let end = self.simulator.walk(&mut run, Walk::to(*aim));
                Stroll {
                    run,
                    end,
                    corner: None,
                }
            });
        }
        strolls
    }

    /// The place of a body, and whether it walked on to get there.
    pub fn settle(&mut self, run: &Run, stance: Stance) -> (Arrival, bool) {
        let spot = self.simulator.spot_of(run);
        let lattice = self.lattice_of(run, spot);
        if stance != Stance::Standing {
            return (
                self.arrival(run, &lattice, spot, PlaceKind::Hold(stance)),
                false,
            );
        }
        let middle = spot.moved_to(lattice.point(spot.at_start, [0, 0]));
        let mut on = Run::new(at_rest(&run.motion, stance), run.clock);
        on.motion.feet = run.feet();
        match &self.strolls(&on, &[middle], false)[0] {
            Some(Stroll {
                run: on,
                end: WalkEnd::Arrived,
                ..
            }) if self.is_on(on, spot) => (self.at_middle(on, &lattice), true),
            _ => (self.at_side(run, &lattice), false),
        }
    }

    /// For a body that cannot walk to the nearest point of the lattice.
    pub fn at_side(&self, run: &Run, lattice: &Lattice) -> Arrival {
        let spot = self.simulator.spot_of(run);
        self.arrival(
            run,
            lattice,
            spot,
            PlaceKind::side_of(lattice, spot.at_start),
        )
    }

    /// Whether a body is on the same platform as a spot, or as little on any.
    pub fn is_on(&self, run: &Run, spot: Spot) -> bool {
        let world = self.simulator.world;
        self.simulator.spot_of(run).body(world) == spot.body(world)
    }

    /// For a body that has walked to a point of the lattice.
    pub fn at_middle(&mut self, run: &Run, lattice: &Lattice) -> Arrival {
        let spot = self.simulator.spot_of(run);
        let terrain = self.terrain.filter(|_| spot.platform == NodeId::NONE);
        match terrain.and_then(|terrain| terrain.tile_at(self.simulator, lattice, spot.at_start)) {
            Some(tile) => Arrival {
                tile: Some(tile.clone()),
                ..self.arrival(
                    run,
                    lattice,
                    Spot::fixed(tile.middle()),
                    PlaceKind::Tile(tile.side),
                )
            },
            None => self.arrival(run, lattice, spot, PlaceKind::Middle),
        }
    }

    fn arrival(&self, run: &Run, lattice: &Lattice, spot: Spot, kind: PlaceKind) -> Arrival {
        Arrival {
            from: self.origin.place,
            key: Key::of(self.simulator.world, lattice, spot, kind),
            spot,
            stance: match kind {
                PlaceKind::Hold(stance) => stance,
                _ => Stance::Standing,
            },
            tile: None,
            motion: run.motion.clone(),
            way: Traversal::Walk,
            cost: 0.0,
            period: 0.0,
        }
    }

    /// Notes a walk, which went by `corner` if it has one.
    pub fn note_walk(&mut self, arrival: Arrival, corner: Option<Spot>) {
        let (from, to) = (self.origin.spot, arrival.spot);
        let by = corner.unwrap_or(from).at_start;
        let length = from.at_start.distance(by) + by.distance(to.at_start);
        let is_cramped = matches!(arrival.key.kind, PlaceKind::Side(_));
        let seconds = (length + f64::from(is_cramped) * self.simulator.scale.cell)
            / self.simulator.rules.mover.top_speed();
        let period = if from.platform == NodeId::NONE && arrival.tile.is_none() {
            self.period_near(to, to.at_start)
        } else {
            0.0
        };
        self.keep(Arrival {
            way: corner.map_or(Traversal::Walk, |corner| Traversal::WalkBy(corner.into())),
            cost: seconds as f32 + 0.1 * period.min(10.0),
            period,
            ..arrival
        });
    }

    /// Notes any other move that the body has lived through. With no stance, it is adrift.
    pub fn note_landing(&mut self, mut run: Run) {
        self.note_entries(&run);
        let stance = self
            .simulator
            .stance_of(&run.motion)
            .unwrap_or(Stance::Adrift);
        let spot = self.simulator.spot_of(&run);
        let has_boarded = stance == Stance::Standing && !self.is_on(&run, self.origin.spot);
        if stance == Stance::Adrift
            || has_boarded
                && self
                    .simulator
                    .is_soon_swept_off(spot, run.motion.tilt, run.clock.now)
        {
            run.penalty += COST_OF_A_BAD_END;
        } else {
            self.landings.push((spot, stance));
            run.penalty += f64::from(self.is_near_thing(&run, has_boarded)) * COST_OF_A_NEAR_THING;
        }
        let manoeuvre = self.manoeuvre_of(&run);
        let (cost, period) = self.cost_of(&run, manoeuvre.landing);
        if stance == Stance::Adrift || self.simulator.loosen_stick(&mut run) == Some(stance) {
            let (arrival, _) = self.settle(&run, stance);
            let rest = arrival.spot.at_start.distance(manoeuvre.landing.at_start);
            self.keep(Arrival {
                way: Traversal::Play(Arc::new(manoeuvre)),
                cost: cost + (rest / self.simulator.rules.mover.top_speed()) as f32,
                period,
                ..arrival
            });
        }
    }

    /// Notes a try that has ended at no place.
    pub fn note_loss(&mut self, run: &Run, is_dead: bool) {
        if is_dead && !self.found.deaths.contains(&self.origin.place) {
            self.found.deaths.push(self.origin.place);
        }
        self.note_entries_that(run, true);
    }

    /// Whether a body would have had no ground, had it come down a little sooner, or is on a platform's very rim.
    fn is_near_thing(&mut self, run: &Run, has_boarded: bool) -> bool {
        let (cell, hull) = (self.simulator.scale.cell, self.simulator.rules.hull);
        let back = run
            .take_off
            .map(|(take_off, _)| self.simulator.way_to(run, take_off));
        let sooner = back
            .filter(|back| back.length() > 2.0 * cell)
            .map(|back| back.normalize() * (0.5 * cell));
        let offset = sooner
            .or(has_boarded.then_some(Vec3::ZERO))
            .filter(|_| run.motion.mode.is_grounded());
        offset.is_some_and(|offset| {
            self.simulator
                .surface_under(run, hull.centre(offset), hull.height)
                .is_none()
        })
    }

    pub fn note_entries(&mut self, run: &Run) {
        self.note_entries_that(run, false);
    }

    fn note_entries_that(&mut self, run: &Run, is_fatal: bool) {
        for &sensor in &run.entered {
            let (manoeuvre, from) = (self.manoeuvre_of(run), self.origin.place);
            let (cost, period) = self.cost_of(run, manoeuvre.landing);
            let cost = cost + f32::from(is_fatal) * COST_OF_A_BAD_END as f32;
            let is_same = |entry: &Entry| (entry.from, entry.sensor) == (from, sensor);
            let entries = &mut self.found.entries;
            if !entries
                .iter()
                .any(|entry| is_same(entry) && entry.cost <= cost)
            {
                entries.retain(|entry| !is_same(entry));
                let manoeuvre = Arc::new(manoeuvre);
                entries.push(Entry {
                    from,
                    sensor,
                    manoeuvre,
                    cost,
                    period,
                    is_fatal,
                });
            }
        }
    }

    fn manoeuvre_of(&self, run: &Run) -> Manoeuvre {
        Manoeuvre {
            steps: run.steps.as_slice().into(),
            take_off: run.take_off,
            landing: self.simulator.spot_of(run),
            start_time: self.origin.time,
            seconds: run.clock.now - self.origin.time,
        }
    }

    fn cost_of(&self, run: &Run, landing: Spot) -> (f32, f32) {
        let (seconds, intents) = (
            run.clock.now - self.origin.time,
            run.steps.iter().map(|step| step.intent),
        );
        let jumps = intents.clone().filter(|intent| intent.jump_pressed).count();
        let is_jump = intents
            .clone()
            .any(|intent| intent != intent.without_presses());
        let extra = f64::from(is_jump) * (COST_OF_A_JUMP + 0.5 * seconds)
            + 0.5 * jumps.saturating_sub(1) as f64
            + f64::from(self.look == Look::Close) * COST_OF_A_LONG_SHOT;
        let period = self.period_near(landing, run.feet());
        let is_ride = landing.platform != NodeId::NONE && self.is_on(run, self.origin.spot);
        let wait = if is_ride { 0.0 } else { 0.3 * period };
        ((seconds + extra + run.penalty + 0.05) as f32 + wait, period)
    }

    /// The longest round of the platforms that a move from the origin may meet.
    fn period_near(&self, landing: Spot, feet: Vec3) -> f32 {
        let Some(Terrain { course, .. }) = self.terrain else {
            return 0.0;
        };
        let (hull, LocalFrame { origin, tilt, .. }) = (course.rules.hull, self.origin.frame);
        let is_flight = origin.distance(feet) > 2.0 * course.scale.cell;
        let rise = hull.height + f64::from(is_flight) * course.scale.jump_height;
        let way = Bounds::of([origin, feet]).swept(tilt.up() * rise);
        let ridden = [self.origin.spot, landing].map(|spot| course.platform(spot.platform));
        let near = course.platforms_in(&way.grown(2.0 * hull.radius));
        let all = near.into_iter().chain(ridden.into_iter().flatten());
        all.map(|platform| platform.period).fold(0.0, f64::max) as f32
    }

    fn keep(&mut self, arrival: Arrival) {
        if Some(arrival.key) == self.origin.key {
            return;
        }
        let mut known = self.found.arrivals.iter_mut();
        match known.find(|known| known.key == arrival.key && known.from == arrival.from) {
            Some(known) if arrival.cost < known.cost => *known = arrival,
            Some(_) => {}
            None => self.found.arrivals.push(arrival),
        }
    }
}

fn origin_of(simulator: &Simulator, run: &Run) -> Origin {
    Origin {
        place: PlaceId::MAX,
        key: None,
        spot: simulator.spot_of(run),
        frame: simulator.frame_of(run),
        time: run.clock.now,
    }
}
