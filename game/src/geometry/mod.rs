//! Shapes and the distances between them. Knows nothing of the engine or of movement.
//!
//! 2D shapes are the same types, lying in the plane `z = 0`.

mod bounds;
mod capsule;
mod convex;
mod hull;
mod polygon;
mod shape;

pub(crate) use bounds::Bounds;
pub(crate) use convex::Convex;
pub(crate) use hull::{Hull, Separation};
pub(crate) use polygon::Polygon;
pub(crate) use shape::Shape;
