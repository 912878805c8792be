//! The plugin in the engine's own executor, set up as the guide says, with no window.

use crate::support::*;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    event::{DeviceId, ElementState, Event, MouseButton, WindowEvent},
    plugin::{error::GameResult, Plugin, PluginContext},
    window::WindowId,
};
use std::{
    sync::mpsc::{channel, Sender},
    time::Duration,
};
use surefoot::{find_player, Bindings, Character, MovementPlugin, StartPlace};

#[derive(Debug)]
struct Tick {
    dt: f32,
    player_x: Option<f32>,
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
        site.player("Player", [0.0, 0.0]);
        context.scenes.add(site.scene);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let graph = &context.scenes.iter().next().unwrap().graph;
        let player = find_player(graph).and_then(|player| Character::of(&graph[player]));
        let player_x = player.map(|player| player.feet().x);
        self.report
            .send(Tick {
                dt: context.dt,
                player_x,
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

#[track_caller]
fn assert_guide_has(line: &str) {
    assert_mentions(include_str!("../../../docs/guide.md"), &[line]);
}

#[test]
fn with_the_guide_s_executor_a_slow_frame_makes_no_long_tick() {
    assert_guide_has("executor.set_throttle_frame_interval(usize::MAX);");
    let ticks = play(|executor| {
        executor.set_throttle_frame_interval(usize::MAX);
        executor.add_plugin(MovementPlugin::default());
    });
    assert!(ticks.iter().all(|tick| tick.dt == 1.0 / 60.0), "{ticks:?}");
    let throttled = play(|executor| {
        executor.set_throttle_frame_interval(1);
        executor.add_plugin(MovementPlugin::default());
    });
    assert!(throttled.iter().any(|tick| tick.dt > 0.03), "{throttled:?}");
}

#[test]
fn a_game_can_turn_the_start_variable_off() {
    assert_guide_has("movement.set_start_variable_enabled(");
    // Only an executor reads it, and the others here do not mind where their player is.
    std::env::set_var(StartPlace::VARIABLE, "7,0,0");
    for (is_enabled, x) in [(true, 7.0), (false, 0.0)] {
        let ticks = play(|executor| {
            let mut movement = MovementPlugin::default();
            movement.set_start_variable_enabled(is_enabled);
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
fn a_game_can_turn_the_debug_key_off() {
    assert_guide_has("movement.set_debug_key_enabled(");
    enter_project();
    for is_enabled in [true, false] {
        let (mut movement, mut bindings) = (MovementPlugin::default(), Bindings::default());
        bindings.debug_view = vec!["MouseRight".parse().unwrap()];
        movement.set_debug_key_enabled(is_enabled);
        movement.set_bindings(bindings);
        let (is_shown, answers) = channel();
        let mut executor = Executor::new(None);
        executor.set_resource_hot_reloading_enabled(false);
        executor.add_plugin(Presser { movement, is_shown });
        executor.run();
        assert_eq!(answers.try_recv(), Ok(is_enabled));
    }
}
