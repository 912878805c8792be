//! Plays a character's rules ahead of time. Every planner does so through the one [`Simulator`].

mod course;
mod frame;
mod run;
mod scale;
mod spot;
mod steering;
mod tick;

pub use course::Course;
pub(super) use course::{fixed_box, Platform, MOMENT};
pub(super) use frame::LocalFrame;
pub use run::Run;
pub(super) use run::{intents_of, InputSpan};
pub use scale::Scale;
pub use spot::Spot;
pub(super) use steering::{Steer, Walk, WalkEnd, LONGEST_MOVE};
pub use tick::{Fate, Simulator, Stance};
