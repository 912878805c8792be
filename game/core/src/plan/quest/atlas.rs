//! A map for each way that a level can be. Each is a repaired copy of the one before.

use super::stage::{rounded, Stage};
use crate::{
    plan::{
        limit::Limit,
        map::{Map, Mapper, Place, PlaceId},
        simulator::Course,
    },
    rules::MoveId,
    world::{Marks, Mobility, NodeId, Solid},
};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The work that one map gets for close looks: about half a second.
const WORK_ON_CLOSE_LOOKS: u64 = 4_000_000;

/// Says when to stop. It is told of all the work so far.
pub type PollWork<'a> = &'a mut dyn FnMut(u64) -> Result<(), Limit>;

/// All that a map depends on.
#[derive(Debug, PartialEq)]
struct Layout {
    absent: Vec<NodeId>,
    barriers: Vec<NodeId>,
    forbidden: Vec<MoveId>,
    /// Where each block is, and each platform that flags drive is or would have been at time zero.
    placings: Vec<[i64; 3]>,
}

pub(super) struct Chart {
    layout: Layout,
    pub mapper: Mapper,
    close_work_left: u64,
    /// For each place, whether some stage could get there.
    is_reached: Vec<bool>,
}

pub(super) struct Atlas {
    charts: Vec<Chart>,
    last: usize,
    most_bytes: usize,
    pub work: u64,
    /// Each place also gets a close look.
    pub is_thorough: bool,
}

/// Where a stage is in its map.
pub(super) struct Position {
    pub chart: usize,
    pub place: PlaceId,
    pub is_reached: Vec<bool>,
    pub leads_back: Vec<bool>,
}

impl Atlas {
    pub fn new(most_bytes: usize) -> Self {
        Self {
            charts: Vec::new(),
            last: 0,
            most_bytes,
            work: 0,
            is_thorough: false,
        }
    }

    pub fn mapper(&self, chart: usize) -> &Mapper {
        &self.charts[chart].mapper
    }

    pub fn map(&self, chart: usize) -> &Map {
        self.mapper(chart).map()
    }

    pub fn barriers(&self, chart: usize) -> &[NodeId] {
        &self.charts[chart].layout.barriers
    }

    /// Each place that some stage could get to, once.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let mut seen = FxHashSet::default();
        let all = self.charts.iter().flat_map(|chart| {
            let places = chart.mapper.map().places();
            places.filter(|(id, _)| chart.is_reached.get(*id as usize) == Some(&true))
        });
        all.map(|(_, place)| place)
            .filter(move |place| seen.insert(rounded(place.spot.at_start, 0.05)))
    }

    /// Maps all that a stage can reach without entering any of `barriers`, which end a trip.
    pub fn locate(
        &mut self,
        stage: &Stage,
        barriers: Vec<NodeId>,
        poll: PollWork,
    ) -> Result<Position, Limit> {
        let layout = Layout::of(stage, barriers);
        let known = self.charts.iter().position(|chart| chart.layout == layout);
        let chart = known.map_or_else(|| self.add(stage, layout), Ok)?;
        self.last = chart;
        let place = self.map_from(chart, stage, poll)?;
        let Chart {
            mapper, is_reached, ..
        } = &mut self.charts[chart];
        let position = Position {
            chart,
            place,
            is_reached: mapper.map().reached_from([place]),
            leads_back: mapper.map().leading_to([place]),
        };
        is_reached.resize(position.is_reached.len(), false);
        is_reached
            .iter_mut()
            .zip(&position.is_reached)
            .for_each(|(any, now)| *any |= now);
        self.work += is_reached.len() as u64;
        Ok(position)
    }

    pub fn map_from(
        &mut self,
        chart: usize,
        stage: &Stage,
        poll: PollWork,
    ) -> Result<PlaceId, Limit> {
        let Chart {
            mapper,
            close_work_left,
            ..
        } = &mut self.charts[chart];
        let place = mapper.start_at(&stage.run());
        loop {
            if mapper.is_full() {
                return Err(Limit::Memory);
            }
            let is_close = mapper.map().is_whole;
            if is_close && self.is_thorough && *close_work_left > 0 && mapper.is_idle() {
                let reached = (0..).zip(mapper.map().reached_from([place]));
                mapper.look_closer_at(
                    reached
                        .filter(|(_, is_reached)| *is_reached)
                        .map(|(id, _)| id),
                );
            }
            if is_close && (mapper.is_idle() || *close_work_left == 0) {
                mapper.stop_looking_closer();
                return Ok(place);
            }
            let before = mapper.work();
            mapper.advance();
            let work = mapper.work() - before;
            *close_work_left = close_work_left.saturating_sub(if is_close { work } else { 0 });
            self.work += work;
            poll(self.work)?;
        }
    }

    fn add(&mut self, stage: &Stage, layout: Layout) -> Result<usize, Limit> {
        let bytes: usize = self
            .charts
            .iter()
            .map(|chart| chart.mapper.map().bytes())
            .sum();
        let room = self.most_bytes.checked_sub(bytes).ok_or(Limit::Memory)?;
        let course = Arc::new(layout.course(stage));
        // A place remembers which moves its body has.
        let last = self
            .charts
            .get(self.last)
            .filter(|last| last.layout.forbidden == layout.forbidden);
        let mapper = match last {
            Some(last) => {
                let mut mapper = last.mapper.clone();
                let changes = mapper.course().changes_in(&course.world);
                mapper.repair(course, &changes);
                mapper
            }
            None => Mapper::new(course, room),
        };
        self.charts.push(Chart {
            layout,
            mapper,
            close_work_left: WORK_ON_CLOSE_LOOKS,
            is_reached: Vec::new(),
        });
        Ok(self.charts.len() - 1)
    }
}

