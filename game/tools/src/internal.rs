//! Not API: what this repository's tests need from the crate. Any of it may change or go in any
//! version.

pub use crate::check::{autopilot::play_track, draft::DraftMap, subject::course_of};
pub use crate::overlay::{
    Flight, FlightFault, Jump, JumpKind, LadderGuide, Marking, Outline, Overlay, Slope, SurfaceLine,
};
