//! The scripts of a level's logic. Each only describes its part; the core's step plays it.

#[allow(missing_docs)]
pub(crate) mod device;
mod gate;
#[allow(missing_docs)]
pub(crate) mod link;
mod moving_part;
mod passage;
mod pushable;
mod script;
mod switch;
mod unlocks;

pub use gate::{Crumbling, Gate};
pub use link::{link, LinkError};
pub use moving_part::MovingPart;
pub use passage::{Exit, Teleporter};
pub use pushable::Pushable;
pub(super) use script::condition_fault;
pub use switch::{Switch, SwitchAction, WorkedBy};
pub use unlocks::{Unlock, Unlocks};
