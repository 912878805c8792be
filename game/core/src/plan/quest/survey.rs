//! What it takes to get to each sensor, and to each piece of ground.

use super::{
    atlas::{voxel_of, Voxel},
    gains::{Need, NeedSet, EVERYTHING},
    game::GameNode,
    graph::{Bookmark, StageGraph, StageId, Stop},
    needs::{keep_smallest, smallest_sets},
    playing::Planner,
    search::{Attempt, Frontier},
    stage::{Commitments, Step},
};
use crate::{level::Effect, math::Vec3, plan::navigation::Destination, world::NodeId};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// The most smallest sets that are looked for: of ground, where each is explored, and of a sensor.
pub const MOST_WAYS: usize = 16;
const MOST_LISTED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Landmark {
    Ground(usize, Voxel),
    Sensor(GameNode),
}

/// The smallest sets of flags with which something is reached, from the smallest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ways {
    pub sets: Vec<Vec<Need>>,
    /// There are more than were looked for.
    pub has_more: bool,
}

#[derive(Default)]
pub struct Survey {
    /// Each sensor that is reached. A switch counts as that only where its own needs hold.
    pub sensors: BTreeMap<GameNode, Ways>,
    /// The flags of each smallest set that reaches some ground, from the smallest.
    pub zones: Vec<Vec<Need>>,
    zone_of: FxHashMap<(usize, Voxel), usize>,
    voxel_sizes: Vec<f64>,
    /// The sets that are to be explored, each with the ground for which it is a smallest one.
    pub(super) lean: Vec<(NeedSet, Vec<(usize, Voxel)>)>,
    /// Ground that has more ways to it than that.
    pub(super) tangle: Option<(usize, Vec3)>,
    /// For each sensor, steps after which it can be entered.
    pub(super) trails: FxHashMap<GameNode, Vec<Step>>,
}

impl Survey {
    /// Which of the `zones` has the ground at a point, or near it.
    pub fn zone_at(&self, scene: usize, point: Vec3) -> Option<usize> {
        let size = *self.voxel_sizes.get(scene)?;
        let offsets = [Vec3::ZERO]
            .into_iter()
            .chain(Vec3::AXES.into_iter().flat_map(|own| [-own, own]));
        let mut voxels = offsets.map(|offset| voxel_of(point + offset * size, size));
        voxels.find_map(|voxel| self.zone_of.get(&(scene, voxel)).copied())
    }
}

/// Finds all that can be reached with some of the flags.
struct Surveyor<'a, 'p> {
    graph: &'a mut StageGraph,
    planner: &'a mut Planner<'p>,
    start: StageId,
    bookmark: Bookmark,
    watched: &'a BTreeSet<GameNode>,
    /// A number for each state of what can lose something. Ground counts apart in each.
    numbers: FxHashMap<Commitments, usize>,
    /// Whether a sensor is entered in time, from a stage that is not at rest.
    dashes: FxHashMap<(StageId, NodeId), bool>,
    trails: FxHashMap<GameNode, Vec<Step>>,
}

impl StageGraph {
    /// `watched` are the sensors to tell of.
    pub fn survey(
        &mut self,
        start: StageId,
        watched: &BTreeSet<GameNode>,
        planner: &mut Planner,
    ) -> Result<Survey, Stop> {
        let (whole, scenes) = (
            planner.gains.listed().map(|(bit, _)| bit).sum(),
            self[start].stage.game.len(),
        );
        let mut surveyor = Surveyor::new(self, start, watched, planner);
        let most = |(_, landmark)| match landmark {
            Landmark::Ground(..) => MOST_WAYS,
            Landmark::Sensor(_) => MOST_LISTED,
        };
        let found = smallest_sets(whole, most, &mut |allowed| surveyor.reach(allowed))?;
        let mut survey = Survey {
            trails: surveyor.trails,
            voxel_sizes: (0..scenes)
                .map(|scene| planner.atlas.voxel_size(scene))
                .collect(),
            ..Survey::default()
        };
        let (mut merged, mut lean) = (
            BTreeMap::<_, (Vec<_>, bool)>::new(),
            BTreeMap::<_, Vec<_>>::new(),
        );
        for ((_, landmark), smallest) in found {
            let (sets, has_more) = merged.entry(landmark).or_default();
            sets.extend(&smallest.sets);
            keep_smallest(sets);
            *has_more |= smallest.has_more;
            if let Landmark::Ground(scene, voxel) = landmark {
                for set in &smallest.sets {
                    lean.entry((set.count_ones(), *set))
                        .or_default()
                        .push((scene, voxel));
                }
            }
        }
        let mut zones = BTreeMap::<_, Vec<_>>::new();
        for (landmark, (sets, has_more)) in merged {
            match landmark {
                Landmark::Ground(scene, voxel) => {
                    let at = Vec3::from_array(voxel.map(f64::from)) * survey.voxel_sizes[scene];
                    survey.tangle = survey.tangle.or(has_more.then_some((scene, at)));
                    let zone = sets
                        .first()
                        .map(|set| zones.entry((set.count_ones(), *set)).or_default());
                    zone.into_iter().for_each(|zone| zone.push((scene, voxel)));
                }
                Landmark::Sensor(sensor) => {
                    let sets = sets.iter().map(|set| planner.gains.spelled(*set)).collect();
                    survey.sensors.insert(sensor, Ways { sets, has_more });
                }
            }
        }
        for (number, ((_, set), ground)) in zones.into_iter().enumerate() {
            survey.zones.push(planner.gains.spelled(set));
            survey
                .zone_of
                .extend(ground.into_iter().map(|voxel| (voxel, number)));
        }
        lean.entry((whole.count_ones(), whole)).or_default();
        survey.lean = lean
            .into_iter()
            .map(|((_, set), ground)| (set, ground))
            .collect();
        Ok(survey)
    }

