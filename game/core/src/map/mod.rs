//! A level as a graph of places, joined by moves that were really played.
//!
//! Ground is sampled on a lattice, and open ground in whole tiles. A [`Scout`] plays all that is worth
//! trying from one place, and a [`Mapper`] has scouts go from each place that is found.

mod aims;
mod course;
mod edges;
mod flights;
mod graph;
mod ground;
mod holds;
mod jumps;
mod mapper;
mod open_ground;
mod place;
mod run;
mod scout;
mod spot;
mod steering;
mod traps;

pub use course::{Course, Scale};
pub use graph::{Entry, Link, LinkId, Manoeuvre, Map, PlaceId, Way};
pub use mapper::{Focus, Mapper};
pub use place::{Place, Stance};
pub(crate) use run::intents_of;
pub use run::{Fate, Player, Run, Step};
pub(crate) use scout::Scout;
pub use spot::Spot;
pub(crate) use steering::{Steer, Walk, WalkEnd};
pub use traps::Trap;
