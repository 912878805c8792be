//! Makes each piece one row of the World Viewer. Its mesh and its collider are seldom wanted.

use super::open_scene::game_scene;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::{
        tree::{TreeExpansionStrategy, TreeMessage},
        UiNode,
    },
    scene::node::Node,
};
use fyroxed_base::{world::item::SceneItem, Editor};
use surefoot::Piece;

/// Rows are folded only after this many frames with no change. The World Viewer opens a row that has
/// just been selected, and a row that is opened and folded in one frame hangs the editor: it and
/// its arrow answer each other for ever.
const QUIET_FRAMES: u8 = 3;

#[derive(Default)]
pub(super) struct Folding {
    /// The rows that have been looked at. One that the designer opens stays so until it is selected.
    rows: FxHashSet<Handle<UiNode>>,
    selected: Vec<Handle<Node>>,
    newly_selected: Vec<Handle<Node>>,
    frames_left: u8,
}

impl Folding {
    pub fn outdate(&mut self) {
        self.frames_left = QUIET_FRAMES;
    }

    pub fn is_changing(&self) -> bool {
        self.frames_left > 0
    }

    pub fn update(&mut self, editor: &Editor) {
        let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
        let selected = selection.map_or(&[][..], |selection| selection.nodes());
        if self.selected != selected {
            self.selected = selected.to_vec();
            self.newly_selected.extend(selected);
            self.outdate();
        } else if self.is_changing() {
            self.frames_left -= 1;
            if !self.is_changing() {
                self.fold(editor);
            }
        }
    }

    fn fold(&mut self, editor: &Editor) {
        let (earlier, due) = (
            std::mem::take(&mut self.rows),
            std::mem::take(&mut self.newly_selected),
        );
        let Some(edited) = game_scene(editor) else {
            return;
        };
        let graph = &editor.engine.scenes[edited.scene].graph;
        let ui = editor.engine.user_interfaces.first();
        for (row, widget) in ui.pair_iter() {
            let Some(item) = widget.cast::<SceneItem>() else {
                continue;
            };
            self.rows.insert(row);
            let handle = item.entity_handle.into();
            let piece = graph
                .try_get_node(handle)
                .ok()
                .filter(|node| node.has_script::<Piece>());
            let has_selected_part = |piece: &Node| {
                piece
                    .children()
                    .iter()
                    .any(|part| self.selected.contains(part))
            };
            let is_due = !earlier.contains(&row) || due.contains(&handle);
            if is_due && piece.is_some_and(|piece| !has_selected_part(piece)) {
                let (expand, expansion_strategy) = (false, TreeExpansionStrategy::Direct);
                ui.send(
                    row,
                    TreeMessage::Expand {
                        expand,
                        expansion_strategy,
                    },
                );
            }
        }
    }
}
