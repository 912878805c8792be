//! Keeps the fields of prefab instances whose scripts have been added to, removed or reordered.

use super::open_scene::game_scene;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, variable::VariableFlags},
    graph::SceneGraph,
    gui::{inspector::InspectorMessage, message::UiMessage},
    scene::node::Node,
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    plugins::inspector::InspectorPlugin,
    scene::commands::GameSceneContext,
    Editor, Message,
};
use surefoot::internal::{inherit_fields, is_displaced, keep_values_of_twins, LoadedScenes};

#[derive(Default)]
pub(super) struct Instances {
    loaded: LoadedScenes,
}

impl Instances {
    pub fn update(&mut self, editor: &mut Editor) {
        let engine = &mut editor.engine;
        let (resources, serialization) = (&engine.resource_manager, &engine.serialization_context);
        if self
            .loaded
            .update(&mut engine.scenes, resources, serialization, |_| {})
        {
            editor.message_sender.send(Message::ForceSync);
        }
    }

    /// A command may just have removed a script from a selected node.
    pub fn keep_values_of_selection(editor: &mut Editor) -> Option<()> {
        let scene = game_scene(editor)?.scene;
        let selection = editor
            .scenes
            .current_scene_entry_ref()
            .selection
            .as_graph()?;
        let graph = &mut editor.engine.scenes[scene].graph;
        for node in selection.nodes() {
            graph.try_get_node_mut(*node).ok().map(keep_values_of_twins);
        }
        Some(())
    }

    /// The inspector's button that reverts a field looks for it by its script's place in the prefab.
    /// This follows its command with one that finds the right script.
    pub fn on_ui_message(message: &UiMessage, editor: &Editor) -> Option<()> {
        let inspector = editor.plugins.try_get::<InspectorPlugin>()?.inspector;
        let InspectorMessage::PropertyChanged(change) = message.data_from(inspector)? else {
            return None;
        };
        let path = Some(change.path()).filter(|_| change.is_inheritable())?;
        let selection = &editor.scenes.current_scene_entry_ref().selection;
        let &[node] = selection.as_graph()?.nodes() else {
            return None;
        };
        let graph = &editor.engine.scenes[game_scene(editor)?.scene].graph;
        if !path.contains("scripts[") || !is_displaced(graph.try_get_node(node).ok()?) {
            return None;
        }
        let before = None;
        let revert = Revert { node, path, before };
        editor.message_sender.do_command(revert);
        Some(())
    }
}

#[derive(Debug)]
struct Revert {
    node: Handle<Node>,
    path: String,
    before: Option<Box<dyn Reflect>>,
}

impl Revert {
    fn with_field(&self, node: &mut Node, mut act: impl FnMut(&mut dyn Reflect)) {
        node.as_reflect_mut(&mut |node| {
            node.resolve_path_mut(&self.path, &mut |field| {
                field.into_iter().for_each(&mut act)
            });
        });
    }
}

impl CommandTrait for Revert {
    fn name(&mut self, _context: &dyn CommandContext) -> String {
        format!("Revert {} Property", self.path)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        let mut before = None;
        self.with_field(&mut context.scene.graph[self.node], |field| {
            field.as_inheritable_variable_mut(&mut |variable| {
                if let Some(variable) = variable.filter(|variable| variable.is_modified()) {
                    before = Some(variable.clone_value_box());
                    variable.set_flags(VariableFlags::NONE);
                }
            });
        });
        self.before = before;
        let scripts = &context.serialization_context.script_constructors;
        inherit_fields(&mut context.scene.graph, scripts);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        let mut before = self.before.take();
        self.with_field(&mut graph[self.node], |field| {
            before.take().map(|value| field.set(value));
        });
    }
}
