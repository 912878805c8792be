//! What the game runs on: a desktop or a web page.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;

pub(crate) use platform::*;
pub(crate) use surefoot_web::FromPage;

pub(crate) const IN_BROWSER: bool = cfg!(target_family = "wasm");
