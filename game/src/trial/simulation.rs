use super::{scene_file::warm_up, Loader, Row, Tracer, TrialError};
use crate::{
    character::Character,
    finding::Finding,
    prefabs::inherit_fields,
    rollback::Timeline,
    runtime::{LoadedScenes, MovementPlugin, SceneState},
};
use fyrox::{
    core::{log::Log, pool::Handle},
    engine::{executor::Executor, ApplicationLoopController, Engine},
    graph::SceneGraph,
    plugin::Plugin,
    scene::{graph::Graph, node::Node, Scene},
};
use std::{cell::Cell, path::Path, time::Duration};
use surefoot_core::{
    rules::Intent,
    trial::{TICK_RATES, USUAL_TICK_RATE},
};

/// The real engine and the real scripts, with no window, stepped by hand.
///
/// Plugins' `init` and `update` do not run in it; scripts do.
pub struct Simulation {
    engine: Executor,
    scene: Handle<Scene>,
    tracer: Tracer,
    loaded: LoadedScenes,
    tick_rate: f64,
    ticks: u64,
    /// Those that the scene file has and no plugin has registered.
    #[doc(hidden)]
    pub lost_scripts: Vec<Finding>,
}

impl Default for Simulation {
    fn default() -> Self {
        Self::new()
    }
}

impl Simulation {
    /// An engine with [`MovementPlugin`] and an empty scene, at 60 ticks a second.
    pub fn new() -> Self {
        Self::of(Executor::new(None))
    }

    /// The same, with the plugins of a game's executor, which needs no event loop.
    pub fn of(mut engine: Executor) -> Self {
        let mut plugins = engine.plugins().iter();
        if !plugins.any(|plugin| plugin.cast::<MovementPlugin>().is_some()) {
            engine.add_plugin(MovementPlugin::default());
        }
        let mut simulation = Self {
            engine,
            scene: Handle::NONE,
            tracer: Tracer::default(),
            loaded: LoadedScenes::default(),
            tick_rate: USUAL_TICK_RATE,
            ticks: 0,
            lost_scripts: Vec::new(),
        };
        simulation.start(Scene::new());
        simulation
    }

    /// Registers a game's own scripts. Call it before opening a scene that has them.
    pub fn add_plugin(&mut self, plugin: impl Plugin + 'static) {
        self.engine.add_plugin(plugin);
    }

    /// Sets the ticks a second, which is kept from 10 to 10,000.
    pub fn set_tick_rate(&mut self, tick_rate: f64) {
        self.tick_rate = if tick_rate.is_nan() {
            USUAL_TICK_RATE
        } else {
            tick_rate.clamp(*TICK_RATES.start(), *TICK_RATES.end())
        };
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.tick_rate
    }

