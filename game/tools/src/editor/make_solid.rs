//! The Create menu's "Make solid".

use super::open_scene::game_scene;
use fyrox::{
    core::{pool::Handle, reflect::Reflect, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        menu::{MenuItem, MenuItemMessage},
        message::UiMessage,
    },
    scene::{base::Base, graph::Graph, node::Node},
};
use fyroxed_base::{
    command::{Command, CommandContext, CommandGroup, CommandTrait},
    menu::create_menu_item,
    scene::{
        commands::{ChangeSelectionCommand, GameSceneContext},
        Selection,
    },
    world::selection::GraphSelection,
    Editor,
};
use surefoot::{
    internal::{contents_of, line, Body},
    SolidLevel,
};

const NAME: &str = "Make solid";

#[derive(Default)]
pub(super) struct MakeSolid {
    item: Handle<MenuItem>,
}

impl MakeSolid {
    pub fn add_to(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let item = create_menu_item(NAME, Uuid::new_v4(), Vec::new(), &mut ui.build_ctx());
        let create = &mut editor.menu.create_entity_menu;
        ui.send(create.menu, MenuItemMessage::AddItem(item));
        create.sub_menus.root_items.push(item);
        Self { item }
    }

    /// Returns what to tell the designer, if the message was a click on it.
    pub fn on_ui_message(&self, message: &UiMessage, editor: &Editor) -> Option<String> {
        let Some(MenuItemMessage::Click) = message.data_from(self.item) else {
            return None;
        };
        let graph = &editor.engine.scenes[game_scene(editor)?.scene].graph;
        let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
        let (roots, news) = roots_for(graph, selection.map_or(&[], GraphSelection::nodes));
        if !roots.is_empty() {
            let mut commands: Vec<_> = roots
                .iter()
                .map(|root| Command::new(AddScript(*root)))
                .collect();
            let roots = Selection::new(GraphSelection::from_list(roots));
            commands.push(Command::new(ChangeSelectionCommand::new(roots)));
            let group = CommandGroup::from(commands).with_custom_name(NAME);
            editor.message_sender.do_command(group);
        }
        Some(news)
    }
}

/// The nodes that get the script, and a line about each. Any part of a model stands for its root.
pub(super) fn roots_for(graph: &Graph, selected: &[Handle<Node>]) -> (Vec<Handle<Node>>, String) {
    let (mut roots, mut seen, mut news) = (Vec::new(), Vec::new(), Vec::new());
    for node in selected
        .iter()
        .filter_map(|node| graph.try_get_node(*node).ok())
    {
        let model = line(graph, node).find(|above| above.is_resource_instance_root());
        let level = line(graph, node).find(|above| above.has_script::<SolidLevel>());
        let root = level.or(model).unwrap_or(node);
        if seen.contains(&root.handle()) {
            continue;
        }
        seen.push(root.handle());
        let has_body = line(graph, node).any(|above| Body::of(above).is_some());
        let outcome = match contents_of(graph, root.handle()) {
            _ if level.is_some() => "is solid already.".into(),
            _ if has_body => "belongs to a rigid body. Give that a collider instead.".into(),
            None => "has no mesh to make solid. Select a level's model.".into(),
            Some(contents) => {
                roots.push(root.handle());
                format!("is now solid. {contents}")
            }
        };
        news.push(format!("\"{}\" {outcome}", root.name()));
    }
    if news.is_empty() {
        news.push("Nothing is selected. Click the level's model first.".into());
    }
    (roots, news.join("\n"))
}

#[derive(Debug)]
struct AddScript(Handle<Node>);

impl AddScript {
    fn node<'a>(&self, context: &'a mut dyn CommandContext) -> &'a mut Base {
        &mut context.get_mut::<GameSceneContext>().scene.graph[self.0]
    }
}

impl CommandTrait for AddScript {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        NAME.into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.node(context).add_script(SolidLevel::default());
    }

    /// `remove_script` would leave an empty entry, which only play clears away.
    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.node(context).field_mut("scripts", &mut |scripts| {
            if let Some(scripts) = scripts {
                scripts.as_list_mut(&mut |list| drop(list.and_then(|list| list.reflect_pop())));
            }
        });
    }
}
