use super::MovementState;
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};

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
