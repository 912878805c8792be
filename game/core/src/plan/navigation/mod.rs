//! Getting somewhere by a map, with nothing but input.
//!
//! A [`Pilot`] finds a path, and plays each leg of it ahead of time from where the body really is.
//! It gives only input that it has seen to work, so it never leaps at what it cannot reach.

mod budget;
mod choosing;
mod dispatcher;
mod explorer;
mod footing;
mod forgiveness;
mod itinerary;
mod job;
mod manoeuvres;
mod obstacles;
mod path;
mod pilot;
mod preferences;
mod questions;
mod safety;
mod shared_map;
mod trip;
mod walking;

pub(crate) use budget::{Budget, Budgets};
pub use dispatcher::{Dispatcher, Helm};
pub use explorer::{Checkpoint, Explorer, Poll};
pub use forgiveness::{hardest_jump, HardestJump};
pub(super) use job::Job;
pub use path::Destination;
pub use pilot::{Company, Pilot, Request, Status};
pub use preferences::{Pace, Preferences, Zone};
pub use shared_map::SharedMap;
pub(super) use trip::Traveller;
