//! A play that is recorded or replayed, in the window of a game that knows nothing of either.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    event::Event,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{graph::Graph, Scene},
    script::{ScriptContext, ScriptTrait},
};
use std::{
    cell::RefCell,
    rc::Rc,
    sync::{
        atomic::{AtomicUsize, Ordering},
        Arc,
    },
};
use surefoot::{
    trial::{Loader, Outputs, Recording, Start, Tracer, Trial, TrialError},
    Character, MovementPlugin,
};

#[derive(Debug)]
pub struct Attempt {
    /// Until the engine has started.
    loaded: Option<Scene>,
    scene: Handle<Scene>,
    feed: Feed,
    tick_rate: f64,
    /// How many of the scene's ticks have been taken in.
    ticks: usize,
    tracer: Tracer,
    recording: Recording,
    has_reached_goal: bool,
}

impl Attempt {
    pub fn load(start: &Start, outputs: Outputs, executor: &Executor) -> Result<Self, TrialError> {
        let (scene, recorder) = start.load(&Loader::of(executor))?;
        let recording = Recording::new(outputs, recorder);
        let replay = match start {
            Start::Replay(trial) => Some(trial.clone()),
            Start::Scene { .. } => None,
        };
        Ok(Self {
            loaded: Some(scene),
            scene: Handle::NONE,
            feed: Feed {
                replay,
                is_recording: recording.is_written(),
                ticks: Arc::default(),
            },
            tick_rate: start.tick_rate(),
            ticks: 0,
            tracer: Tracer::default(),
            recording,
            has_reached_goal: false,
        })
    }

    /// Plays until the game ends, and writes the outputs.
    pub fn play(self, mut executor: Executor) -> Result<(), TrialError> {
        executor.set_desired_update_rate(self.tick_rate as f32);
        let attempt = Rc::new(RefCell::new(self));
        executor.add_plugin(AttemptPlugin(attempt.clone()));
        executor.run();
        let attempt = attempt.borrow();
        attempt.recording.save(attempt.has_reached_goal)
    }

    fn update(&mut self, context: &mut PluginContext) {
        if let Some(scene) = self.loaded.take() {
            self.scene = context.scenes.add(scene);
        }
        // Until then the engine would run physics without the scripts, and no replay would match.
        let scripted = &context.script_processor.scripted_scenes;
        let is_ready = self.ticks > 0
            || scripted.iter().any(|own| own.handle == self.scene)
                && context.resource_manager.state().count_pending_resources() == 0;
        for (handle, scene) in context.scenes.pair_iter_mut() {
            *scene.enabled = handle == self.scene && is_ready;
        }
        self.follow(context);
    }

    fn follow(&mut self, context: &mut PluginContext) {
        let Ok(Scene { graph, .. }) = context.scenes.try_get_mut(self.scene) else {
            return;
        };
        // It is missing at the start, and after an exit has put another scene here.
        let root = graph.get_root();
        if !graph[root].has_script::<Feed>() {
            graph[root].add_script(self.feed.clone());
            self.tracer = Tracer::of(graph);
        }
        let ticks = self.feed.ticks.load(Ordering::Relaxed);
        if std::mem::replace(&mut self.ticks, ticks) != ticks && !self.has_reached_goal {
            self.record_tick(graph);
        }
        if (self.feed.replay.as_ref()).is_some_and(|trial| ticks >= trial.ticks()) {
            *graph.physics.enabled = false;
            *graph.physics2d.enabled = false;
        }
    }

    fn record_tick(&mut self, graph: &Graph) {
        let intent = self.tracer.character(graph).map(Character::intent);
        let time = self.ticks as f64 / self.tick_rate;
        let row = || self.tracer.row(graph, time).ok();
        self.recording.add_tick(intent.unwrap_or_default(), row);
        self.has_reached_goal = self.tracer.is_goal_reached(graph);
    }
}

#[derive(Debug, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct AttemptPlugin(Rc<RefCell<Attempt>>);

impl Visit for AttemptPlugin {
    fn visit(&mut self, _: &str, _: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

impl Plugin for AttemptPlugin {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.0.borrow_mut().update(context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        if matches!(event, Event::LoopExiting) {
            self.0.borrow_mut().follow(&mut context);
        }
        Ok(())
    }
}

/// Gives the player a trial's input, and counts ticks. A plugin can neither reach another plugin nor
/// tell whether the scripts have run, so this is a script, on the root, whose scripts run first.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5b0e6f1c-83a4-4d27-9c55-e1f7a2d4b630")]
#[reflect(hide_all)]
struct Feed {
    #[visit(skip)]
    replay: Option<Arc<Trial>>,
    #[visit(skip)]
    is_recording: bool,
    #[visit(skip)]
    ticks: Arc<AtomicUsize>,
}

impl Feed {
    fn give_input(&self, tick: usize, context: &mut ScriptContext) {
        if let Some(plugin) = context.plugins.of_type_mut::<MovementPlugin>() {
            plugin.override_intent(self.replay.as_ref().map(|trial| trial.intent_at(tick)));
            plugin.set_recording(self.is_recording);
        }
    }
}

impl ScriptTrait for Feed {
    // In the first tick scripts update in the order that they were added, but all start before that.
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.give_input(self.ticks.load(Ordering::Relaxed), context);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.give_input(self.ticks.fetch_add(1, Ordering::Relaxed), context);
        Ok(())
    }
}
