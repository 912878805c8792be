//! Finding a path through a map, a little at a time.

use super::Preferences;
use crate::{
    geometry::Bounds,
    math::Vec3,
    motor::Motor,
    plan::{
        map::{Link, LinkId, Map, Place, PlaceId, Traversal},
        simulator::{Run, Simulator, Spot, Stance, Walk, WalkEnd},
    },
    world::{Clock, NodeId},
};
use rustc_hash::FxHashMap;
use std::{cmp::Reverse, collections::BinaryHeap};

/// What looking at one place costs, in units of work.
const WORK_OF_A_PLACE: u64 = 10;
/// Over 1, so that fewer places are looked at for a path that is nearly the best.
const HASTE: f64 = 1.5;
/// A point that can be stood at is not swum to, unless that saves this many seconds.
const COST_OF_NOT_STANDING: f32 = 60.0;
/// So many places are looked at for a walk toward a target that is not yet on the map.
const HEAD_START: usize = 48;
/// What has failed this often is not tried again.
const MOST_FAILURES: u8 = 2;

/// Where a pilot goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    /// To within a distance of a point, or of the ground under it.
    Point {
        at: Vec3,
        within: f64,
    },
    /// To any ground that is so far from a point.
    Away {
        from: Vec3,
        distance: f64,
    },
    /// Into a sensor.
    Sensor(NodeId),
    Place(PlaceId),
}

/// A destination, as it is found in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub destination: Destination,
    pub bounds: Bounds,
    /// Where a body would stand at a point.
    pub ground: Option<Spot>,
    pub within: f64,
}

impl Target {
    /// None for a sensor that has gone.
    pub fn find(
        destination: Destination,
        simulator: &mut Simulator,
        map: &Map,
        clock: Clock,
    ) -> Option<Self> {
        let world = simulator.world;
        let (bounds, ground, within) = match destination {
            Destination::Sensor(sensor) => (world.get(sensor)?.envelope(), None, 0.0),
            Destination::Away { from, .. } => (Bounds::of([from]), None, 0.0),
            Destination::Place(place) => (
                Bounds::of([map.has(place).then(|| map.place(place).spot.at_start)?]),
                None,
                0.0,
            ),
            Destination::Point { at, within } => {
                let tilt = simulator.rules.tilt_at(world, clock, at);
                let ground =
                    simulator.ask(tilt, clock, |motor| ground_under(motor, tilt.to_own(at)));
                let ground = ground.map(|(feet, collider)| {
                    Spot::on(world, Some(collider), tilt.to_world(feet), clock.now)
                });
                (Bounds::of([at]), ground, within)
            }
        };
        Some(Self {
            destination,
            bounds,
            ground,
            within,
        })
    }

    pub fn distance_from(&self, at: Vec3) -> f64 {
        match self.destination {
            Destination::Away { from, distance } => (distance - at.distance(from)).max(0.0),
            _ => at.distance(at.clamp(self.bounds.min, self.bounds.max)),
        }
    }

    fn distance_from_place(&self, place: &Place) -> f64 {
        self.distance_from(place.nearest_to(self.bounds.centre()))
    }

    /// False where it is known that no path can end anywhere in a map.
    pub fn may_be_on(&self, map: &Map, simulator: &mut Simulator, start: &Run) -> bool {
        match (self.destination, self.ground) {
            (Destination::Sensor(sensor), _) => map.entrances(&[sensor]).next().is_some(),
            (_, Some(ground))
                if ground.platform == NodeId::NONE && simulator.is_standing(start) =>
            {
                let mut there = start.afresh();
                there.motion.feet = ground.at_start;
                let is_plain = !simulator.world.has_fields()
                    && simulator.spot_of(start).platform == NodeId::NONE;
                !is_plain
                    || map
                        .places_near(simulator, &there)
                        .into_iter()
                        .any(|id| self.is_reached_from(id, map, simulator, start.clock))
            }
            _ => true,
        }
    }

