//! What a level does to the bodies in it: triggers, flags, gates, death and respawning.
//!
//! [`Level::step`] plays a body's tick, once [`Level::begin_tick`] has moved the level on. Play,
//! rollback and trials all call these two.

mod blocks;
mod body;
mod death;
mod drives;
mod flags;
mod mechanisms;
mod presence;
mod requests;
mod respawn;
mod safe_place;
mod solo;
mod state;
mod step;
mod sweep;
mod switch;
mod triggers;

pub use body::{Body, Workspace};
pub use death::is_deadly;
pub use flags::{checked_flag_name, flag_name, Clause, Condition, Flags};
pub use mechanisms::{Mechanism, Mechanisms};
pub(crate) use presence::overlaps;
pub use requests::{Fate, Requests};
pub use respawn::{Respawn, RespawnMemory, RespawnSettings, ShiftsSeen};
pub use safe_place::safe_place;
pub use solo::Solo;
pub use state::{BlockState, LevelEvent, LevelState, Timer};
pub use step::Level;
pub use switch::{Action, Switch, AS_DECLARED};
pub use triggers::{Effect, Trigger, Triggers};
