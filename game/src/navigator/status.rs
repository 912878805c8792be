//! What a navigator tells of its trip.

use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};
use surefoot_core::plan::Status;

/// How a [`Navigator`](crate::Navigator) is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NavigationStatus {
    /// It has nowhere to go.
    #[default]
    Idle,
    /// It waits for the map to reach its target.
    Planning,
    /// It is on its way, or waits for a platform or for its turn.
    Moving,
    /// It is there. It sets out again if it or its target is moved.
    Arrived,
    /// It has found no way. It goes as near as is safe, and on if a way opens.
    NoWay,
}

impl NavigationStatus {
    pub(crate) fn of(status: Status) -> Self {
        match status {
            Status::Planning => Self::Planning,
            Status::Moving => Self::Moving,
            Status::Arrived => Self::Arrived,
            Status::NoWay => Self::NoWay,
        }
    }
}

/// A script message that tells that a [`Navigator`](crate::Navigator) has arrived, or has no way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavigationEvent {
    /// The node with the navigator.
    pub character: Handle<Node>,
    /// [`NavigationStatus::Arrived`] or [`NavigationStatus::NoWay`].
    pub status: NavigationStatus,
}

impl ScriptMessagePayload for NavigationEvent {}
