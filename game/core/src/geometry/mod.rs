//! Shapes and the distances between them. Knows nothing of movement.
//!
//! 2D shapes are the same types, lying in the plane `z = 0`.

mod bounds;
mod boxes;
mod capsule;
mod clump;
mod convex;
mod face;
mod hull;
mod merge;
mod mesh;
#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod mesh_tests;
mod mesh_tree;
mod nearest;
mod overlap;
mod polygon;
mod shape;
mod split;
#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod tests;

pub use bounds::Bounds;
pub use clump::{Clump, Nearness, Screen};
pub use convex::Convex;
pub use face::Face;
pub use hull::Hull;
pub use mesh::{Mesh, Piece};
pub use mesh_tree::Patch;
pub use nearest::Separation;
pub use polygon::Polygon;
pub use shape::Shape;
