//! A map for each way that a level can be. Each is a repaired copy of the one most like it.

use super::stage::{lasting_delay, moved_blocks, rounded, GameStage, BLOCK_GRID};
use crate::{
    level::{overlaps, Solo},
    math::Vec3,
    plan::{
        limit::Limit,
        map::{Map, Mapper, Place, PlaceId},
        simulator::{Course, Run, Stance},
    },
    rules::MoveId,
    tilt::Tilt,
    world::{Marks, Mobility, NodeId, Solid},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{collections::BTreeSet, rc::Rc, sync::Arc};

/// The work that one map gets for close looks: about half a second.
const WORK_ON_CLOSE_LOOKS: u64 = 4_000_000;
/// In metres: blocks are told apart by the first in a stage that is played, and at best by the second.
const PLAYED_GRID: f64 = 0.02;
const FINEST_GRID: f64 = 0.001;
/// A level is at most this many voxels across.
const MOST_VOXELS: f64 = 200.0;

/// Says when to stop. It is told of all the work so far.
pub type PollWork<'a> = &'a mut dyn FnMut(u64) -> Result<(), Limit>;

/// A box of space, by which ground is compared between maps.
pub(super) type Voxel = [i32; 3];

/// One way in which a level differs from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Feature {
    Absent(NodeId),
    /// A sensor that ends a trip.
    Barrier(NodeId),
    /// Where a block is, or where a platform that flags drive is or would have been at time zero.
    Placed(NodeId, [i64; 3]),
}

/// All that a map depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Layout {
    scene: usize,
    forbidden: Vec<MoveId>,
    features: BTreeSet<Feature>,
    /// Its blocks stand for no others near them.
    is_exact: bool,
}

struct Chart {
    layout: Layout,
    mapper: Mapper,
    close_work_left: u64,
    /// Those of the map as it is now.
    regions: Vec<Rc<Region>>,
}

/// Places that lead to each other, and all that they lead to.
pub(super) struct Region {
    is_reached: Vec<bool>,
    is_own: Vec<bool>,
    /// The fixed ground that it leads to, in order.
    pub ground: Vec<Voxel>,
    /// Of its own places, in half metres. It tells the region from the others of a map.
    pub lowest: Option<[i64; 3]>,
}

/// Where a stage is in its map.
#[derive(Clone)]
pub(super) struct Position {
    pub chart: usize,
    pub place: PlaceId,
    pub region: Rc<Region>,
}

impl Position {
    pub fn reaches(&self, place: PlaceId) -> bool {
        self.region.is_reached.get(place as usize) == Some(&true)
    }

    /// Whether there is a way to a place, and back.
    pub fn can_return_from(&self, place: PlaceId) -> bool {
        self.region.is_own.get(place as usize) == Some(&true)
    }

    pub fn reached(&self) -> impl Iterator<Item = PlaceId> + '_ {
        let all = (0..).zip(&self.region.is_reached);
        all.filter_map(|(id, is_reached)| is_reached.then_some(id))
    }
}

#[derive(Default)]
pub(super) struct Atlas {
    charts: Vec<Chart>,
    by_layout: FxHashMap<Layout, usize>,
    /// For each scene, in metres.
    voxel_sizes: FxHashMap<usize, f64>,
    /// Each scene's places that some stage could get to, by where they are.
    visited: FxHashMap<(usize, [i64; 3]), Place>,
    noted: FxHashSet<(usize, Option<[i64; 3]>, usize)>,
    most_bytes: usize,
    pub work: u64,
    /// While there is some, each place also gets a close look.
    pub close_work_left: u64,
}

impl Atlas {
    pub fn new(most_bytes: usize) -> Self {
        Self {
            most_bytes,
            ..Self::default()
        }
    }

    pub fn count(&self) -> usize {
        self.charts.len()
    }

    /// What the maps from the `first` on hold.
    fn bytes_from(&self, first: usize) -> usize {
        self.charts[first..]
            .iter()
            .map(|chart| chart.mapper.map().bytes())
            .sum()
    }

