//! The scripts of a level's logic. Each only describes its part; the core's step plays it.

mod gate;
mod passage;
mod pushable;
mod script;
mod switch;
mod unlocks;

pub use gate::{Crumbling, Gate};
pub use passage::{Exit, Teleporter};
pub use pushable::Pushable;
pub(super) use script::condition_fault;
pub use switch::{Switch, SwitchAction, WorkedBy};
pub use unlocks::{Unlock, Unlocks};
