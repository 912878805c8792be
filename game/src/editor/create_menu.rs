//! The pieces in the editor's Create menu.

use super::{aim::Aim, game_scene};
use crate::{
    level::mirror_at_start,
    pieces::PieceKind,
    scene::{set_world_pose, world_transform},
};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        menu::{MenuItem, MenuItemMessage},
        message::UiMessage,
    },
    scene::graph::Graph,
};
use fyroxed_base::{
    command::{Command, CommandGroup},
    menu::create_menu_item,
    scene::{
        commands::{graph::AddModelCommand, ChangeSelectionCommand},
        Selection,
    },
    world::selection::GraphSelection,
    Editor,
};
use surefoot_core::{
    geometry::Bounds,
    math::{from_engine, horizontal, pose_of, yaw_of, Pose, Quat, Vec3},
};

/// A surface whose normal's `y` is less than this is a wall to put things against.
const WALL: f64 = 0.2;

#[derive(Default)]
pub(super) struct CreateMenu {
    items: Vec<(Handle<MenuItem>, PieceKind)>,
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
        let submenu = item("Surefoot", items.iter().map(|(item, _)| *item).collect());
        let create = &mut editor.menu.create_entity_menu;
        ui.send(create.menu, MenuItemMessage::AddItem(submenu));
        // The editor turns these off while a user interface is being edited.
        create.sub_menus.root_items.push(submenu);
        Self { items }
    }

    pub fn on_ui_message(&self, message: &UiMessage, editor: &mut Editor) {
        if let Some(MenuItemMessage::Click) = message.data() {
            let mut items = self.items.iter();
            if let Some((_, kind)) = items.find(|(item, _)| message.destination() == *item) {
                create(*kind, editor);
            }
        }
    }
}

fn create(kind: PieceKind, editor: &mut Editor) {
    let Some(edited) = game_scene(editor) else {
        return;
    };
    let (scene, root) = (edited.scene, edited.scene_content_root);
    let aim = Aim::of(edited, &editor.engine.scenes[scene].graph);
    let graph = &mut editor.engine.scenes[scene].graph;
    let piece = kind.build(graph);
    let pose = placed(kind, &aim);
    graph.link_nodes(piece, root);
    let parent = world_transform(graph, root);
    set_world_pose(&mut graph[piece], &parent, &pose);

    // Only a command may change the scene, so the piece is taken out again and handed to one.
    let commands = vec![
        Command::new(AddModelCommand::new(graph.take_reserve_sub_graph(piece))),
        Command::new(ChangeSelectionCommand::new(Selection::new(
            GraphSelection::single_or_empty(piece),
        ))),
    ];
    let name = format!("Create {}", kind.name());
    editor
        .message_sender
        .do_command(CommandGroup::from(commands).with_custom_name(name));
}

/// Stands a piece on the ground that the camera looks at, or against the wall that it looks at.
pub(super) fn placed(kind: PieceKind, aim: &Aim) -> Pose {
    let mut alone = Graph::new();
    let piece = kind.build(&mut alone);
    let mut turn = pose_of(&world_transform(&alone, piece)).rotation;
    if kind.is_2d() {
        return Pose::from_parts(aim.in_plane(), turn);
    }
    let surface = aim.surface();
    let wall = surface.filter(|hit| hit.normal.y.abs() < WALL);
    let size = from_engine(**alone[piece].local_transform().scale());
    let mut bounds = bounds_of(&mut alone);
    if kind == PieceKind::Ramp {
        // Its lower end is sunk, so that it has no lip to stop at.
        bounds.min.y += size.y * (turn * Vec3::Y).y;
    }
    let mut base = surface.map_or_else(|| aim.in_the_open(), |hit| hit.point);
    if let Some(wall) = wall {
        let outward = horizontal(wall.normal).normalize();
        let mut depth = bounds.half().dot(outward.abs());
        if kind == PieceKind::Ladder {
            (turn, depth) = (Quat::from_rotation_y(yaw_of(outward)), bounds.half().z);
        }
        base += outward * depth;
        base = aim.ground_under(base).unwrap_or(base);
    }
    Pose::from_parts(base - Vec3::Y * bounds.min.y, turn)
}

fn bounds_of(graph: &mut Graph) -> Bounds {
    graph.update_hierarchical_data();
    let world = mirror_at_start(graph).world;
    let each = world
        .solids()
        .map(|solid| solid.shape.bounds().placed(&solid.pose_at(0.0)));
    each.fold(Bounds::of([Vec3::ZERO]), |all, one| all.union(&one))
}
