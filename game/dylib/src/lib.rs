//! With `use surefoot_dylib as _;` in a program and in the plugin that it loads, both share one
//! Surefoot, and so one list of moves.

#[cfg(feature = "link")]
use {fyroxed_base as _, surefoot as _};
