//! What a navigator tells of its trip.

use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};

/// How a [`Navigator`](crate::Navigator) is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NavigationStatus {
    /// It has nowhere to go.
    #[default]
    Idle,
    /// It waits for the map to reach its target.
    Planning,
    /// It is on its way, or waits for a platform.
    Moving,
    /// It is there. It sets out again if it or its target is moved.
    Arrived,
    /// It has found no way. It goes as near as is safe, and on if a way opens.
    NoWay,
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
