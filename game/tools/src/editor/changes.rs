//! Hands changes to the editor, each as one step of its undo.

use super::open_scene::game_scene;
use fyrox::{
    core::pool::Handle,
    gui::message::{MessageData, UiMessage},
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    command::{Command, CommandContext, CommandGroup, CommandTrait},
    scene::{
        commands::{graph::AddModelCommand, ChangeSelectionCommand, GameSceneContext},
        Selection,
    },
    world::selection::GraphSelection,
    Editor,
};

/// For nodes that have been put in the scene already. It selects them.
pub(super) fn add(editor: &mut Editor, name: &str, nodes: Vec<Handle<Node>>) {
    let Some(scene) = game_scene(editor).map(|edited| edited.scene) else {
        return;
    };
    let graph = &mut editor.engine.scenes[scene].graph;
    // Only a command may change the scene, so they are taken out again and handed to one.
    let taken = nodes.iter().map(|node| graph.take_reserve_sub_graph(*node));
    let mut commands: Vec<_> = taken.map(AddModelCommand::new).map(Command::new).collect();
    let selection = Selection::new(GraphSelection::from_list(nodes));
    commands.push(Command::new(ChangeSelectionCommand::new(selection)));
    let group = CommandGroup::from(commands).with_custom_name(name);
    editor.message_sender.do_command(group);
}

/// A copy of some part of a node.
pub(super) trait Swap: std::fmt::Debug + Send + 'static {
    /// Puts the node back as it was, and becomes what the node has been since.
    fn swap(&mut self, graph: &mut Graph);
}

/// For nodes that have been changed already, from their `originals`.
pub(super) fn place(editor: &mut Editor, name: &'static str, mut originals: Vec<impl Swap>) {
    let Some(scene) = game_scene(editor).map(|edited| edited.scene) else {
        return;
    };
    let graph = &mut editor.engine.scenes[scene].graph;
    originals.iter_mut().for_each(|placing| placing.swap(graph));
    editor.message_sender.do_command(Place {
        name,
        others: originals,
    });
}

#[derive(Debug)]
struct Place<T> {
    name: &'static str,
    /// What the nodes are not at present.
    others: Vec<T>,
}

impl<T: Swap> CommandTrait for Place<T> {
    fn name(&mut self, _context: &dyn CommandContext) -> String {
        self.name.into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        self.others.iter_mut().for_each(|other| other.swap(graph));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

/// Keeps the editor from acting on a click or a key too. Its scene view ignores the `handled` flag.
pub(super) fn take(message: &mut UiMessage) {
    #[derive(Clone, Debug, PartialEq)]
    struct Taken;
    impl MessageData for Taken {}
    message.data = Box::new(Taken);
}
