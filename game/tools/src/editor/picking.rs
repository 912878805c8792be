//! Makes a click on a piece select its body. The editor would select the mesh, and a gizmo would
//! then move what is drawn away from what collides.

use super::open_scene::game_scene;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{message::UiMessage, widget::WidgetMessage},
    scene::{camera::Camera, graph::Graph, node::Node},
};
use fyroxed_base::{scene::Selection, world::selection::GraphSelection, Editor, Message};
use surefoot::{Character, Piece};

#[derive(Default)]
pub(super) struct Picking {
    /// What was selected when the scene view was clicked in this frame.
    before_click: Option<Selection>,
    has_just_changed: bool,
}

impl Picking {
    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &Editor) {
        if let Some(WidgetMessage::MouseUp { .. }) = message.data() {
            if message.destination() == editor.scene_viewer.frame() {
                self.before_click = Some(editor.scenes.current_scene_entry_ref().selection.clone());
            }
        }
    }

    /// Whether the editor needs another frame to show the selection.
    pub fn is_changing(&self) -> bool {
        self.has_just_changed
    }

    pub fn update(&mut self, editor: &mut Editor) {
        self.has_just_changed = false;
        let (Some(before), Some(edited)) = (self.before_click.take(), game_scene(editor)) else {
            return;
        };
        let graph = &editor.engine.scenes[edited.scene].graph;
        let selection = &mut editor.scenes.current_scene_entry_mut().selection;
        let Some(picked) = selection.as_graph().filter(|_| *selection != before) else {
            return;
        };
        let mut nodes = Vec::new();
        for owner in picked.nodes().iter().map(|node| owner_of(graph, *node)) {
            if !nodes.contains(&owner) {
                nodes.push(owner);
            }
        }
        if nodes != picked.nodes() {
            // The click's own command undoes this too; a second would cost an extra undo.
            let owners = Selection::new(GraphSelection::from_list(nodes));
            let old_selection = std::mem::replace(selection, owners);
            let sender = &editor.message_sender;
            sender.send(Message::SelectionChanged { old_selection });
            sender.send(Message::ForceSync);
            self.has_just_changed = true;
        }
    }
}

/// The piece or character that a node is a part of, or else the node. A camera is no such part.
pub(super) fn owner_of(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    let first = graph.try_get_node(node).ok();
    let first = first.filter(|node| node.cast::<Camera>().is_none());
    std::iter::successors(first, |node| graph.try_get_node(node.parent()).ok())
        .find(|node| node.has_script::<Piece>() || Character::of(node).is_some())
        .map_or(node, |owner| owner.handle())
}