    /// Whether a path may end at a place.
    fn is_reached_from(
        &self,
        id: PlaceId,
        map: &Map,
        simulator: &mut Simulator,
        clock: Clock,
    ) -> bool {
        let (place, cell) = (map.place(id), simulator.scale.cell);
        match (self.destination, self.ground) {
            (Destination::Sensor(sensor), _) => map.entry(id, sensor).is_some(),
            (Destination::Place(wanted), _) => id == wanted,
            (Destination::Away { .. }, _) => {
                place.stance == Stance::Standing && self.distance_from_place(place) == 0.0
            }
            (_, Some(ground)) if place.stance == Stance::Standing => {
                let offset = ground.at_start - place.nearest_to(ground.at_start);
                let rise = offset.dot(place.up());
                let is_near =
                    (offset - place.up() * rise).length() < 1.3 * cell && rise.abs() < 2.0 * cell;
                if !is_near || ground.body(simulator.world) != place.spot.body(simulator.world) {
                    return false;
                }
                let mut run = place.run_at(simulator, clock.now);
                run.motion.feet += place.nearest_to(ground.at_start) - place.spot.at_start;
                let end = simulator.walk(&mut run, Walk::to(ground));
                matches!(end, WalkEnd::Blocked(Some(_)))
                    || simulator.is_beside(&run, ground, self.within)
            }
            _ => {
                let feet = place.spot.at(simulator.world, clock.now);
                let middle = feet + place.up() * (0.5 * simulator.rules.hull.height);
                let is_on_the_way =
                    self.ground.is_some() && !matches!(place.stance, Stance::InMove(_));
                !matches!(
                    place.stance,
                    Stance::Standing | Stance::Bouncing | Stance::Adrift
                ) && !is_on_the_way
                    && self.distance_from(middle)
                        < self.within.max(1.2 * cell * place.stance.coarseness())
            }
        }
    }
}

fn can_be_walked_back(link: &Link, map: &Map) -> bool {
    let is_walk = |link: &Link| !matches!(link.way, Traversal::Play(_));
    let mut ways_on = map.links_from(link.to);
    is_walk(link) && ways_on.any(|(_, back)| back.to == link.from && is_walk(back))
}

/// Where a body would stand at a point or a little way under it, and on what.
fn ground_under(motor: &mut Motor, at: Vec3) -> Option<(Vec3, NodeId)> {
    motor.ignore_loose_bodies();
    let (hull, down) = (motor.hull, Vec3::NEG_Y);
    let [low, high] = [0.05, 0.5].map(|share| at + Vec3::Y * (share * hull.height));
    // A body stands on an edge that a ray misses, and a ray gets by a wall that a body does not.
    let body = motor.cast(hull, low, down, 2.0 * hull.height);
    let body = body.filter(|hit| {
        hit.distance > 0.0
            && (hit.distance < 0.1 * hull.height || motor.footing.is_walkable(hit.normal))
    });
    if let Some(hit) = body {
        return Some((low + down * hit.distance, motor.collider_of(hit.part)));
    }
    let hit = [low, high].into_iter().find_map(|from| {
        motor
            .ray(from, down, 2.0 * hull.height)
            .filter(|hit| hit.distance > 0.0)
    })?;
    Some((hit.point, motor.collider_of(hit.part)))
}

/// A part of a path that may fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Suspect {
    Start(PlaceId),
    Link(LinkId),
    End(PlaceId),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Failures {
    counts: FxHashMap<Suspect, u8>,
    pub first: Option<Suspect>,
    /// The seconds for which it has waited its turn at each.
    pub waits: FxHashMap<Suspect, f32>,
}

impl Failures {
    /// With some parts ruled out from the start.
    pub fn without(suspects: &[Suspect]) -> Self {
        Self {
            counts: suspects
                .iter()
                .map(|suspect| (*suspect, MOST_FAILURES))
                .collect(),
            ..Self::default()
        }
    }

    pub fn note(&mut self, suspect: Suspect) {
        self.first.get_or_insert(suspect);
        let count = self.counts.entry(suspect).or_default();
        *count = count.saturating_add(1);
    }

    pub fn rule_out(&self, suspect: Suspect) -> bool {
        !self.counts.is_empty()
            && self
                .counts
                .get(&suspect)
                .is_some_and(|count| *count >= MOST_FAILURES)
    }

    pub fn count(&self) -> usize {
        self.counts.len()
    }
}

#[derive(Clone, Copy, Debug)]
struct Reached {
    cost: f32,
    by: Option<LinkId>,
    is_closed: bool,
}

/// An A* search.
#[derive(Clone, Debug)]
pub(super) struct PathSearch {
    pub start: PlaceId,
    open: BinaryHeap<Reverse<(u32, PlaceId)>>,
    reached: FxHashMap<PlaceId, Reached>,
    /// The least cost of a whole path so far, and its last place.
    best_end: Option<(f32, PlaceId)>,
    /// It cannot get there, and only looks for a walk in that direction.
    is_head_start: bool,
}

pub(super) enum PathStatus {
    Pending,
    Found(PlaceId),
    Failed,
}

impl PathSearch {
    pub fn from(start: PlaceId) -> Self {
        let first = Reached {
            cost: 0.0,
            by: None,
            is_closed: false,
        };
        Self {
            start,
            open: [Reverse((0, start))].into(),
            reached: [(start, first)].into_iter().collect(),
            best_end: None,
            is_head_start: false,
        }
    }

