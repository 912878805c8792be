//! The pieces in the editor's Create menu, and the key that makes another under the pointer.

use super::{
    aim::Aim,
    arranging::sole_of,
    changes,
    handles::{snap_of, PieceBox},
    open_scene::game_scene,
    placing::Placer,
    shortcuts::key_of,
    view::Viewport,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        key::HotKey,
        menu::{MenuItem, MenuItemMessage},
        message::{KeyCode, UiMessage},
        widget::WidgetMessage,
    },
};
use fyroxed_base::{menu::create_menu_item, Editor};
use surefoot::{
    internal::{mirror_at_start, world_transform},
    Piece, PieceKind,
};
use surefoot_core::math::to_engine;

#[derive(Default)]
pub(super) struct CreateMenu {
    items: Vec<(Handle<MenuItem>, PieceKind)>,
    placer: Placer,
    last: Option<PieceKind>,
}

impl CreateMenu {
    pub fn add_to(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let mut item =
            |name, items| create_menu_item(name, Uuid::new_v4(), items, &mut ui.build_ctx());
        let items: Vec<_> = PieceKind::ALL
            .iter()
            .map(|&kind| (item(kind.name(), Vec::new()), kind))
            .collect();
        let submenus = [
            ("Surefoot", (false, false)),
            ("Surefoot Logic", (false, true)),
            ("Surefoot 2D", (true, false)),
            ("Surefoot 2D Logic", (true, true)),
        ];
        let submenus = submenus.map(|(name, group)| {
            let of_space = items
                .iter()
                .filter(|(_, kind)| (kind.is_2d(), kind.is_logic()) == group);
            item(name, of_space.map(|(item, _)| *item).collect())
        });
        let create = &mut editor.menu.create_entity_menu;
        for submenu in submenus {
            ui.send(create.menu, MenuItemMessage::AddItem(submenu));
            // The editor turns these off while a user interface is being edited.
            create.sub_menus.root_items.push(submenu);
        }
        Self {
            items,
            ..Self::default()
        }
    }

    /// Returns where a 2D piece has been made, if one has.
    pub fn on_ui_message(
        &mut self,
        message: &UiMessage,
        editor: &mut Editor,
    ) -> Option<Vector3<f32>> {
        let (kind, pixel) = if let Some(MenuItemMessage::Click) = message.data() {
            let mut items = self.items.iter();
            let (_, kind) = items.find(|(item, _)| message.destination() == *item)?;
            (*kind, Viewport::of(editor)?.middle())
        } else if key_of(message, editor)? == HotKey::from_key_code(KeyCode::KeyN) {
            (self.last?, Viewport::pointer(editor))
        } else {
            return None;
        };
        let ray = Viewport::of(editor)
            .filter(|view| view.shows(pixel))?
            .ray(pixel);
        self.placer.grid = snap_of(editor).metres;
        let edited = game_scene(editor)?;
        let (scene, root) = (edited.scene, edited.scene_content_root);
        let graph = &mut editor.engine.scenes[scene].graph;
        let aim = Aim::new(ray.origin, ray.direction, graph).seeing(graph, root);
        let piece = self.placer.create(kind, aim, graph, root);
        let place = to_engine(world_transform(graph, piece).translation);
        changes::add(editor, &format!("Create {}", kind.name()), vec![piece]);
        self.last = Some(kind);
        // So that keys go to the scene, and not to the menu.
        let ui = editor.engine.user_interfaces.first();
        ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
        kind.is_2d().then_some(place)
    }
}

/// A piece that is being dragged in from the asset browser. The editor gives it a scale of 1, though
/// its scale is its size, and puts its middle on the ground.
#[derive(Default)]
pub(super) struct DraggedPiece {
    /// Where it was last stood.
    stood_at: Option<Vector3<f32>>,
}

impl DraggedPiece {
    pub fn update(&mut self, editor: &mut Editor) -> Option<()> {
        let stood_at = self.stood_at.take();
        let edited = game_scene(editor)?;
        let (scene, instance) = (edited.scene, edited.preview_instance.as_ref()?.instance);
        let graph = &mut editor.engine.scenes[scene].graph;
        let node = graph.try_get_node_mut(instance).ok()?;
        let prefab = node.resource().filter(|_| node.has_script::<Piece>())?;
        let prefab = prefab.data_ref();
        let graph = &prefab.as_loaded_ref()?.get_scene().graph;
        let (root, transform) = (graph.get_root(), node.local_transform_mut());
        transform.set_scale(**graph[root].local_transform().scale());
        if stood_at != Some(**transform.position()) {
            let frame = PieceBox::of(graph, &mirror_at_start(graph).world, root);
            let frame = frame.filter(|frame| !frame.is_2d)?;
            let lift = frame.pose.translation.y - sole_of(&frame);
            transform.offset(Vector3::y() * lift as f32);
        }
        self.stood_at = Some(**transform.position());
        Some(())
    }
}
