//! The keys that copy nodes and drop them to the floor.

use super::{
    aim::Aim,
    arranging::{copies_of, drop_to_floor, set_apart},
    changes,
};
use fyrox::{
    graph::SceneGraph,
    gui::{
        key::HotKey,
        message::{KeyCode, UiMessage},
        widget::WidgetMessage,
    },
};
use fyroxed_base::{scene::GameScene, Editor};

/// The key that a message tells of, unless a text box has used it or the scene is not being edited.
pub(super) fn key_of(message: &UiMessage, editor: &Editor) -> Option<HotKey> {
    let WidgetMessage::KeyDown(code) = *message.data()? else {
        return None;
    };
    let modifiers = editor.engine.user_interfaces.first().keyboard_modifiers();
    let is_flying = editor
        .scenes
        .current_scene_controller_ref()
        .is_interacting();
    (!message.handled() && !matches!(editor.mode, fyroxed_base::Mode::Build { .. }) && !is_flying)
        .then_some(HotKey::Some { code, modifiers })
}

/// The error is for the designer.
pub(super) fn on_ui_message(message: &mut UiMessage, editor: &mut Editor) -> Result<(), String> {
    let Some(key) = key_of(message, editor) else {
        return Ok(());
    };
    let entry = editor.scenes.current_scene_entry_mut();
    let Some(edited) = entry.controller.downcast_mut::<GameScene>() else {
        return Ok(());
    };
    let graph = &mut editor.engine.scenes[edited.scene].graph;
    let selection = entry.selection.as_graph();
    let mut selected = selection.map_or_else(Vec::new, |selection| selection.root_nodes(graph));
    selected.retain(|node| *node != edited.scene_content_root);

    if key == editor.settings.key_bindings.paste && !edited.clipboard.is_empty() {
        let aim = Aim::of(edited, graph);
        let copies = edited.clipboard.paste(graph).root_nodes;
        for copy in &copies {
            graph.link_nodes(*copy, edited.scene_content_root);
        }
        set_apart(graph, &copies, &aim);
        changes::add(editor, "Paste", copies);
    } else if key == HotKey::ctrl_key(KeyCode::KeyD) && !selected.is_empty() {
        let aim = Aim::of(edited, graph);
        let copies = copies_of(graph, &selected);
        set_apart(graph, &copies, &aim);
        changes::add(editor, "Duplicate", copies);
    } else if key == HotKey::from_key_code(KeyCode::End) && !selected.is_empty() {
        let aim = Aim::of(edited, graph).seeing(graph, edited.scene_content_root);
        let originals = drop_to_floor(graph, &selected, aim);
        if originals.is_empty() {
            return Err("Nothing was dropped: it is on the floor, or has none under it.".into());
        }
        changes::place(editor, "Drop to Floor", originals);
    } else {
        return Ok(());
    }
    changes::take(message);
    Ok(())
}
