//! What a tick leaves for others to act on.

use super::MovementState;
use crate::{math::Vec3, world::NodeId};

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub events: Vec<Event>,
    /// Impulses for dynamic bodies.
    pub pushes: Vec<(NodeId, Vec3)>,
    pub load: Option<LoadOrder>,
    pub collisions: Collisions,
    pub touches: Vec<Touch>,
    /// The name of a move that has asked for the impossible, and what that was.
    pub fault: Option<(&'static str, &'static str)>,
    pub(super) sensors: Vec<NodeId>,
}

/// Where a move sends what it carries or throws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoadOrder {
    pub body: NodeId,
    pub velocity: Vec3,
    /// It is let go of, and falls from here.
    pub is_released: bool,
}

/// What can happen to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Jumped,
    Landed {
        /// How fast it was falling, in metres a second.
        speed: f32,
    },
    StateChanged {
        from: MovementState,
        to: MovementState,
    },
    HeadBumped,
    Crushed,
    Died,
    Bounced,
    MoveStarted {
        name: &'static str,
    },
    MoveEnded {
        name: &'static str,
    },
    Cue {
        name: &'static str,
    },
    TriggerEntered {
        collider: NodeId,
    },
    TriggerStayed {
        collider: NodeId,
    },
    TriggerLeft {
        collider: NodeId,
    },
}

/// A surface that a body has touched in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub collider: NodeId,
    pub point: Vec3,
    pub normal: Vec3,
}

/// The sides on which a character touches something, along its own axes: the world's, where up is +Y.
/// A slanting wall is on two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collisions {
    /// A ceiling.
    pub above: bool,
    /// Ground that it stands on.
    pub below: bool,
    /// A wall or a steep slope toward -X.
    pub left: bool,
    /// A wall or a steep slope toward +X.
    pub right: bool,
    /// In 3D, a wall or a steep slope toward -Z.
    pub front: bool,
    /// In 3D, a wall or a steep slope toward +Z.
    pub back: bool,
}
