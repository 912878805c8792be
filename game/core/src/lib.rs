//! Surefoot's movement, with no engine, no files and no clock.
//!
//! Games use it through the `surefoot` crate. Only what that crate re-exports is a stable API.
//!
//! Each module uses only those before it: `tolerance`, `portable`, `math`, `tilt`, `geometry`,
//! `world`, `motor`, `rules`, `level`, `save`, `crowd`, `limbs`, `search`, `map`, `navigation`, `trial`.

pub mod crowd;
pub mod geometry;
// It changes only what is drawn.
pub mod level;
#[allow(clippy::disallowed_methods)]
pub mod limbs;
pub mod map;
pub mod math;
pub mod motor;
pub mod navigation;
pub mod portable;
pub mod rules;
pub mod save;
pub mod search;
#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod testing;
pub mod tilt;
pub mod tolerance;
pub mod trial;
pub mod world;
