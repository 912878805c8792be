//! What a character does to a level, as messages and as its nodes show it.

use crate::scene::{handle_of, Mirror};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::{ScriptMessagePayload, ScriptMessageSender},
};
use smallvec::SmallVec;
use surefoot_core::level;

/// A script message that tells of progress through a level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LevelEvent {
    /// A character will now respawn at this checkpoint.
    #[non_exhaustive]
    CheckpointReached {
        /// The character's node.
        character: Handle<Node>,
        /// The node with the [`Checkpoint`](crate::Checkpoint) script.
        checkpoint: Handle<Node>,
    },
    /// The player has reached a goal for the first time.
    #[non_exhaustive]
    GoalReached {
        /// The character's node.
        character: Handle<Node>,
        /// The node with the [`Goal`](crate::Goal) script.
        goal: Handle<Node>,
    },
    /// The player has picked something up.
    #[non_exhaustive]
    Collected {
        /// The character's node.
        character: Handle<Node>,
        /// The node with the [`Collectible`](crate::Collectible) script, which is now disabled.
        collectible: Handle<Node>,
    },
    /// A character has worked a switch, and changed its flag.
    #[non_exhaustive]
    Switched {
        /// The character's node.
        character: Handle<Node>,
        /// The node with the [`Switch`](crate::Switch) script.
        switch: Handle<Node>,
    },
    /// A character has entered a teleporter. It is at the other end in its next tick.
    #[non_exhaustive]
    Teleported {
        /// The character's node.
        character: Handle<Node>,
        /// The node with the [`Teleporter`](crate::Teleporter) script.
        teleporter: Handle<Node>,
    },
    /// The player has entered an exit.
    #[non_exhaustive]
    ExitReached {
        /// The character's node.
        character: Handle<Node>,
        /// The node with the [`Exit`](crate::Exit) script.
        exit: Handle<Node>,
    },
}

impl ScriptMessagePayload for LevelEvent {}

/// A [`LevelEvent`], for its character's node alone.
#[derive(Debug)]
pub(crate) struct OwnLevelEvent(pub LevelEvent);

impl ScriptMessagePayload for OwnLevelEvent {}

impl LevelEvent {
    pub(super) fn send(
        event: &level::LevelEvent,
        character: Handle<Node>,
        sender: &ScriptMessageSender,
    ) {
        let event = match *event {
            level::LevelEvent::CheckpointReached(owner) => Self::CheckpointReached {
                character,
                checkpoint: handle_of(owner),
            },
            level::LevelEvent::GoalReached(owner) => Self::GoalReached {
                character,
                goal: handle_of(owner),
            },
            level::LevelEvent::Collected(owner) => Self::Collected {
                character,
                collectible: handle_of(owner),
            },
            level::LevelEvent::Switched(owner) => Self::Switched {
                character,
                switch: handle_of(owner),
            },
            level::LevelEvent::Teleported(owner) => Self::Teleported {
                character,
                teleporter: handle_of(owner),
            },
            level::LevelEvent::ExitReached(owner) => Self::ExitReached {
                character,
                exit: handle_of(owner),
            },
        };
        sender.send_global(event);
        sender.send_to_target(character, OwnLevelEvent(event));
    }
}

/// The component of a script that shows that its node has been reached or taken by a character, or by none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShowsProgress(pub fn(&mut Graph, Handle<Node>, Option<Handle<Node>>));

impl ShowsProgress {
    pub fn on(graph: &mut Graph, owner: Handle<Node>, by: Option<Handle<Node>>) -> Option<()> {
        let scripts = graph.try_get_node(owner).ok()?.scripts();
        let own = scripts.filter_map(|script| script.query_component_ref());
        for Self(show) in own.copied().collect::<SmallVec<[_; 2]>>() {
            show(graph, owner, by);
        }
        graph.update_hierarchical_data_for_descendants(owner);
        Some(())
    }

    /// The same in play. A replay has no step of the engine in which a collectible's sensor would go.
    pub fn in_play(
        graph: &mut Graph,
        mirror: &mut Mirror,
        owner: Handle<Node>,
        by: Option<Handle<Node>>,
    ) {
        if Self::on(graph, owner, by).is_some() {
            mirror.reread(graph, owner);
        }
    }
}
