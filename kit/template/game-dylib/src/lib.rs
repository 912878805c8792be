//! The game as a library that the editor's hot-reloading profiles load again after each build.

use my_game::fyrox::plugin::Plugin;

#[no_mangle]
pub fn fyrox_plugin() -> Box<dyn Plugin> {
    Box::new(my_game::Game::default())
}
