//! Pilots among others: a bare world for them, crowds to play in it, and their judges.

pub mod crossing;
pub mod layouts;
mod party;
pub mod soak;
#[cfg(test)]
mod tests;

pub use party::{Body, Party};