    /// Forgets the maps from the `first` on, if they fill a quarter of its room. Returns whether it did.
    pub fn make_room(&mut self, first: usize) -> bool {
        let is_crowded = self.bytes_from(first) > self.most_bytes / 4;
        if is_crowded {
            self.charts.truncate(first);
            self.by_layout.retain(|_, chart| *chart < first);
            self.noted.retain(|(chart, ..)| *chart < first);
        }
        is_crowded
    }

    pub fn course(&self, chart: usize) -> &Arc<Course> {
        self.charts[chart].mapper.course()
    }

    pub fn map(&self, chart: usize) -> &Map {
        self.charts[chart].mapper.map()
    }

    pub fn is_barrier(&self, chart: usize, sensor: NodeId) -> bool {
        let features = &self.charts[chart].layout.features;
        features.contains(&Feature::Barrier(sensor))
    }

    pub fn voxel_size(&self, scene: usize) -> f64 {
        self.voxel_sizes.get(&scene).copied().unwrap_or(1.0)
    }

    /// Has [`Self::places`] list all that a position leads to.
    pub fn note_visit(&mut self, at: &Position) {
        let Chart { layout, mapper, .. } = &self.charts[at.chart];
        if (self.noted).insert((at.chart, at.region.lowest, at.region.is_reached.len())) {
            for place in at.reached().map(|id| mapper.map().place(id)) {
                let key = (layout.scene, rounded(place.spot.at_start, 0.05));
                self.visited.entry(key).or_insert_with(|| place.clone());
            }
        }
    }

    /// Each place of a scene that some stage could get to, once.
    pub fn places(&self, scene: usize) -> Vec<&Place> {
        let mut own = Vec::from_iter(self.visited.iter().filter(|((own, _), _)| *own == scene));
        own.sort_unstable_by_key(|(key, _)| **key);
        own.into_iter().map(|(_, place)| place).collect()
    }

    /// The place of a body that may be another map's.
    pub fn place_of(&self, chart: usize, run: &Run) -> Option<PlaceId> {
        let (map, course) = (self.map(chart), self.course(chart));
        let near = course.simulate(|simulator| map.places_near(simulator, run));
        // No wall is between two bodies that overlap.
        let is_in_touch = |id: &PlaceId| {
            let nearest = map.place(*id).nearest_to(run.feet());
            nearest.distance(run.feet()) < 1.9 * course.rules.hull.radius
        };
        near.into_iter().find(is_in_touch)
    }

    /// Maps all that a stage can reach without entering any of `barriers`.
    pub fn locate(
        &mut self,
        stage: &GameStage,
        barriers: &[NodeId],
        poll: PollWork,
    ) -> Result<Position, Limit> {
        let chart = self.chart_for(stage, barriers)?;
        let place = self.map_from(chart, stage, poll)?;
        let mut regions = self.charts[chart].regions.iter();
        let known = regions.find(|region| region.is_own.get(place as usize) == Some(&true));
        let region = known
            .cloned()
            .unwrap_or_else(|| self.add_region(chart, place));
        Ok(Position {
            chart,
            place,
            region,
        })
    }

    /// Stages share a map whose blocks are nearly where theirs are, unless one of those is where the body is.
    fn chart_for(&mut self, stage: &GameStage, barriers: &[NodeId]) -> Result<usize, Limit> {
        let grid = if stage.is_imagined {
            BLOCK_GRID
        } else {
            PLAYED_GRID
        };
        let mut layout = Layout::of(stage, barriers, grid);
        if (self.by_layout.get(&layout)).is_some_and(|chart| self.has_block_in_body(*chart, stage))
        {
            layout = Layout::of(stage, barriers, FINEST_GRID);
        }
        let known = self.by_layout.get(&layout).copied();
        known.map_or_else(|| self.add(stage, layout), Ok)
    }

    fn has_block_in_body(&self, chart: usize, stage: &GameStage) -> bool {
        let Solo {
            level,
            rules,
            motion,
            ..
        } = &stage.solo;
        let (hull, feet) = (rules.hull_of(motion), motion.tilt.to_own(motion.feet));
        let mut blocks = level.mechanisms.blocks(&self.course(chart).world);
        blocks.any(|(.., solid)| overlaps(hull, feet, solid, &motion.tilt.pose_to_own(solid.pose)))
    }

