//! A game's side of Surefoot's web page, whose own side is in `executor/web`. All but [`FromPage`]
//! is there only in WebAssembly, where `run` does everything for a game that has no menus.

#![warn(missing_docs)]

#[cfg(target_family = "wasm")]
mod files;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(target_family = "wasm")]
mod plugin;

#[cfg(target_family = "wasm")]
pub use {
    files::{request_assets, Files},
    page::{show_panics, take_from_page, tell_page},
    plugin::run,
};

/// Something from the page round the game.
#[derive(Debug)]
pub enum FromPage {
    /// A button on the screen, by the name of what it does, and whether it is down.
    Button(String, bool),
    /// The sticks on the screen.
    Sticks(surefoot::Signal),
    /// The browser has taken the cursor back, or has put the page aside.
    Interrupt,
}
