//! Makes each piece one row of the World Viewer. Its mesh and its collider are seldom wanted.

use super::game_scene;
use crate::level::Piece;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::{
        tree::{TreeExpansionStrategy, TreeMessage},
        UiNode,
    },
};
use fyroxed_base::{world::item::SceneItem, Editor};

#[derive(Default)]
pub(super) struct Folding {
    /// The rows that have been looked at. One that the designer opens stays open.
    rows: FxHashSet<Handle<UiNode>>,
    is_outdated: bool,
}

impl Folding {
    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    pub fn update(&mut self, editor: &Editor) {
        let Some(edited) = game_scene(editor).filter(|_| std::mem::take(&mut self.is_outdated))
        else {
            return;
        };
        let (graph, ui) = (
            &editor.engine.scenes[edited.scene].graph,
            editor.engine.user_interfaces.first(),
        );
        let earlier = std::mem::take(&mut self.rows);
        for (row, widget) in ui.pair_iter() {
            let Some(item) = widget.cast::<SceneItem>() else {
                continue;
            };
            self.rows.insert(row);
            let node = graph.try_get_node(item.entity_handle.into());
            if !earlier.contains(&row) && node.is_ok_and(|node| node.has_script::<Piece>()) {
                let expansion_strategy = TreeExpansionStrategy::Direct;
                ui.send(
                    row,
                    TreeMessage::Expand {
                        expand: false,
                        expansion_strategy,
                    },
                );
            }
        }
    }
}
