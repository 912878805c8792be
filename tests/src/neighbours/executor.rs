//! The plugin in the engine's own executor, set up as the guide says, with no window.

use crate::support::*;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    event::{DeviceId, ElementState, Event, MouseButton, WindowEvent},
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{sound::Sound, Scene},
    script::{ScriptContext, ScriptTrait},
    window::WindowId,
};
use std::{
    path::PathBuf,
    sync::mpsc::{channel, Sender},
    time::Duration,
};
use surefoot::{find_player, Bindings, Character, CharacterSounds, MovementPlugin, StartPlace};

#[derive(Debug)]
struct Tick {
    dt: f32,
    player_x: Option<f32>,
    /// The `dt` of each tick that the scene's scripts have had so far.
    script_ticks: Vec<f32>,
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d5b7c1a-3e62-4f89-a4d7-6b2e9c8f1a21")]
struct Stopwatch(Vec<f32>);

impl ScriptTrait for Stopwatch {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.0.push(ctx.dt);
        Ok(())
    }
}

/// Plays a floor for 20 ticks, one of which stalls.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game {
    #[visit(skip)]
    #[reflect(hidden)]
    report: Sender<Tick>,
    ticks: u32,
}

impl Plugin for Game {
    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let mut site = Site::with_floor(Space::Solid);
        let player = site.player("Player", [0.0, 0.0]);
        site.attach(player, Stopwatch::default());
        context.scenes.add(site.scene);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let graph = &context.scenes.iter().next().unwrap().graph;
        let player = find_player(graph).and_then(|player| Character::of(&graph[player]));
        let player_x = player.map(|player| player.feet().x);
        let stopwatch = graph[find_player(graph).unwrap()].try_get_script::<Stopwatch>();
        self.report
            .send(Tick {
                dt: context.dt,
                player_x,
                script_ticks: stopwatch.unwrap().0.clone(),
            })
            .unwrap();
        self.ticks += 1;
        if self.ticks == 10 {
            std::thread::sleep(Duration::from_millis(100));
        } else if self.ticks >= 20 && player.is_some_and(|player| player.ground_node().is_some()) {
            context.loop_controller.exit();
        }
        assert!(self.ticks < 2000, "the player never lands");
        Ok(())
    }
}

fn play(set_up: impl FnOnce(&mut Executor)) -> Vec<Tick> {
    enter_project();
    let (report, ticks) = channel();
    let mut executor = Executor::new(None);
    executor.set_resource_hot_reloading_enabled(false);
    set_up(&mut executor);
    executor.add_plugin(Game { report, ticks: 0 });
    executor.run();
    ticks.try_iter().collect()
}

#[test]
fn with_the_plugin_alone_a_slow_frame_is_played_as_whole_ticks() {
    for (rate, throttle_interval) in [
        (60.0, 5),
        (60.0, 1),
        (60.0, 0),
        (60.0, usize::MAX),
        (30.0, 1),
        (120.0, 1),
    ] {
        let ticks = play(|executor| {
            executor.set_desired_update_rate(rate);
            executor.set_throttle_frame_interval(throttle_interval);
            executor.add_plugin(MovementPlugin::default());
        });
        let of_scripts = &ticks.last().unwrap().script_ticks;
        let mut all = ticks.iter().map(|tick| &tick.dt).chain(of_scripts);
        assert!(all.all(|dt| *dt == 1.0 / rate), "{ticks:?}");
        assert!(!of_scripts.is_empty());
    }
    // This executor is told to make every step a long one. It must not be held up for ever.
    let throttled = play(|executor| {
        executor.set_desired_update_rate(30.0);
        executor.set_throttle_frame_interval(0);
        executor.add_plugin(MovementPlugin::default());
    });
    assert!(
        throttled.iter().any(|tick| tick.dt > 1.0 / 30.0),
        "{throttled:?}"
    );
}

#[test]
fn the_start_variable_is_off_unless_the_game_turns_it_on() {
    // Only an executor reads it, and the others here do not mind where their player is.
    std::env::set_var(StartPlace::VARIABLE, "7,0,0");
    for (is_enabled, x) in [(Some(true), 7.0), (Some(false), 0.0), (None, 0.0)] {
        let ticks = play(|executor| {
            let mut movement = MovementPlugin::default();
            is_enabled.inspect(|is_on| movement.set_start_variable_enabled(*is_on));
            executor.add_plugin(movement);
        });
        assert_eq!(ticks.last().unwrap().player_x, Some(x));
    }
    std::env::remove_var(StartPlace::VARIABLE);
}

/// Presses the debug view's button for the plugin that it holds, since no plugin can reach another.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Presser {
    #[visit(skip)]
    #[reflect(hidden)]
    movement: MovementPlugin,
    #[visit(skip)]
    #[reflect(hidden)]
    is_shown: Sender<bool>,
}

impl Plugin for Presser {
    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        // A key's event cannot be made outside the window library.
        let event = WindowEvent::MouseInput {
            device_id: DeviceId::dummy(),
            state: ElementState::Pressed,
            button: MouseButton::Right,
        };
        let window_id = WindowId::dummy();
        self.movement
            .on_os_event(&Event::WindowEvent { window_id, event }, context)
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.movement.update(context)?;
        self.is_shown.send(self.movement.debug_view()).unwrap();
        context.loop_controller.exit();
        Ok(())
    }
}

#[test]
fn the_debug_key_is_off_unless_the_game_turns_it_on() {
    enter_project();
    for is_enabled in [Some(true), Some(false), None] {
        let (mut movement, mut bindings) = (MovementPlugin::default(), Bindings::default());
        bindings.debug_view = vec!["MouseRight".parse().unwrap()];
        is_enabled.inspect(|is_on| movement.set_debug_key_enabled(*is_on));
        movement.set_bindings(bindings);
        let (is_shown, answers) = channel();
        let mut executor = Executor::new(None);
        executor.set_resource_hot_reloading_enabled(false);
        executor.add_plugin(Presser { movement, is_shown });
        executor.run();
        assert_eq!(answers.try_recv(), Ok(is_enabled == Some(true)));
    }
}

/// Loads a scene file the engine's way, and reports the player's sound for a jump.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Loading {
    path: PathBuf,
    is_derived: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    report: Sender<Handle<Sound>>,
}

impl Plugin for Loading {
    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        context.load_scene(
            &self.path,
            self.is_derived,
            |loaded, _: &mut Self, context| {
                context.scenes.add(loaded?.payload);
                Ok(())
            },
        );
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        assert!(context.elapsed_time < 600.0, "the scene is never loaded");
        // Scenes sit out the long step after a slow frame.
        if let Some(Scene { graph, .. }) = context.scenes.iter().find(|scene| *scene.enabled) {
            let sounds = graph[find_player(graph).unwrap()].try_get_script::<CharacterSounds>();
            let jump = *sounds.unwrap().jump;
            assert!(graph.try_get(jump).is_ok(), "there is no sound {jump}");
            self.report.send(jump).unwrap();
            context.loop_controller.exit();
        }
        Ok(())
    }
}

#[test]
fn an_instance_with_added_moves_has_its_fields_however_the_game_loads_it() {
    enter_project();
    for is_derived in [false, true] {
        let (report, answers) = channel();
        let mut executor = Executor::new(None);
        executor.set_resource_hot_reloading_enabled(false);
        executor.add_plugin(MovementPlugin::default());
        let path = "data/scenes/springs.rgs".into();
        executor.add_plugin(Loading {
            path,
            is_derived,
            report,
        });
        executor.run();
        assert!(answers.try_recv().unwrap().is_some());
    }
}
