//! What a level does to the bodies in it: triggers, death and respawning.
//!
//! [`Level::step`] plays a body's tick. Play, rollback and trials all call it.

mod body;
mod death;
mod requests;
mod respawn;
mod safe_place;
mod state;
mod step;
mod triggers;

pub use body::{Body, Workspace};
pub use death::is_deadly;
pub use requests::{Fate, Requests};
pub use respawn::{Respawn, RespawnMemory, RespawnSettings, ShiftsSeen};
pub use safe_place::safe_place;
pub use state::{LevelEvent, LevelState};
pub use step::Level;
pub use triggers::{Effect, Trigger, Triggers};
