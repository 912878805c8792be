//! What a character collides with and rides on.

mod changes;
mod large;
mod platforms;
mod polyhedra;
mod shapes;
