//! The tools for making a game with Surefoot: the level [`check`], the [`import`] of models, the
//! [`CommandLine`] that runs them and, with the `editor` feature, the plugin for the Fyrox editor.
//! A shipped game needs none of them.

#![warn(missing_docs)]

pub mod check;
pub mod cli;
#[cfg(feature = "editor")]
mod editor;
pub mod import;
#[doc(hidden)]
pub mod internal;
mod overlay;
mod xml;

pub use cli::CommandLine;
#[cfg(feature = "editor")]
pub use editor::EditorPlugin;
