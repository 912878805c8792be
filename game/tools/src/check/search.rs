//! Searches a snapshot of a level, and replays what it finds in the real engine.

use super::{progress::Deadline, Check, HardestJump, Limit, RouteResult, Stage};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::{num::NonZero, time::Duration};
use surefoot::{
    find_player,
    trial::{Recorder, Report, Row, Simulation, Trial, TrialError},
    Character, Goal, Respawner,
};
use surefoot_core::{
    map::{Course, Run},
    math::{to_engine, Vec3},
    navigation::{hardest_jump, Survey},
    rules::{Intent, Rules},
    search::{Level, RouteSearch},
    tilt::Tilt,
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

/// The level as one of its characters would map it, and that character, after the last tick. Where one
/// up holds everywhere, both are in that character's frame.
pub fn course_of(simulation: &Simulation, character: Handle<Node>) -> Option<(Course, Run)> {
    let node = simulation.scene().graph.try_get_node(character).ok()?;
    let (character, shared) = (Character::of(node)?, simulation.scene_state()?);
    let fall_limit = node
        .try_get_script::<Respawner>()
        .map_or(f64::MIN, Respawner::lowest_height);
    let (world, clock) = (shared.mirror.world.clone(), shared.mirror.clock);
    let (rules, motion) = (character.rules()?, &character.motion);
    if world.has_fields() || motion.tilt.is_none() {
        return Some((
            Course::new(world, rules, shared.dt, clock, fall_limit),
            Run::new(motion.clone(), clock),
        ));
    }
    let rules = Rules {
        up: Vec3::Y,
        ..rules.clone()
    };
    let course = Course::new(
        world.seen_with(motion.tilt),
        &rules,
        shared.dt,
        clock,
        fall_limit,
    );
    Some((course, Run::new(motion.in_own_frame(), clock)))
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
    /// The frame that the level is in here.
    pub tilt: Tilt,
    /// Among gravity fields, where there is no survey.
    pub course: Option<Course>,
    pub start: Run,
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
        let player = find_player(&simulation.scene().graph)?;
        let (course, start) = course_of(simulation, player)?;
        let has_fields = course.world.has_fields();
        let tilt = Character::of(&simulation.scene().graph[player])
            .filter(|_| !has_fields)
            .map_or(Tilt::NONE, |player| player.motion.tilt);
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
            tilt,
            course: has_fields.then(|| course.clone()),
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
            closest: self.in_world(closest),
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
            Some(course),
        ) = (
            &mut found,
            self.survey
                .as_ref()
                .map(Survey::course)
                .or(self.course.as_ref()),
        ) {
            *hardest = hardest_jump(course, &self.start, &intents).map(|jump| HardestJump {
                window: Duration::from_secs_f64(jump.window),
                at: to_engine(self.tilt.to_world(jump.at)),
                time: Duration::from_secs_f64((jump.tick + 1) as f64 * self.level.dt),
            });
            self.route = intents;
        }
        Ok(found)
    }

    pub fn in_world(&self, own: Vec3) -> Vector3<f32> {
        to_engine(self.tilt.to_world(own))
    }

    /// Input as a trial that ends at a place, if it does so in the real engine.
    pub fn trial_to(
        &mut self,
        intents: &[Intent],
        feet: Vec3,
    ) -> Result<Option<Trial>, TrialError> {
        let (feet, is_2d) = (self.tilt.to_world(feet), self.level.rules.hull.is_2d);
        let (trial, report) = self.replay(intents, |recorder| {
            Ok(recorder.to_trial(false)?.expecting_end_at(feet, is_2d))
        })?;
        Ok(report.failures.is_empty().then_some(trial))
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
