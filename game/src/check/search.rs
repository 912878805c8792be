//! Searches a snapshot of a level, and replays what it finds in the real engine.

use super::{progress::Deadline, Check, HardestJump, Limit, RouteResult, Stage};
use crate::{
    character::Character,
    level::{Goal, Respawner},
    scripts::find_player,
    trial::{Recorder, Report, Row, Simulation, Trial, TrialError},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::{num::NonZero, time::Duration};
use surefoot_core::{
    map::{Course, Run},
    math::to_engine,
    navigation::{hardest_jump, Survey},
    rules::Intent,
    search::{Level, RouteSearch},
    world::NodeId,
};

/// The share of the time limit that the map may take. The search has the rest.
const MAP_SHARE: f32 = 0.7;
/// The work that the search gets where the whole map has no route: about a second.
const SECOND_OPINION: u64 = 6_000_000;

pub(super) fn has_goal(graph: &Graph) -> bool {
    graph
        .linear_iter()
        .any(|node| node.is_globally_enabled() && node.has_script::<Goal>())
}

/// The level as one of its characters would map it, and that character, after the last tick.
pub fn course_of(simulation: &Simulation, character: Handle<Node>) -> Option<(Course, Run)> {
    let node = simulation.scene().graph.try_get_node(character).ok()?;
    let (character, shared) = (Character::of(node)?, simulation.scene_state()?);
    let fall_limit = node
        .try_get_script::<Respawner>()
        .map_or(f64::MIN, Respawner::lowest_height);
    let (world, clock) = (shared.mirror.world.clone(), shared.mirror.clock);
    let course = Course::new(world, character.rules()?, shared.dt, clock, fall_limit);
    Some((course, Run::new(character.motion.clone(), clock)))
}

/// A level after its first tick, in which every script starts.
pub(super) struct Snapshot<'a> {
    pub check: &'a Check,
    pub simulation: &'a mut Simulation,
    pub level: Level,
    /// None for a body that cannot be mapped, such as a runner.
    pub survey: Option<Survey>,
    /// The goals' colliders.
    pub goals: Vec<NodeId>,
    /// The input of the route, once one is found.
    pub route: Vec<Intent>,
    start: Run,
    /// It has that first tick.
    recorder: Recorder,
    /// While there is one, the simulation has played just that tick, and need not load the level again.
    first_row: Option<Row>,
}

impl<'a> Snapshot<'a> {
    /// None without a player that can move.
    pub fn take(
        check: &'a Check,
        mut recorder: Recorder,
        simulation: &'a mut Simulation,
    ) -> Option<Self> {
        simulation.step(Intent::default());
        recorder.record(Intent::default());
        let (course, start) = course_of(simulation, find_player(&simulation.scene().graph)?)?;
        let goals = course.world.solids().filter(|solid| solid.marks.goal);
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        Some(Self {
            check,
            level: Level::new(
                &course.world,
                &course.rules,
                course.dt,
                start.feet(),
                course.floor,
            ),
            goals: goals.map(|solid| solid.collider).collect(),
            survey: Survey::new(course, start.clone(), threads, check.memory_limit),
            route: Vec::new(),
            start,
            recorder,
            first_row: simulation.row().ok(),
            simulation,
        })
    }

    /// By the map and, where that finds none, by a search that tells more states apart.
    pub fn find_route(&mut self) -> Result<RouteResult, TrialError> {
        if self.goals.is_empty() {
            return Ok(RouteResult::NoGoal);
        }
        let deadline = Deadline::from_now(self.check);
        let trip = self.survey.as_mut().map(|survey| {
            survey.trip_into(&self.goals, &mut |mapper| {
                deadline.poll_map(mapper, MAP_SHARE)
            })
        });
        let is_mapped = matches!(trip, Some(Err(Limit::Exhausted)));
        if let Some(Ok(trip)) = trip {
            if let Some(found) = self.replay_route(trip.intents)? {
                return Ok(found);
            }
        }
        let nearest = self
            .survey
            .as_ref()
            .map(|survey| survey.nearest_to(&self.goals));
        let is_in_map = self
            .survey
            .as_ref()
            .is_some_and(|survey| self.goals.iter().any(|goal| survey.has_entered(*goal)));
        let map_bytes = self
            .survey
            .as_ref()
            .filter(|_| self.check.explores)
            .map_or(0, |survey| survey.map().bytes());
        self.survey = self.survey.take().filter(|survey| {
            self.check.explores || survey.map().bytes() < self.check.memory_limit / 8
        });

        let level = self.level.clone();
        let mut search = RouteSearch::new(&level, self.start.motion.clone(), self.start.clock);
        if is_mapped && !is_in_map {
            search.work_left = SECOND_OPINION;
        }
        let limit = loop {
            match search.next_route(
                || deadline.poll(),
                self.check.memory_limit.saturating_sub(map_bytes),
            ) {
                Ok(intents) => {
                    if let Some(found) = self.replay_route(intents)? {
                        return Ok(found);
                    }
                }
                Err(Limit::Time | Limit::Memory) if is_mapped && !is_in_map => {
                    break Limit::Exhausted
                }
                Err(limit) => break limit,
            }
        };
        let by_map = nearest.map(|(_, feet, distance)| (distance, feet));
        let (distance, closest) = by_map
            .filter(|by_map| by_map.0 < search.closest.0)
            .unwrap_or(search.closest);
        Ok(RouteResult::NotFound {
            closest: to_engine(closest),
            distance: distance as f32,
            limit,
        })
    }

    fn replay_route(&mut self, intents: Vec<Intent>) -> Result<Option<RouteResult>, TrialError> {
        let (trial, report) = self.replay(&intents, |recorder| recorder.to_trial(true))?;
        let mut found = RouteResult::replayed(trial, &report);
        if let (
            Some(RouteResult::Found {
                hardest_jump: hardest,
                ..
            }),
            Some(survey),
        ) = (&mut found, &self.survey)
        {
            *hardest =
                hardest_jump(survey.course(), &self.start, &intents).map(|jump| HardestJump {
                    window: Duration::from_secs_f64(jump.window),
                    at: to_engine(jump.at),
                    time: Duration::from_secs_f64((jump.tick + 1) as f64 * self.level.dt),
                });
            self.route = intents;
        }
        Ok(found)
    }

    /// Plays input in the real engine, as the trial that `to_trial` makes of it.
    pub fn replay(
        &mut self,
        intents: &[Intent],
        to_trial: impl FnOnce(&Recorder) -> Result<Trial, TrialError>,
    ) -> Result<(Trial, Report), TrialError> {
        self.check.progress.enter(Stage::Replaying);
        let mut recorder = self.recorder.clone();
        intents.iter().for_each(|intent| recorder.record(*intent));
        let trial = to_trial(&recorder)?;
        let report = match self.first_row.take() {
            Some(row) => trial.play_on(self.simulation, vec![row])?,
            None => trial.run_in(self.simulation)?,
        };
        Ok((trial, report))
    }
}
