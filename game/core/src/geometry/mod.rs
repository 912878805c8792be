//! Shapes and the distances between them. Knows nothing of movement.
//!
//! 2D shapes are the same types, lying in the plane `z = 0`.

mod bounds;
mod capsule;
mod convex;
mod hull;
mod mesh_tree;
mod polygon;
mod shape;
#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod tests;

pub use bounds::Bounds;
pub use convex::Convex;
pub use hull::{Hull, Separation};
pub use mesh_tree::Patch;
pub use polygon::Polygon;
pub use shape::Shape;
