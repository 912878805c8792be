//! The level that is being checked: its snapshot for the planners, and the real engine to replay in.

use super::{
    progress::{Limits, Stage},
    unplanned::{unplanned_in, Unplanned},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot::{
    find_player,
    trial::{Recorder, Report, Row, Simulation, Trial, TrialError},
    Character, Goal, Respawner,
};
use surefoot_core::{
    math::Vec3,
    plan::{Course, Explorer, Run},
    rules::Intent,
    world::NodeId,
};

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
pub(super) struct Subject<'a> {
    pub limits: Limits,
    pub simulation: &'a mut Simulation,
    pub course: Course,
    pub start: Run,
    /// The goals' colliders.
    pub goals: Vec<NodeId>,
    pub unplanned: Vec<Unplanned>,
    /// It has that first tick.
    recorder: Recorder,
    /// While there is one, the simulation has played just that tick, and need not load the level again.
    first_row: Option<Row>,
}

impl<'a> Subject<'a> {
    /// None without a player that can move.
    pub fn start(
        limits: Limits,
        mut recorder: Recorder,
        simulation: &'a mut Simulation,
    ) -> Option<Self> {
        simulation.step(Intent::default());
        recorder.record(Intent::default());
        let (course, start) = course_of(simulation, find_player(&simulation.scene().graph)?)?;
        let goals = course.world.solids().filter(|solid| solid.marks.goal);
        Some(Self {
            limits,
            goals: goals.map(|solid| solid.collider).collect(),
            course,
            start,
            unplanned: unplanned_in(simulation),
            recorder,
            first_row: simulation.row().ok(),
            simulation,
        })
    }

    /// None for a body that the stick does not steer, such as a runner.
    pub fn explorer_of(&self, course: &Course) -> Option<Explorer> {
        let is_steered = course.rules.mover.is_steered();
        is_steered.then(|| Explorer::new(course.clone(), self.start.clone(), self.limits.memory))
    }

    /// A trip as a trial, if it ends in the same place in the real engine.
    pub fn trial_of(&mut self, trip: &Run) -> Result<Option<Trial>, TrialError> {
        let end = (trip.feet(), self.course.rules.hull.is_2d);
        let (trial, report) = self.replay(&trip.intents(), false, Some(end))?;
        Ok(report.failures.is_empty().then_some(trial))
    }

    /// Plays input in the real engine, as a trial. That may expect the feet to `end` at a place, in 2D or not.
    pub fn replay(
        &mut self,
        intents: &[Intent],
        reaches_goal: bool,
        end: Option<(Vec3, bool)>,
    ) -> Result<(Trial, Report), TrialError> {
        self.limits.progress.enter(Stage::Replaying);
        let mut recorder = self.recorder.clone();
        intents.iter().for_each(|intent| recorder.record(*intent));
        let mut trial = recorder.to_trial(reaches_goal)?;
        if let Some((feet, is_2d)) = end {
            trial = trial.expecting_end_at(feet, is_2d);
        }
        let report = match self.first_row.take() {
            Some(row) => trial.play_on(self.simulation, vec![row])?,
            None => trial.run_in(self.simulation)?,
        };
        Ok((trial, report))
    }
}
