//! What a look from some places has found.

use super::{
    graph::{Entry, PlaceId, Traversal},
    place::Key,
    tiles::Tile,
};
use crate::{
    geometry::Bounds,
    plan::simulator::{Spot, Stance},
    rules::Motion,
};
use std::sync::Arc;

/// The kinds of look that a place gets, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    /// A walk or a climb each way.
    Walk,
    /// Falls, and plain jumps to what is near and not yet linked.
    Leap,
    /// Harder ways to what the map still has no way to.
    Feat,
    /// Every kind of jump, every way, with no aim. It is dear, so it is made only when asked for.
    Close,
}

/// A place that a try has ended at.
pub(crate) struct Arrival {
    pub(super) from: PlaceId,
    pub(super) key: Key,
    pub spot: Spot,
    pub stance: Stance,
    pub(super) tile: Option<Arc<Tile>>,
    pub(super) motion: Motion,
    pub way: Traversal,
    pub cost: f32,
    pub(super) period: f32,
}

/// The ways in which walks from a place were stopped, with a bit for each heading.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stops {
    pub brinks: u8,
    pub walls: u8,
    /// A jump from it, or from a place near it, has been aimed at something.
    pub has_aimed: bool,
    /// Round the walls by it that were kicked up as far as they go. Only a change in there could lead further.
    pub climbed: Option<Bounds>,
}

#[derive(Default)]
pub(crate) struct Findings {
    /// The easiest way to each.
    pub arrivals: Vec<Arrival>,
    pub entries: Vec<Entry>,
    /// The places from which a death was played.
    pub(super) deaths: Vec<PlaceId>,
    pub(super) stops: Stops,
    /// A feat may find more, and so may a close look.
    pub(super) wants_feats: bool,
    pub(super) wants_close_look: bool,
    /// Round the ways to what is within the arc and was not reached.
    pub(super) missed: Option<Bounds>,
    /// Round the feet of all that was played.
    pub(super) played: Option<Bounds>,
    /// Round all the geometry that was consulted, and round the links that were followed.
    pub(super) consulted: Option<Bounds>,
    pub(super) followed: Option<Bounds>,
    pub(super) work: u64,
}
