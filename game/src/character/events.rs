use crate::scene::handle_of;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::{ScriptMessagePayload, ScriptMessageSender},
};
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

/// A [`CharacterEvent`] for the nodes that it is about, and no others: the character's, and for a
/// sensor's events the sensor's collider and its body. So a thousand coins cost nothing until one
/// is touched. Subscribe to it with `ctx.message_dispatcher.subscribe_to::<OwnEvent>(ctx.handle)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OwnEvent {
    /// The node with the movement script.
    pub character: Handle<Node>,
    /// What happened.
    pub kind: EventKind,
}

impl ScriptMessagePayload for OwnEvent {}

/// Sends one character's events.
#[derive(Clone, Copy)]
pub(super) struct EventSender<'a> {
    pub character: Handle<Node>,
    pub messages: &'a ScriptMessageSender,
}

impl EventSender<'_> {
    pub fn send(self, graph: &Graph, kind: EventKind) {
        let Self {
            character,
            messages: sender,
        } = self;
        sender.send_global(CharacterEvent { character, kind });
        // The engine boxes each message, so none goes where there is no script to hear it.
        let tell = |handle, own_scripts| {
            let node = graph.try_get_node(handle).ok()?;
            if node.script_count() > own_scripts {
                sender.send_to_target(handle, OwnEvent { character, kind });
            }
            Some(node.parent())
        };
        tell(character, 1);
        if let EventKind::TriggerEntered { collider }
        | EventKind::TriggerStayed { collider }
        | EventKind::TriggerLeft { collider } = kind
        {
            tell(collider, 0).and_then(|body| tell(body, 0));
        }
    }
}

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
    /// A moving solid has left it no way out. Sent once for each squeeze. Only a
    /// [`Respawner`](crate::Respawner) makes that deadly.
    Crushed,
    /// It died.
    Died,
    /// A [`Surface`](crate::Surface) threw it up.
    Bounced,
    /// A move has started, such as `"dashing"` or `"climbing"`.
    MoveStarted {
        /// The move's.
        name: &'static str,
    },
    /// That move has ended.
    MoveEnded {
        /// The move's.
        name: &'static str,
    },
    /// A move has called for a sound or an effect. A swimmer's is `"splash"`, as it enters water.
    Cue {
        /// What the move calls it.
        name: &'static str,
    },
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
    pub(crate) fn of(event: &Event) -> Self {
        match *event {
            Event::Jumped => Self::Jumped,
            Event::Landed { speed } => Self::Landed { speed },
            Event::StateChanged { from, to } => Self::StateChanged { from, to },
            Event::HeadBumped => Self::HeadBumped,
            Event::Crushed => Self::Crushed,
            Event::Died => Self::Died,
            Event::Bounced => Self::Bounced,
            Event::MoveStarted { name } => Self::MoveStarted { name },
            Event::MoveEnded { name } => Self::MoveEnded { name },
            Event::Cue { name } => Self::Cue { name },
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