    fn add_region(&mut self, chart: usize, place: PlaceId) -> Rc<Region> {
        let (map, size) = (
            self.map(chart),
            self.voxel_size(self.charts[chart].layout.scene),
        );
        let (is_reached, mut is_own) = (map.reached_from([place]), map.leading_to([place]));
        std::iter::zip(&mut is_own, &is_reached).for_each(|(own, reached)| *own &= reached);
        let among = |chosen: &[bool]| {
            let places = map.places().filter(|(id, _)| chosen[*id as usize]);
            Vec::from_iter(places.map(|(_, place)| place))
        };
        let mut ground = Vec::new();
        for place in among(&is_reached) {
            add_voxels(place, size, &mut ground);
        }
        ground.sort_unstable();
        ground.dedup();
        let own = among(&is_own).into_iter();
        let region = Rc::new(Region {
            lowest: own.map(|place| rounded(place.spot.at_start, 0.5)).min(),
            ground,
            is_reached,
            is_own,
        });
        self.work += region.is_own.len() as u64;
        self.charts[chart].regions.push(region.clone());
        region
    }

    pub fn map_from(
        &mut self,
        chart: usize,
        stage: &GameStage,
        poll: PollWork,
    ) -> Result<PlaceId, Limit> {
        let chart = &mut self.charts[chart];
        let mapper = &mut chart.mapper;
        let place = mapper.start_at(&stage.run());
        loop {
            if mapper.is_full() {
                return Err(Limit::Memory);
            }
            let is_close = mapper.map().is_whole;
            let may_look_closer = chart.close_work_left > 0 && self.close_work_left > 0;
            if is_close && may_look_closer && mapper.is_idle() {
                let reached = (0..).zip(mapper.map().reached_from([place]));
                mapper.look_closer_at(reached.filter_map(|(id, is_in)| is_in.then_some(id)));
            }
            if is_close && mapper.is_idle() {
                return Ok(place);
            } else if is_close && !may_look_closer {
                mapper.stop_looking_closer();
                return Ok(place);
            }
            let before = mapper.work();
            mapper.advance();
            chart.regions.clear();
            let work = mapper.work() - before;
            for left in [&mut chart.close_work_left, &mut self.close_work_left] {
                *left = left.saturating_sub(if is_close { work } else { 0 });
            }
            self.work += work;
            poll(self.work)?;
        }
    }

    fn add(&mut self, stage: &GameStage, layout: Layout) -> Result<usize, Limit> {
        let room = (self.most_bytes.checked_sub(self.bytes_from(0))).ok_or(Limit::Memory)?;
        let course = Arc::new(layout.course(stage));
        let width = 2.0 * course.bounds.half().max_element();
        (self.voxel_sizes.entry(layout.scene))
            .or_insert((2.0 * course.scale.cell).max(width / MOST_VOXELS));
        // A place remembers which moves its body has.
        let kin = self.charts.iter().filter(|chart| {
            (chart.layout.scene, &chart.layout.forbidden) == (layout.scene, &layout.forbidden)
        });
        let differences =
            |chart: &&Chart| (chart.layout.features.symmetric_difference(&layout.features)).count();
        let mapper = match kin.min_by_key(differences) {
            Some(nearest) => {
                let mut mapper = nearest.mapper.clone();
                let changes = mapper.course().changes_in(&course.world);
                mapper.repair(course, &changes);
                self.work += 2 * mapper.map().size()[0] as u64;
                mapper
            }
            None => Mapper::new(course, room),
        };
        self.by_layout.insert(layout.clone(), self.charts.len());
        self.charts.push(Chart {
            layout,
            mapper,
            close_work_left: WORK_ON_CLOSE_LOOKS,
            regions: Vec::new(),
        });
        Ok(self.charts.len() - 1)
    }
}

pub(super) fn voxel_of(point: Vec3, size: f64) -> Voxel {
    // Neither a round height nor a point of the map's lattice lies on a border.
    (point / size + 0.37).floor().as_ivec3().to_array()
}

