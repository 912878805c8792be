//! Trials: their format, their judge, and a way to play one with no engine.

mod bare_play;
mod bare_world;
mod entries;
mod format;
mod judge;
mod layout;
mod parts;
mod recording;
mod row;
mod validate;

pub use bare_play::BarePlay;
pub use entries::{SolidEntry, SwitchEntry, Who, Whole};
pub use format::{CharacterEntry, ExpectEntry, TrialFile, USUAL_TICK_RATE};
pub use judge::failures;
pub use layout::point;
pub use parts::{LevelPart, Role};
pub use row::{numbers_of, row_of, Row};
pub use validate::{validate, validate_names, TICK_RATES};
