//! The one driver of every movement script, and the public [`Character`].
//!
//! It only fetches what the core's tick needs from the scene, and writes the result back.

mod api;
mod binding;
mod body;
mod collider_fit;
mod contact;
mod drawn_turn;
mod driver;
mod events;
mod level_events;
mod move_scripts;
mod ragdoll;
mod replay;
mod requests;
mod saving;
mod setup;
mod shape;
mod step;
mod view;

pub use api::{Character, SavedState};
pub use binding::find_model;
pub(crate) use body::{two_movers_fault, CharacterBody};
pub use contact::Contact;
pub use events::{CharacterEvent, EventKind, OwnEvent};
pub use level_events::LevelEvent;
pub(crate) use level_events::{OwnLevelEvent, ShowsProgress};
pub(crate) use ragdoll::{BonePose, GettingUp};
pub(crate) use replay::Moment;
pub use setup::ControlledBy;
pub use setup::Setup;
pub(crate) use view::{find_camera, intent_through, PlacesItself, ViewYaw};