/// None for a place that one map may have and another of the same level lack.
fn add_voxels(place: &Place, size: f64, voxels: &mut Vec<Voxel>) {
    let is_plain = place.stance == Stance::Standing && place.spot.platform == NodeId::NONE;
    if !is_plain || place.is_cramped() {
        return;
    }
    let (middle, tilt) = (place.spot.at_start, Tilt::toward(place.up()));
    let count = (2.0 * place.half_width() / size).ceil() as i32;
    for (x, z) in (-count..=count).flat_map(|x| (-count..=count).map(move |z| (x, z))) {
        let offset = tilt.to_world(Vec3::new(x.into(), 0.0, z.into()) * 0.5 * size);
        voxels.push(voxel_of(place.nearest_to(middle + offset), size));
    }
}

impl Layout {
    /// Blocks that round to one point of a `grid` are at one place.
    fn of(stage: &GameStage, barriers: &[NodeId], grid: f64) -> Self {
        let solo = &stage.solo;
        // What crumbles and comes back is taken to be there, and what slides to be out of the way.
        let mut state = solo.state.clone();
        (state.crumbling).retain(|(owner, _)| lasting_delay(solo, *owner).is_some());
        let mechanisms = &solo.level.mechanisms;
        let sliding = Vec::from_iter(stage.sliding().map(|(owner, _)| owner));
        let absent = (mechanisms.owners())
            .filter(|owner| !mechanisms.is_due(*owner, &state) || sliding.contains(owner));
        let blocks = moved_blocks(&stage.game[stage.scene].solo, &state).map(|(owner, centre)| {
            Feature::Placed(owner, rounded((centre / grid).round() * grid, FINEST_GRID))
        });
        let timings = state.timings.iter();
        let platforms =
            (timings.filter(|(owner, _)| !sliding.contains(owner))).map(|(owner, timing)| {
                let is_running = timing.rate != 0.0 && timing.limits.is_none();
                let seconds = timing.seconds_at(if is_running { 0.0 } else { solo.clock.now });
                Feature::Placed(
                    *owner,
                    [is_running.into(), (seconds * 1e3).round() as i64, 0],
                )
            });
        let barriers = barriers.iter().copied().map(Feature::Barrier);
        let features = absent.map(Feature::Absent).chain(barriers);
        let moves = solo.rules.moves.infos().map(|info| MoveId::of(info.name));
        Self {
            scene: stage.scene,
            forbidden: (moves.filter(|id| solo.motion.moves.is_forbidden(*id))).collect(),
            is_exact: grid == FINEST_GRID,
            features: features.chain(blocks).chain(platforms).collect(),
        }
    }

    fn course(&self, stage: &GameStage) -> Course {
        let (solo, mut world) = (&stage.solo, stage.solo.world.clone());
        world.set_absent(Default::default());
        let free = world.unused_index(solo.rules.filter.own_body);
        let absent = self.features.iter().filter_map(|feature| match feature {
            Feature::Absent(owner) => Some(solo.level.mechanisms.colliders_of(*owner)),
            _ => None,
        });
        world.set_absent(absent.flatten().collect());
        for (owner, _) in solo
            .state
            .blocks
            .iter()
            .filter(|(_, block)| block.is_lost())
        {
            world.retain(|solid| solid.body != *owner);
        }
        let at_rest = world.solids().filter(|solid| {
            matches!(&solid.mobility, Mobility::OnPath(path) if path.timing.is_some() && path.repeat_time() == 0.0)
        });
        let at_rest = at_rest.map(|solid| Solid {
            pose: solid.pose_at(solo.clock.now),
            mobility: Mobility::Fixed,
            ..solid.clone()
        });
        // The map goes no further than a hazard, and still notes the sensor that it has entered.
        let barriers = self.features.iter().filter_map(|feature| match feature {
            Feature::Barrier(sensor) => Some(Solid {
                collider: NodeId::first(free + sensor.index),
                marks: Marks {
                    sensor: true,
                    hazard: true,
                    ..Marks::default()
                },
                ..world.get(*sensor)?.clone()
            }),
            _ => None,
        });
        for solid in Vec::from_iter(at_rest.chain(barriers)) {
            world.put(solid);
        }
        // The map would spend its time on trying them.
        let mut rules = solo.rules.clone();
        rules.moves.retain(|id| !self.forbidden.contains(&id));
        Course::new(world, &rules, solo.dt, solo.clock, solo.fall_limit())
    }
}
