//! What Make character and Make level share: a menu item, a list of guesses, and the selection.

use super::{guess_list::GuessList, open_scene::game_scene};
use fyrox::{
    asset::io::normalize_path,
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        menu::{MenuItem, MenuItemMessage},
        message::UiMessage,
    },
    scene::node::Node,
};
use fyroxed_base::{
    asset::item::{AssetItem, AssetItemMessage},
    menu::create_menu_item,
    scene::container::EditorSceneEntry,
    Editor, Message,
};
use std::path::{Path, PathBuf};
use surefoot::internal::line;

#[derive(Default)]
pub(super) struct ImportCommand {
    item: Handle<MenuItem>,
    pub list: GuessList,
    /// The last one selected in the asset browser, whose kind of selection the editor keeps private.
    pub asset: PathBuf,
}

impl ImportCommand {
    /// `window` is its list's name in the editor's stored layout.
    pub fn add_to(editor: &mut Editor, window: &str, title: &str) -> Self {
        let list = GuessList::add_to(editor, window, title);
        let ui = editor.engine.user_interfaces.first_mut();
        let item = create_menu_item(title, Uuid::new_v4(), Vec::new(), &mut ui.build_ctx());
        ui.send(
            editor.menu.create_entity_menu.menu,
            MenuItemMessage::AddItem(item),
        );
        let asset = PathBuf::new();
        Self { item, list, asset }
    }

    /// Follows the asset browser. Opens the list and returns true for a click on the menu item.
    pub fn is_chosen(&mut self, message: &UiMessage, editor: &mut Editor) -> bool {
        if let Some(AssetItemMessage::Select(true)) = message.data() {
            let ui = editor.engine.user_interfaces.first();
            if let Ok(item) = ui.try_get_of_type::<AssetItem>(message.destination()) {
                self.asset = normalize_path(&item.path).unwrap_or_default();
            }
        }
        let is_chosen = matches!(message.data_from(self.item), Some(MenuItemMessage::Click));
        if is_chosen {
            self.list.open(editor);
        }
        is_chosen
    }
}

/// Whether that is where the selection is.
pub(super) fn is_in_asset_browser(editor: &Editor) -> bool {
    let selection = &editor.scenes.current_scene_entry_ref().selection;
    selection.as_graph().is_none() && !selection.is_empty()
}

/// The instances that the selected node is a part of, the innermost first, each with its asset.
pub(super) fn selected_instances(editor: &Editor) -> Vec<(Handle<Node>, PathBuf)> {
    let instances = || {
        let graph = &editor.engine.scenes[game_scene(editor)?.scene].graph;
        let selection = editor
            .scenes
            .current_scene_entry_ref()
            .selection
            .as_graph()?;
        let node = graph.try_get_node(*selection.nodes().first()?).ok()?;
        let roots = line(graph, node).filter(|node| node.is_resource_instance_root());
        let path_of = |root: &Node| {
            editor
                .engine
                .resource_manager
                .resource_path(&root.resource()?)
        };
        Some(
            roots
                .filter_map(|root| Some((root.handle(), path_of(root)?)))
                .collect(),
        )
    };
    instances().unwrap_or_default()
}

fn entry_of<'a>(scene: &Path, editor: &'a Editor) -> Option<&'a EditorSceneEntry> {
    let scene = scene.canonicalize().ok()?;
    let is_it = |path: &Path| path.canonicalize().is_ok_and(|path| path == scene);
    (editor.scenes.iter()).find(|entry| entry.path.as_deref().is_some_and(is_it))
}

pub(super) fn require_saved(scene: &Path, editor: &Editor) -> Result<(), String> {
    match entry_of(scene, editor).filter(|entry| entry.need_save()) {
        Some(_) => Err(format!(
            "{} has changes that are not saved. Save it first",
            scene.display()
        )),
        None => Ok(()),
    }
}

/// The editor looks for changed files only when it gains the focus.
pub(super) fn reload(files: &[&Path], editor: &Editor) {
    let resources = &editor.engine.resource_manager;
    resources.update_or_load_registry();
    for file in files {
        resources.state().try_reload_resource_from_path(file);
    }
}

/// Returns whether it was open.
pub(super) fn reopen(scene: &Path, editor: &Editor) -> bool {
    let Some(entry) = entry_of(scene, editor) else {
        return false;
    };
    editor.message_sender.send(Message::CloseScene(entry.id));
    editor
        .message_sender
        .send(Message::LoadScene(scene.to_owned()));
    true
}
