//! Surefoot's movement, with no engine, no files and no clock.
//!
//! Games use it through the `surefoot` crate. Only what that crate re-exports is a stable API.
//!
//! Each module uses only those before it: `prefetch`, `batches`, `tolerance`, `portable`, `math`, `tilt`,
//! `geometry`, `world`, `motor`, `rules`, `level`, `save`, `avoidance`, `animation`, `limbs`, `humanoid`,
//! `plan`, `crowd`, `trial`.

// It changes only what is shown.
#[allow(clippy::disallowed_methods)]
pub mod animation;
pub mod avoidance;
mod batches;
pub mod crowd;
pub mod geometry;
// It changes only what is drawn.
#[allow(clippy::disallowed_methods)]
pub mod humanoid;
pub mod level;
// It changes only what is drawn.
#[allow(clippy::disallowed_methods)]
pub mod limbs;
pub mod math;
pub mod motor;
pub mod plan;
pub mod portable;
pub mod prefetch;
pub mod rules;
pub mod save;
#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod testing;
pub mod tilt;
pub mod tolerance;
pub mod trial;
pub mod world;
