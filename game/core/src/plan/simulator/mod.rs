//! Plays a character's rules ahead of time. Every planner does so through the one [`Simulator`].

mod aiming;
mod course;
mod frame;
mod in_air;
mod on_foot;
mod run;
mod scale;
mod spot;
mod tick;

pub(super) use aiming::LONGEST_MOVE;
pub use course::Course;
pub(super) use course::{fixed_box, Platform, MOMENT};
pub(super) use frame::LocalFrame;
pub(super) use in_air::Steer;
pub(super) use on_foot::{Walk, WalkEnd};
pub use run::Run;
pub(super) use run::{intents_of, InputSpan};
pub use scale::Scale;
pub use spot::Spot;
pub use tick::{Fate, Simulator, Stance};
