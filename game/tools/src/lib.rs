//! The tools for making a game with Surefoot: the level [`check`], the [`import`] of models and,
//! with the `editor` feature, the plugin for the Fyrox editor. A shipped game needs none of them.

#![warn(missing_docs)]

pub mod check;
#[cfg(feature = "editor")]
mod editor;
pub mod import;
#[doc(hidden)]
pub mod internal;
mod overlay;

#[cfg(feature = "editor")]
pub use editor::EditorPlugin;