    pub fn reaches_all(
        &mut self,
        start: StageId,
        sensors: &[GameNode],
        planner: &mut Planner,
    ) -> Result<bool, Stop> {
        let sensors = BTreeSet::from_iter(sensors.iter().copied());
        let mut surveyor = Surveyor::new(self, start, &sensors, planner);
        surveyor.reach(EVERYTHING)?;
        Ok(surveyor.trails.len() == sensors.len())
    }

    /// Whether a stage has raised a flag that is not `allowed`, as a block may that crosses a plate.
    pub fn oversteps(&self, id: StageId, allowed: NeedSet, planner: &Planner) -> bool {
        let mut flags = self[id].deeds.commitments.flags.iter();
        flags.any(|(flag, count)| count > planner.gains.cap(allowed, flag))
    }
}

impl<'a, 'p> Surveyor<'a, 'p> {
    fn new(
        graph: &'a mut StageGraph,
        start: StageId,
        watched: &'a BTreeSet<GameNode>,
        planner: &'a mut Planner<'p>,
    ) -> Self {
        Self {
            bookmark: graph.bookmark(planner),
            graph,
            planner,
            start,
            watched,
            numbers: FxHashMap::default(),
            dashes: FxHashMap::default(),
            trails: FxHashMap::default(),
        }
    }

    fn reach(&mut self, allowed: NeedSet) -> Result<Vec<(usize, Landmark)>, Stop> {
        if self.graph.make_room(self.bookmark, self.planner) {
            self.dashes.clear();
        }
        let (mut frontier, mut next) = (Frontier::default(), Some((self.start, None::<Attempt>)));
        let (mut reached, mut entered) = (Vec::new(), BTreeSet::new());
        loop {
            if let Some((id, _)) = next.filter(|(id, by)| frontier.arrive(*id, by.as_ref())) {
                let is_allowed =
                    id == self.start || !self.graph.oversteps(id, allowed, self.planner);
                if is_allowed && frontier.should_expand(id, allowed, self.graph, self.planner) {
                    let known = reached.len();
                    self.note(id, &frontier, &mut reached)?;
                    let landmarks = reached[known..].iter().map(|(_, landmark)| *landmark);
                    entered.extend(landmarks.filter(|own| matches!(own, Landmark::Sensor(_))));
                    frontier.is_content = entered.len() == self.watched.len();
                    let steps = self.graph.steps(id, allowed, self.planner)?;
                    frontier.offer(id, steps, allowed, self.graph);
                }
            }
            let Some(attempt) = frontier.next() else {
                return Ok(reached);
            };
            let end = frontier.follow(&attempt, self.graph, self.planner)?;
            next = end.map(|id| (id, Some(attempt)));
        }
    }

    fn note(
        &mut self,
        id: StageId,
        frontier: &Frontier,
        reached: &mut Vec<(usize, Landmark)>,
    ) -> Result<(), Stop> {
        let vertex = &self.graph[id];
        let (stage, at, is_at_rest) = (vertex.stage.clone(), vertex.at.clone(), vertex.is_at_rest);
        let count = self.numbers.len();
        let number = *self
            .numbers
            .entry(vertex.deeds.commitments.clone())
            .or_insert(count);
        if is_at_rest {
            let ground = at.region.ground.iter();
            reached.extend(ground.map(|voxel| (number, Landmark::Ground(stage.scene, *voxel))));
            self.planner.spend(at.region.ground.len() as u64 / 2)?;
        }
        for &sensor in self.watched.iter().filter(|own| own.scene == stage.scene) {
            let mut triggers = stage.solo.level.triggers.of(sensor.node).iter();
            let is_usable = triggers.all(|trigger| match &trigger.effect {
                Effect::Switch(switch) => {
                    let is_paid = |price: &String| stage.solo.state.flags.count(price) > 0;
                    switch.needs.holds(&stage.solo.state.flags) && switch.spends.iter().all(is_paid)
                }
                _ => true,
            });
            let can_enter = is_usable
                && self
                    .graph
                    .situation(id, self.planner)
                    .can_enter(sensor.node);
            if can_enter && (is_at_rest || self.is_in_time(id, sensor)?) {
                reached.push((0, Landmark::Sensor(sensor)));
                (self.trails.entry(sensor)).or_insert_with(|| {
                    frontier
                        .trail(id)
                        .iter()
                        .map(|own| own.step.clone())
                        .collect()
                });
            }
        }
        Ok(())
    }

    /// Only a sensor that cannot be entered once the time is up is raced to.
    fn is_in_time(&mut self, id: StageId, sensor: GameNode) -> Result<bool, Stop> {
        if let Some(known) = self.dashes.get(&(id, sensor.node)) {
            return Ok(*known);
        }
        let steps = Vec::from_iter(
            self.graph
                .finishes(id, self.planner)?
                .iter()
                .map(|own| Step::Race(own.at)),
        );
        let mut is_worth_it = self.graph[id].stage.time_left().is_some();
        for step in steps {
            let end = self.graph.follow(id, &step, self.planner)?;
            is_worth_it &= !end.is_some_and(|end| {
                self.graph
                    .situation(end, self.planner)
                    .can_enter(sensor.node)
            });
        }
        let (mut stage, chart) = ((*self.graph[id].stage).clone(), self.graph[id].at.chart);
        let is_in_time = is_worth_it
            && self
                .planner
                .travel(&mut stage, chart, Destination::Sensor(sensor.node), &|_| {
                    false
                })?;
        self.dashes.insert((id, sensor.node), is_in_time);
        Ok(is_in_time)
    }
}
