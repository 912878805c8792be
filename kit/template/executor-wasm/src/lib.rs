//! The game as a WebAssembly module, which holds all of `data/`. `main.js` loads it.

#![cfg(target_family = "wasm")]

use fyrox::{
    core::wasm_bindgen::{self, prelude::*},
    engine::executor::Executor,
    event_loop::EventLoop,
};
use include_dir::{include_dir, Dir};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../data");

/// The page calls this when its Play button is clicked.
#[wasm_bindgen]
pub fn play() {
    let mut executor = Executor::new(Some(EventLoop::new().unwrap()));
    executor.add_plugin(my_game::Game::default());
    surefoot_web::run(executor, &DATA);
}
