//! The Surefoot game: a title menu, nine levels, an adventure, a HUD, settings and best times. It uses only the
//! public API of `surefoot`, as anyone's game would.

mod adventure;
mod best_times;
mod companion;
mod company;
mod double_click;
mod duplicate;
mod dust;
mod error;
mod form;
mod framing;
mod game;
mod hints;
mod host;
mod levels;
mod menu_input;
mod phase;
mod run;
mod scoreboard;
mod second_player;
mod second_seat;
mod session;
mod settings;
mod settings_menu;
mod sound;
mod source;
mod style;
mod tally;
#[cfg(test)]
mod tests;
mod tick_hook;
mod tips;
mod tuning;
mod ui;
mod user_file;
mod window;

use best_times::{BestTimes, Score};
pub use error::PlayError;
pub use settings::Settings;
pub use user_file::FileError;

use fyrox::{engine::executor::Executor, event_loop::EventLoop};
use game::Game;
use session::{Launch, SaveFailure};
use source::Source;
use surefoot::{
    trial::{Loader, Outputs, Start},
    InputSwitch, MovementPlugin,
};

/// Plays until the window is closed, from `start` or else from the title menu.
/// The working directory must hold the game's `data` folder.
pub fn play(start: Option<Start>, settings: Settings, outputs: Outputs) -> Result<(), PlayError> {
    let event_loop = window::event_loop();
    let no_display = event_loop.as_ref().err().cloned();
    // The command line comes before the environment, and a replay starts where it was recorded.
    let has_own_start = !matches!(start, None | Some(Start::Scene { start_at: None, .. }));
    let (mut executor, input) = executor_for(event_loop.ok(), &settings, has_own_start);
    #[cfg(feature = "hot-reload")]
    match surefoot::HotPlugin::load("game_dylib") {
        Ok(plugin) => drop(executor.add_dynamic_plugin_custom(plugin)),
        Err(cause) => fyrox::core::log::Log::err(cause),
    }

    let source = start.map(|start| match start {
        Start::Scene { path, start_at } => Source::Scene { path, start_at },
        Start::Replay(trial) => Source::Replay(trial),
    });
    if let Some(source) = &source {
        executor.set_desired_update_rate(source.tick_rate() as f32);
    }
    // Before there is a window, so that a bad scene never leaves a black one.
    let loader = Loader::of(&executor);
    let first = source.map(|source| source.load(&loader)).transpose()?;
    if let Some(cause) = no_display {
        return Err(PlayError::NoDisplay(cause));
    }

    let failure = SaveFailure::default();
    executor.add_plugin(Game::new(Launch {
        notice: settings.passed_over.clone(),
        settings,
        first,
        first_level: None,
        input,
        outputs,
        save_failure: failure.clone(),
    }));
    window::explain_failure_to_open();
    executor.run();
    failure.take().map_or(Ok(()), |error| Err(error.into()))
}

/// Starts the game on a web page, and returns.
#[cfg(target_family = "wasm")]
pub fn play_in_browser(
    level: Option<&str>,
    files: std::sync::Arc<dyn fyrox::asset::io::ResourceIo>,
) {
    let stored = Settings::user_path().map(|path| Settings::read_for_play(&path));
    let (settings, mut notice) = match stored.transpose() {
        Ok(settings) => (settings.unwrap_or_default(), None),
        Err(fault) => (Settings::default(), Some(fault.to_string())),
    };
    let first_level = levels::LEVELS
        .iter()
        .find(|known| level.is_some_and(|name| name.trim().eq_ignore_ascii_case(known.name)));
    if let (Some(name), None) = (level, first_level) {
        let names = Vec::from_iter(levels::LEVELS.iter().map(|level| level.name)).join(", ");
        notice = Some(format!(
            "There is no level {name:.40?}. Use one of {names}."
        ));
    }
    let (mut executor, input) = executor_for(window::event_loop().ok(), &settings, true);
    surefoot_web::show_panics();
    executor.resource_manager.state().set_resource_io(files);
    executor.add_plugin(Game::new(Launch {
        settings,
        first: None,
        first_level,
        notice,
        input,
        outputs: Outputs::default(),
        save_failure: SaveFailure::default(),
    }));
    executor.run();
}

fn executor_for(
    event_loop: Option<EventLoop<()>>,
    settings: &Settings,
    has_own_start: bool,
) -> (Executor, InputSwitch) {
    let mut executor = Executor::from_params(event_loop, window::parameters(settings));
    executor.set_resource_hot_reloading_enabled(false);
    let mut movement = MovementPlugin::default();
    movement.set_bindings(settings.controls.clone());
    // The debug view is one of the things that this game shows off.
    movement.set_debug_key_enabled(true);
    if has_own_start {
        movement.set_start_variable_enabled(false);
    }
    let input = movement.input_switch();
    executor.add_plugin(movement);
    (executor, input)
}
