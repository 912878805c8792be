//! Gives a character's state machine the state of each clip or move that is added in the editor.

use super::open_scene::game_scene;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{Editor, Message};
use surefoot::{internal::complete_machine, Character};

#[derive(Default)]
pub(super) struct MoveStates {
    /// A command has been done, whose outcome has not been looked at.
    is_due: bool,
}

impl MoveStates {
    /// Not after an undo, nor after an edit of the machine itself, which may be half made.
    pub fn on_message(&mut self, message: &Message) {
        self.is_due |= matches!(message, Message::DoCommand(_));
    }

    pub fn update(&mut self, editor: &mut Editor) -> Option<()> {
        std::mem::take(&mut self.is_due).then_some(())?;
        let selection = &editor.scenes.current_scene_entry_ref().selection;
        // While a clip is edited, its player is all that is selected.
        let selected = match selection.as_animation::<Node>() {
            Some(clips) => vec![clips.animation_player],
            None => selection.as_graph()?.nodes().to_vec(),
        };
        let scene = game_scene(editor)?.scene;
        let graph = &mut editor.engine.scenes[scene].graph;
        for node in selected {
            if complete_character_over(graph, node) {
                editor.message_sender.send(Message::ForceSync);
            }
        }
        Some(())
    }
}

/// An instance's machine is left to follow its prefab's, and gets its states as play starts.
fn complete_character_over(graph: &mut Graph, node: Handle<Node>) -> bool {
    let is_own = |node: &Node| Character::of(node).is_some() && node.resource().is_none();
    let character = graph.find_up(node, &mut |node| is_own(node));
    character
        .map(|(handle, _)| handle)
        .is_some_and(|character| complete_machine(graph, character))
}
