//! The endless runner's track.

mod course;
mod outline;
mod plan;
mod prefabs;
mod reach;
mod runner;

use crate::{
    character::Character,
    fields::warn_of_values_out_of_range,
    runtime::Resumable,
    scripts::{find_player, RunnerJump},
};
use course::{Course, Progression};
use fyrox::{
    core::{
        log::Log, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use runner::Runner;
use surefoot_core::{
    math::{limited, Vec3},
    world::LONGEST_TICK,
};

/// Lays a track ahead of the player's [`RunnerJump`], clears it behind, and raises the speed.
///
/// A piece is laid only where the runner's settings can cross it. Put the script on any node,
/// one to a scene. `seed`, `pieces`, `ground` and `opening` are read when the run starts.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b0f6a4d2-6c1e-4b57-9a83-2f7d5e91c341")]
#[visit(optional)]
#[non_exhaustive]
pub struct RunnerTrack {
    /// The same seed, pieces and settings give the same track.
    #[reflect(tag = "Surefoot.GroundSeed")]
    pub seed: InheritableVariable<u64>,
    /// The prefabs to choose from, each measured from its colliders. List one twice to see more of
    /// it.
    pub pieces: InheritableVariable<Vec<Option<ModelResource>>>,
    /// A prefab of level ground, laid where no piece can be crossed. Empty lays a plain block.
    pub ground: InheritableVariable<Option<ModelResource>>,
    /// The node in the scene whose ground the run starts on. It is cleared like any piece. Empty
    /// lays level ground under the runner.
    pub opening: InheritableVariable<Handle<Node>>,
    /// What full difficulty adds to the runner's `run_speed`, in metres a second. The default is 5.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub speed_gain: InheritableVariable<f32>,
    /// The distance at which the speed and the gaps stop growing, in metres. The default is 1200.
    #[reflect(min_value = 1.0, max_value = 1000000.0, step = 50.0)]
    pub full_difficulty_at: InheritableVariable<f32>,
    /// How much track there is ahead of the runner and behind it, in metres. Keep it more than the
    /// camera sees. The default is 36.
    #[reflect(min_value = 10.0, max_value = 200.0, step = 1.0)]
    pub extent: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    runner: Handle<Node>,
    #[reflect(hidden)]
    course: Resumable<Course>,
    #[visit(skip)]
    #[reflect(hidden)]
    faults: Vec<String>,
}

impl Default for RunnerTrack {
    fn default() -> Self {
        Self {
            seed: 1.into(),
            pieces: Default::default(),
            ground: Default::default(),
            opening: Default::default(),
            speed_gain: 5.0.into(),
            full_difficulty_at: 1200.0.into(),
            extent: 36.0.into(),
            runner: Handle::NONE,
            course: Resumable::default(),
            faults: Vec::new(),
        }
    }
}

impl RunnerTrack {
    /// How far the runner has come, in metres.
    pub fn distance(&self) -> f32 {
        let loaded = self.course.loaded.value.as_ref().map(|run| run.distance);
        self.course
            .live
            .as_ref()
            .map(Course::distance)
            .or(loaded)
            .unwrap_or(0.0) as f32
    }

    /// How long the run has lasted, in seconds. It stops when the runner dies.
    pub fn time(&self) -> f32 {
        let loaded = self.course.loaded.value.as_ref().map(|run| run.time);
        self.course
            .live
            .as_ref()
            .map(|course| course.time)
            .or(loaded)
            .unwrap_or(0.0) as f32
    }

    /// The next place that the runner is sure to be able to run through, and its speed until then.
    #[doc(hidden)]
    pub fn next_rest(&self, runner: &Character) -> Option<(Vec3, f64)> {
        self.course.live.as_ref()?.next_rest(runner)
    }

    /// What it found wrong when it started.
    #[doc(hidden)]
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// Whether it is the one that lays its scene's track.
    #[doc(hidden)]
    pub fn has_runner(&self) -> bool {
        self.runner.is_some()
    }

    fn report(&mut self, fault: String) {
        Log::warn(&fault);
        self.faults.push(fault);
    }

    fn pace(&self) -> Progression {
        Progression {
            speed_gain: limited(*self.speed_gain, 0.0, 100.0),
            full_difficulty_at: limited(*self.full_difficulty_at, 1.0, 1e6),
            extent: limited(*self.extent, 10.0, 200.0),
        }
    }
}

/// The runner for a track that is starting. The error completes "the track ...".
fn find_runner(graph: &Graph) -> Result<Handle<Node>, String> {
    // Two would fight over the runner's speed, and one in a piece would multiply without end. The
    // engine lifts a running script out of its node, so the one that asks is not among these.
    let is_laying = |node: &&Node| {
        let mut tracks = node.try_get_scripts::<RunnerTrack>();
        node.is_globally_enabled() && tracks.any(RunnerTrack::has_runner)
    };
    if let Some(other) = graph.linear_iter().find(is_laying) {
        let name = other.name();
        return Err(format!(
            "does nothing, as the one on \"{name}\" lays the track. Remove one of them"
        ));
    }
    find_player(graph)
        .filter(|player| graph[*player].has_script::<RunnerJump>())
        .ok_or_else(|| "has no runner. Add a player with RunnerJump to the scene".into())
}

impl ScriptTrait for RunnerTrack {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        // A copy of a node has a copy of its script's runner.
        self.runner = Handle::NONE;
        self.faults.clear();
        let name = ctx.scene.graph.try_get_node(ctx.handle)?.name();
        match find_runner(&ctx.scene.graph) {
            Ok(runner) => self.runner = runner,
            Err(fault) => self.report(format!("RunnerTrack on \"{name}\" {fault}.")),
        }
        // The engine saves no field that is as its prefab has it, or was set silently.
        let runner = ctx.scene.graph.try_get_node_mut(self.runner).ok();
        let script = runner.and_then(|node| node.try_get_script_mut::<RunnerJump>());
        if let Some((script, run)) = script.zip(self.course.loaded.value.as_ref()) {
            script.run_speed.set_value_silent(run.given_speed);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let Some(runner) = Runner::read(graph, self.runner) else {
            return Ok(());
        };
        if self.course.live.is_none() {
            let mut faults = Vec::new();
            let record = self.course.loaded.value.take();
            let fields = prefabs::TrackFields {
                seed: *self.seed,
                ground: &self.ground,
                pieces: &self.pieces,
                opening: *self.opening,
                speed_gain: self.pace().speed_gain,
            };
            self.course.live = Some(Course::start(
                &fields,
                ctx.handle,
                &runner,
                record,
                graph,
                &mut faults,
            ));
            let name = graph.try_get_node(ctx.handle)?.name();
            for fault in faults {
                self.report(format!("RunnerTrack on \"{name}\": {fault}."));
            }
        }
        let pace = self.pace();
        if let Some(course) = self.course.live.as_mut().filter(|_| runner.is_running) {
            course.advance(&runner, pace, ctx.scene);
            course.time += f64::from(ctx.dt).min(LONGEST_TICK);
        }
        Ok(())
    }
}
