//! Takes a stage's body somewhere by its map, with the level's own step for what comes of that.

use super::{atlas::Position, playing::Planner, stage::GameStage};
use crate::{
    level::{Effect, Flags},
    math::Vec3,
    plan::{
        limit::Limit,
        map::{Map, PlaceId},
        navigation::{Destination, Pilot, Request, Traveller},
        simulator::Simulator,
    },
    rules::{Intent, Mode, Motion},
    world::{Clock, NodeId},
};

/// The most seconds for one trip.
const LONGEST_TRIP: f64 = 600.0;

impl Planner<'_> {
    pub fn put_at(&self, stage: &mut GameStage, chart: usize, place: PlaceId) {
        let (place, now) = (self.atlas.map(chart).place(place), stage.solo.clock.now);
        let course = self.atlas.course(chart);
        stage.solo.motion = course.simulate(|simulator| place.run_at(simulator, now).motion);
    }

    /// Puts an imagined body at the nearest place that `is_wanted`, if its way there cannot matter.
    pub fn skip_to(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        is_wanted: impl Fn(&Map, PlaceId) -> bool,
    ) {
        if stage.may_skip_trips() && stage.is_calm() {
            let map = self.atlas.map(at.chart);
            let nearest = map.costs_from(at.place).find(|(id, _)| is_wanted(map, *id));
            self.atlas.work += map.size()[0] as u64;
            nearest
                .into_iter()
                .for_each(|(id, _)| self.put_at(stage, at.chart, id));
        }
    }

    pub fn enter(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        [sensor, owner]: [NodeId; 2],
    ) -> Result<bool, Limit> {
        if !stage.solo.motion.triggers.contains(&sensor) {
            self.skip_to(stage, at, |map, id| map.entry(id, sensor).is_some());
        }
        let has_arrived = self.travel(stage, at.chart, Destination::Sensor(sensor), &|_| false)?;
        let triggers = stage.solo.level.triggers.of(sensor).iter();
        let button = triggers
            .filter(|own| has_arrived && own.owner == owner)
            .find_map(|own| match &own.effect {
                Effect::Switch(switch) => switch.button_to_press(),
                _ => None,
            });
        if let Some(name) = button {
            stage.tick(stage.idle_intent().with_press(name));
        }
        Ok(has_arrived)
    }

    pub fn go(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        point: Vec3,
        skips: bool,
    ) -> Result<bool, Limit> {
        let nearest = self.situation(stage, at).place_nearest_to(point);
        let cell = self.atlas.course(at.chart).scale.cell;
        let Some((id, _)) = nearest.filter(|(_, distance)| *distance < 2.0 * cell) else {
            return Ok(false);
        };
        if skips {
            self.put_at(stage, at.chart, id);
            return Ok(true);
        }
        self.travel(stage, at.chart, Destination::Place(id), &|_| false)
    }

    /// Returns whether it got there. It stops short where the level has moved it, or has changed in a
    /// way that leaves time to think.
    pub fn travel(
        &mut self,
        stage: &mut GameStage,
        chart: usize,
        destination: Destination,
        is_enough: &dyn Fn(&GameStage) -> bool,
    ) -> Result<bool, Limit> {
        let course = self.atlas.course(chart).clone();
        let mut trip = StageTrip {
            calm_start: stage
                .is_calm()
                .then(|| (stage.solo.state.flags.clone(), checkpoint_of(stage))),
            jumps: stage.jumps,
            planner: self,
            stage,
            chart,
            is_enough,
        };
        course
            .simulate(|simulator| Pilot::new(destination).take(&mut trip, simulator, LONGEST_TRIP))
    }
}

struct StageTrip<'a, 'p> {
    planner: &'a mut Planner<'p>,
    stage: &'a mut GameStage,
    chart: usize,
    is_enough: &'a dyn Fn(&GameStage) -> bool,
    /// The flags and the checkpoint that it set out with, if nothing was running then.
    calm_start: Option<(Flags, Option<NodeId>)>,
    jumps: u32,
}

fn checkpoint_of(stage: &GameStage) -> Option<NodeId> {
    stage.solo.respawn.map(|(_, memory)| memory.checkpoint)
}

impl Traveller for StageTrip<'_, '_> {
    fn map(&self) -> &Map {
        self.planner.atlas.map(self.chart)
    }

    fn body(&self) -> (&Motion, Clock) {
        (&self.stage.solo.motion, self.stage.solo.clock)
    }

    fn has_entered(&self, sensor: NodeId) -> bool {
        self.stage.solo.motion.triggers.contains(&sensor)
    }

    fn is_cut_short(&self, simulator: &Simulator) -> bool {
        let (stage, solo) = (&*self.stage, &self.stage.solo);
        let has_changed = || match &self.calm_start {
            Some((flags, checkpoint)) => {
                solo.state.flags != *flags || checkpoint_of(stage) != *checkpoint
            }
            None => stage.is_calm() && !solo.state.has_returning(),
        };
        stage.is_over()
            || stage.jumps != self.jumps
            || solo.motion.mode == Mode::Dead
            || simulator.stance_of(&solo.motion).is_some() && has_changed()
            || (self.is_enough)(stage)
    }

    fn serve(&mut self, _: Request, simulator: &Simulator) -> Result<(), Limit> {
        if simulator.stance_of(&self.stage.solo.motion).is_some() {
            let Planner { atlas, poll, .. } = self.planner;
            atlas.map_from(self.chart, self.stage, poll)?;
        }
        Ok(())
    }

    fn tick(&mut self, intent: Intent, simulator: &mut Simulator) -> Result<(), Limit> {
        self.planner.spend(std::mem::take(&mut simulator.work))?;
        self.stage.tick(intent);
        Ok(())
    }
}
