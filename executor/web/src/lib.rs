//! The game as a WebAssembly module. `main.js` loads it.

#![cfg(target_family = "wasm")]

use fyrox::core::log::Log;
use include_dir::{include_dir, Dir};
use std::sync::Arc;
use surefoot_web::Files;
use wasm_bindgen::prelude::*;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../data");

/// Opens the title menu, or the level of that name.
#[wasm_bindgen]
pub fn play(level: Option<String>) {
    Log::set_log_info(false);
    surefoot_demo::play_in_browser(level.as_deref(), Arc::new(Files(&DATA)));
}
