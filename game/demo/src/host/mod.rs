//! What the game runs on: a desktop or a web page.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;

pub(crate) use platform::*;

use surefoot::Signal;

pub(crate) const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Something from the page round the game.
#[derive(Debug)]
#[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
pub(crate) enum FromPage {
    /// A button on the screen, by the name of what it does, and whether it is down.
    Button(String, bool),
    Sticks(Signal),
    /// The browser has taken the cursor back, or has put the page aside.
    Interrupt,
}
