//! Surefoot's movement, with no engine, no files and no clock.
//!
//! Games use it through the `surefoot` crate. Only what that crate re-exports is a stable API.
//!
//! Each module uses only those before it: `tolerance`, `math`, `geometry`, `world`, `motor`,
//! `rules`, `limbs`, `search`, `map`, `navigation`, `trial`.

pub mod geometry;
pub mod limbs;
pub mod map;
pub mod math;
pub mod motor;
pub mod navigation;
pub mod rules;
pub mod search;
#[cfg(test)]
mod testing;
pub mod tolerance;
pub mod trial;
pub mod world;