    /// For a target that the map has not yet reached.
    pub fn for_head_start(start: PlaceId) -> Self {
        Self {
            is_head_start: true,
            ..Self::from(start)
        }
    }

    /// Goes on until the simulator's work comes to `budget`.
    pub fn go_on(
        &mut self,
        target: &Target,
        map: &Map,
        (failures, preferences): (&Failures, &Preferences),
        simulator: &mut Simulator,
        clock: Clock,
        budget: u64,
    ) -> PathStatus {
        let pace = HASTE / simulator.rules.mover.top_speed().max(0.01);
        while simulator.work < budget {
            let is_done = self.is_head_start && self.reached.len() > HEAD_START;
            let Some(Reverse((_, place))) = self.open.pop().filter(|_| !is_done) else {
                return self
                    .best_end
                    .map_or(PathStatus::Failed, |(_, end)| PathStatus::Found(end));
            };
            let Some(here) = self.reached.get_mut(&place).filter(|here| !here.is_closed) else {
                continue;
            };
            here.is_closed = true;
            let cost = here.cost;
            simulator.work += WORK_OF_A_PLACE;
            map.prefetch_after(place);
            if !failures.rule_out(Suspect::End(place))
                && target.is_reached_from(place, map, simulator, clock)
            {
                // A fatal way into a sensor is the last resort.
                let extra = match target.destination {
                    Destination::Sensor(sensor) => {
                        map.entry(place, sensor).map_or(0.0, |entry| entry.cost)
                    }
                    _ if target.ground.is_some() && map.place(place).stance != Stance::Standing => {
                        COST_OF_NOT_STANDING
                    }
                    _ => 0.0,
                };
                if self.best_end.is_none_or(|(best, _)| cost + extra < best) {
                    self.best_end = Some((cost + extra, place));
                }
            }
            for (id, link) in map.links_from(place) {
                if self.is_head_start && !can_be_walked_back(link, map) {
                    continue;
                }
                let Some(link_cost) = preferences.cost_of(link, map) else {
                    continue;
                };
                let waited = failures.waits.get(&Suspect::Link(id)).unwrap_or(&0.0);
                let better = Reached {
                    cost: cost + link_cost + waited,
                    by: Some(id),
                    is_closed: false,
                };
                let is_better = self
                    .reached
                    .get(&link.to)
                    .is_none_or(|known| !known.is_closed && better.cost < known.cost);
                if is_better && !failures.rule_out(Suspect::Link(id)) {
                    self.reached.insert(link.to, better);
                    let estimate = better.cost
                        + (pace * target.distance_from_place(map.place(link.to))) as f32;
                    self.open.push(Reverse((estimate.to_bits(), link.to)));
                }
            }
            let next = self
                .open
                .peek()
                .map_or(f32::MAX, |Reverse((estimate, _))| f32::from_bits(*estimate));
            if let Some((_, end)) = self.best_end.filter(|(best, _)| *best <= next) {
                return PathStatus::Found(end);
            }
        }
        PathStatus::Pending
    }

    /// Of a search that has failed: the fixed ground nearest to the target from which there is a way back.
    pub fn nearest_safe_place(
        &self,
        target: &Target,
        map: &Map,
        simulator: &mut Simulator,
    ) -> PlaceId {
        let leads_back = (!self.is_head_start).then(|| map.leading_to([self.start]));
        simulator.work += leads_back.as_ref().map_or(0, Vec::len) as u64;
        let is_safe = |id: &&PlaceId| {
            let place = map.place(**id);
            leads_back.as_ref().is_none_or(|leads| leads[**id as usize])
                && place.stance == Stance::Standing
                && place.spot.platform == NodeId::NONE
        };
        let rank = |id: &PlaceId| {
            let place = map.place(*id);
            let trouble = 0.05 * f64::from(self.reached[id].cost)
                + f64::from(place.is_cramped()) * simulator.scale.cell;
            ((target.distance_from_place(place) + trouble).to_bits(), *id)
        };
        self.reached
            .keys()
            .filter(is_safe)
            .copied()
            .min_by_key(rank)
            .unwrap_or(self.start)
    }

    pub fn is_head_start(&self) -> bool {
        self.is_head_start
    }

    pub fn links_to(&self, end: PlaceId, map: &Map) -> Vec<LinkId> {
        let before = |link: &LinkId| self.reached[&map.link(*link).from].by;
        let mut links: Vec<_> = std::iter::successors(self.reached[&end].by, before).collect();
        links.reverse();
        links
    }
}
