//! A level as a graph of places, joined by moves that a character can make.
//!
//! Ground is sampled on a lattice, and open ground in whole tiles. Geometry answers for plain walks,
//! and says where else a body could stand. A [`Scout`] plays the rules for all the rest, and a
//! [`Mapper`] sends scouts from each place that is found.

mod boarding;
mod climb;
mod coverage;
mod fans;
mod findings;
mod flights;
mod footholds;
mod graph;
mod holds;
mod jumps;
mod lattice;
mod leaps;
mod looks;
mod mapper;
mod outlook;
mod place;
mod queue;
mod repertoire;
mod scout;
mod strides;
mod targets;
mod terrain;
mod tiles;
mod traps;
mod tries;
mod walks;

pub(super) use graph::{Link, LinkId, Manoeuvre, Traversal};
pub use graph::{Map, PlaceId};
pub(super) use looks::look_round;
pub use mapper::Mapper;
pub use place::Place;
pub use queue::Focus;
pub use traps::{Respawn, Trap};