impl Layout {
    fn of(stage: &Stage, barriers: Vec<NodeId>) -> Self {
        let solo = &stage.solo;
        // What crumbles and comes back is taken to be there.
        let mut state = solo.state.clone();
        state
            .crumbling
            .retain(|(owner, _)| stage.crumbles_for_good(*owner));
        let mechanisms = &solo.level.mechanisms;
        let absent = mechanisms
            .owners()
            .filter(|owner| !mechanisms.is_due(*owner, &state));
        let moves = solo.rules.moves.infos().map(|info| MoveId::of(info.name));
        let blocks = state
            .blocks
            .iter()
            .map(|(_, block)| rounded(block.centre, 0.01));
        let platforms = state.timings.iter().map(|(_, timing)| {
            let is_running = timing.rate != 0.0 && timing.limits.is_none();
            let seconds = timing.seconds_at(if is_running { 0.0 } else { solo.clock.now });
            [is_running.into(), (seconds * 1e3).round() as i64, 0]
        });
        Self {
            absent: absent.collect(),
            barriers,
            forbidden: moves
                .filter(|id| solo.motion.moves.is_forbidden(*id))
                .collect(),
            placings: blocks.chain(platforms).collect(),
        }
    }

    fn course(&self, stage: &Stage) -> Course {
        let (solo, mut world) = (&stage.solo, stage.solo.world.clone());
        world.set_absent(Default::default());
        let ids = world
            .solids()
            .flat_map(|solid| [solid.collider, solid.body]);
        let free = ids
            .chain([solo.rules.filter.own_body])
            .map(|id| id.index + 1)
            .max()
            .unwrap_or(0);
        let absent = self
            .absent
            .iter()
            .flat_map(|owner| solo.level.mechanisms.colliders_of(*owner));
        world.set_absent(absent.collect());
        let at_rest = world.solids().filter(|solid| {
            matches!(&solid.mobility, Mobility::OnPath(path) if path.timing.is_some() && path.repeat_time() == 0.0)
        });
        let at_rest = at_rest.map(|solid| Solid {
            pose: solid.pose_at(solo.clock.now),
            mobility: Mobility::Fixed,
            ..solid.clone()
        });
        at_rest
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|solid| world.put(solid));
        // The map goes no further than a hazard, and still notes the sensor that it has entered.
        for sensor in &self.barriers {
            if let Some(solid) = world.get(*sensor).cloned() {
                let marks = Marks {
                    sensor: true,
                    hazard: true,
                    ..Marks::default()
                };
                world.put(Solid {
                    collider: NodeId::first(free + sensor.index),
                    marks,
                    ..solid
                });
            }
        }
        Course::new(world, &solo.rules, solo.dt, solo.clock, solo.fall_limit())
    }
}