    /// Plays a scene file in place of the present scene. The working directory must be the
    /// project's root.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<(), TrialError> {
        let (scene, losses) = Loader::of(&self.engine).load_with_losses(path.as_ref())?;
        self.enter(scene);
        self.lost_scripts = losses;
        Ok(())
    }

    /// Plays a scene that was built in code, in place of the present one.
    pub fn start(&mut self, mut scene: Scene) {
        let scripts = &self.engine.serialization_context.script_constructors;
        inherit_fields(&mut scene.graph, scripts);
        warm_up(&mut scene);
        self.enter(scene);
    }

    fn enter(&mut self, scene: Scene) {
        self.tracer = Tracer::of(&scene.graph);
        if self.scene.is_some() {
            self.engine.scenes.remove(self.scene);
        }
        // The engine holds scripts up, but not physics, while any resource is loading.
        let loading = self.engine.resource_manager.state().get_wait_context();
        for _ in (0..10_000).take_while(|_| !loading.is_all_loaded()) {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.scene = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(self.scene);
        self.ticks = 0;
        self.lost_scripts.clear();
    }

    /// One engine tick, in which the player's characters obey `intent`.
    pub fn step(&mut self, intent: Intent) {
        self.step_by(intent, (1.0 / self.tick_rate) as f32);
    }

    /// One engine tick of `dt` seconds, as after a stall. A row's `time` counts it as a usual tick.
    pub fn step_by(&mut self, intent: Intent, dt: f32) {
        self.take_exit();
        if let Some(plugin) = self
            .engine
            .plugins_mut()
            .iter_mut()
            .find_map(|plugin| plugin.cast_mut::<MovementPlugin>())
        {
            plugin.override_intent(Some(intent));
        }
        let engine = &mut *self.engine;
        let (resources, serialization) = (&engine.resource_manager, &engine.serialization_context);
        if let Err(error) = self
            .loaded
            .before_tick(&mut engine.scenes, resources, serialization)
        {
            Log::err(format!("The scene is not played, as {error}."));
        }
        let running = Cell::new(true);
        self.engine.update(
            dt,
            ApplicationLoopController::Headless { running: &running },
            &mut 0.0,
            Default::default(),
        );
        self.ticks += 1;
    }

    fn take_exit(&mut self) -> Option<()> {
        let shared = self
            .scene_state_mut()
            .filter(|shared| shared.exit.is_some())?;
        // The engine does not lend its plugins and its scenes together.
        let mut shared = std::mem::take(shared);
        let engine = &mut *self.engine;
        let loader = Loader::of_parts(
            &engine.resource_manager,
            &engine.serialization_context,
            &engine.dyn_type_constructors,
        );
        let taken = super::take_exit(&mut engine.scenes, self.scene, &mut shared, &loader);
        *self.scene_state_mut()? = shared;
        match taken {
            Ok(true) => self.tracer = Tracer::of(&self.scene().graph),
            Ok(false) => {}
            Err(error) => Log::err(format!("{error}.")),
        }
        Some(())
    }

    /// The scene that is being played.
    pub fn scene(&self) -> &Scene {
        &self.engine.scenes[self.scene]
    }

    /// The scene that is being played, to change it between ticks.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.engine.scenes[self.scene]
    }

    /// Lends the scene's movement, to save, restore and play again. There is none before the first step.
    pub fn with_timeline<T>(&mut self, act: impl FnOnce(&mut Timeline) -> T) -> Option<T> {
        // The engine does not lend its plugins and its scenes together.
        let mut shared = std::mem::take(self.scene_state_mut()?);
        let answer = Timeline::new(&mut self.scene_mut().graph, &mut shared)
            .map(|mut timeline| act(&mut timeline));
        *self.scene_state_mut()? = shared;
        answer
    }

    fn scene_state_mut(&mut self) -> Option<&mut SceneState> {
        let mut plugins = self.engine.plugins_mut().iter_mut();
        plugins
            .find_map(|plugin| plugin.cast_mut::<MovementPlugin>())?
            .scenes
            .get_mut(self.scene)
    }

    /// The engine.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The scene's handle and its graph, beside a loader.
    pub(crate) fn parts(&mut self) -> (Handle<Scene>, &mut Graph, Loader<'_>) {
        let engine = &mut *self.engine;
        let loader = Loader::of_parts(
            &engine.resource_manager,
            &engine.serialization_context,
            &engine.dyn_type_constructors,
        );
        (self.scene, &mut engine.scenes[self.scene].graph, loader)
    }

    /// The node that rows are about: the player at the start, or else the first character.
    pub fn player(&self) -> Handle<Node> {
        self.tracer.player
    }

    /// That node's character.
    pub fn character(&self) -> Option<&Character> {
        self.tracer.character(&self.scene().graph)
    }

    /// The player's character, to steer it.
    pub fn character_mut(&mut self) -> Option<&mut Character> {
        let player = self.player();
        Character::of_mut(self.scene_mut().graph.try_get_node_mut(player).ok()?)
    }

    /// The player after the last tick. It is an error if there is none, or it is set up wrongly.
    pub fn row(&self) -> Result<Row, TrialError> {
        let time = self.ticks as f64 / self.tick_rate;
        self.tracer.row(&self.scene().graph, time)
    }

    /// What the scene's scripts share, once one has run.
    #[doc(hidden)]
    pub fn scene_state(&self) -> Option<&SceneState> {
        self.engine
            .plugins()
            .iter()
            .find_map(|plugin| plugin.cast::<MovementPlugin>())?
            .scenes
            .get(self.scene)
    }
}
