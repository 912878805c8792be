use crate::scene::handle_of;
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};
use surefoot_core::rules::{Event, MovementState};

/// A script message that tells what happened to a character. Subscribe to it in `on_start` with
/// `ctx.message_dispatcher.subscribe_to::<CharacterEvent>(ctx.handle)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The node with the movement script.
    pub character: Handle<Node>,
    /// What happened.
    pub kind: EventKind,
}

impl ScriptMessagePayload for CharacterEvent {}

/// What can happen to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// It jumped: from the ground, a wall, a ladder or the air.
    Jumped,
    /// It came down on ground that it can stand on.
    #[non_exhaustive]
    Landed {
        /// How fast it was falling, in metres a second.
        speed: f32,
    },
    /// Its [`MovementState`] changed.
    StateChanged {
        /// The state that it left.
        from: MovementState,
        /// The state that it is in.
        to: MovementState,
    },
    /// A ceiling ended its rise.
    HeadBumped,
    /// A moving solid has left it no way out. Sent once for each squeeze.
    Crushed,
    /// It died.
    Died,
    /// A foot came down. Only a character with an animation state machine has feet.
    Footstep,
    /// It entered a sensor.
    TriggerEntered {
        /// The sensor.
        collider: Handle<Node>,
    },
    /// It is still in a sensor. Sent every tick after the first, except while it is dead.
    TriggerStayed {
        /// The sensor.
        collider: Handle<Node>,
    },
    /// It left a sensor, or the sensor was removed.
    TriggerLeft {
        /// The sensor.
        collider: Handle<Node>,
    },
}

impl EventKind {
    pub(super) fn of(event: &Event) -> Self {
        match *event {
            Event::Jumped => Self::Jumped,
            Event::Landed { speed } => Self::Landed { speed },
            Event::StateChanged { from, to } => Self::StateChanged { from, to },
            Event::HeadBumped => Self::HeadBumped,
            Event::Crushed => Self::Crushed,
            Event::Died => Self::Died,
            Event::TriggerEntered { collider } => Self::TriggerEntered {
                collider: handle_of(collider),
            },
            Event::TriggerStayed { collider } => Self::TriggerStayed {
                collider: handle_of(collider),
            },
            Event::TriggerLeft { collider } => Self::TriggerLeft {
                collider: handle_of(collider),
            },
        }
    }
}
