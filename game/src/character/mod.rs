//! The one driver of every movement script, and the public [`Character`].
//!
//! It only fetches what the core's tick needs from the scene, and writes the result back.

mod api;
mod binding;
mod body;
mod bones;
mod collider_fit;
mod contact;
mod drawn_turn;
mod driver;
mod events;
mod level_events;
mod move_scripts;
mod ragdoll;
mod reading;
mod replay;
mod requests;
mod saved;
mod saving;
mod setup;
mod shape;
mod showing;
mod step;
mod view;
mod write_back;

pub use api::Character;
pub use binding::find_model;
pub(crate) use body::{two_movers_fault, CharacterBody};
pub(crate) use bones::{BonePose, GettingUp};
pub use contact::Contact;
pub use events::{CharacterEvent, EventKind, OwnEvent};
pub use level_events::LevelEvent;
pub(crate) use level_events::{OwnLevelEvent, ShowsProgress};
pub(crate) use replay::Moment;
pub use saved::SavedState;
pub use setup::ControlledBy;
pub use setup::Setup;
pub(crate) use view::{find_camera, intent_through, PlacesItself, ViewYaw};
