//! The game as a WebAssembly module. `main.js` loads it.

#![cfg(target_family = "wasm")]

mod files;

use files::Files;
use fyrox::core::log::Log;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = surefootHost)]
extern "C" {
    fn fail(cause: &str);
}

/// Opens the title menu, or the level of that name.
#[wasm_bindgen]
pub fn play(level: Option<String>) {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    Log::set_log_info(false);
    surefoot_demo::play_in_browser(level.as_deref(), Arc::new(Files));
}
