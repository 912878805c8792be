//! The Make character command: imports the selected model, and puts the result in its place.

use super::{
    import_command::{
        is_in_asset_browser, reload, reopen, require_saved, selected_instances, ImportCommand,
    },
    open_scene::game_scene,
};
use crate::import::CharacterImport;
use fyrox::{
    core::{futures::executor::block_on, pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    gui::message::UiMessage,
    resource::model::{Model, ModelResourceExtension},
    scene::node::Node,
};
use fyroxed_base::{
    command::{Command, CommandGroup},
    scene::{
        commands::{
            graph::{AddModelCommand, DeleteSubGraphCommand},
            ChangeSelectionCommand,
        },
        Selection,
    },
    world::selection::GraphSelection,
    Editor, Message,
};
use std::{
    path::Path,
    time::{Duration, Instant},
};
use surefoot::{
    internal::{set_world_pose, world_transform},
    Character,
};
use surefoot_core::math::{Pose, Quat};

/// How long the editor is kept awake for a prefab to be loaded again.
const RELOAD_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct MakeCharacter {
    command: ImportCommand,
    /// The one whose guesses are listed.
    import: Option<CharacterImport>,
    written_at: Option<Instant>,
}

impl MakeCharacter {
    pub fn add_to(editor: &mut Editor) -> Self {
        Self {
            command: ImportCommand::add_to(editor, "SurefootCharacter", "Make character"),
            ..Self::default()
        }
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        if self.command.is_chosen(message, editor) {
            self.make_selected(editor);
        }
        let ui = editor.engine.user_interfaces.first_mut();
        let choice = self.command.list.on_ui_message(message, ui);
        if let (Some((line, choice)), Some(import)) = (choice, &self.import) {
            self.run(import.with_choice(&line, &choice), editor);
        }
    }

    pub fn is_changing(&self) -> bool {
        self.written_at
            .is_some_and(|time| time.elapsed() < RELOAD_TIME)
    }

    /// The engine passes a reloaded prefab's transforms on to its instances, but goes on drawing
    /// them with their old matrices.
    pub fn update(&self, editor: &mut Editor) {
        if !self.is_changing() {
            return;
        }
        let nodes = editor
            .engine
            .scenes
            .iter_mut()
            .flat_map(|scene| scene.graph.linear_iter_mut());
        for node in nodes.filter(|node| node.resource().is_some()) {
            let transform = node.local_transform_mut();
            let is_inherited = !transform.scaling_pivot().is_modified();
            let same = Box::new(**transform.scaling_pivot());
            transform.set_field("scaling_pivot", same, &mut |_| {});
            transform.field_mut("scaling_pivot", &mut |field| {
                if let Some(field) = field.filter(|_| is_inherited) {
                    field.as_inheritable_variable_mut(&mut |it| {
                        it.into_iter().for_each(|it| it.reset_modified_flag())
                    });
                }
            });
        }
    }

    fn make_selected(&mut self, editor: &mut Editor) {
        let Some((import, instance)) = selected(editor, &self.command.asset) else {
            let ui = editor.engine.user_interfaces.first();
            return self.command.list.say(
                ui,
                "Select a model first, in the scene or in the asset browser.".into(),
            );
        };
        let prefab = import.prefab().to_owned();
        match (self.run(import, editor), instance) {
            (true, Some(model)) => put_in_place_of(model, &prefab, editor),
            (true, None) => editor
                .message_sender
                .send(Message::ShowInAssetBrowser(prefab)),
            (false, _) => {}
        }
    }

    fn run(&mut self, import: CharacterImport, editor: &mut Editor) -> bool {
        let prefab = import.prefab();
        let made = require_saved(prefab, editor).and_then(|()| {
            import
                .run(&editor.engine)
                .map_err(|error| error.to_string())
        });
        let ui = editor.engine.user_interfaces.first_mut();
        let mut made = match made {
            Ok(made) => made,
            Err(cause) => {
                self.command
                    .list
                    .say(ui, format!("Nothing was written. {cause}."));
                return false;
            }
        };
        let notes = made.notes.iter().map(|note| format!(" Note: {note}."));
        self.command.list.say(
            ui,
            format!(
                "Wrote {}. Click a line to correct it.{}",
                prefab.display(),
                notes.collect::<String>()
            ),
        );
        made.guesses.push(import.clip_files_line());
        self.command.list.show(ui, made.guesses);
        reload(&[&made.model_file, &made.clips_file, prefab], editor);
        reopen(prefab, editor);
        self.written_at = Some(Instant::now());
        self.import = Some(import);
        true
    }
}

/// The import that the selection stands for, and the bare model in the scene, if that is it.
fn selected(editor: &Editor, asset: &Path) -> Option<(CharacterImport, Option<Handle<Node>>)> {
    let entry = editor.scenes.current_scene_entry_ref();
    if is_in_asset_browser(editor) {
        return Some((CharacterImport::of_asset(asset)?, None));
    }
    if let Some(open_prefab) = entry.path.as_deref().and_then(CharacterImport::of_asset) {
        return Some((open_prefab, None));
    }
    let graph = &editor.engine.scenes[game_scene(editor)?.scene].graph;
    let mut assets = selected_instances(editor).into_iter();
    let (root, import) =
        assets.find_map(|(root, path)| Some((root, CharacterImport::of_asset(&path)?)))?;
    let is_bare = graph
        .find_up(root, &mut |node| Character::of(node).is_some())
        .is_none();
    Some((import, is_bare.then_some(root)))
}

/// As one step to undo.
fn put_in_place_of(model: Handle<Node>, prefab: &Path, editor: &mut Editor) {
    let loaded = block_on(editor.engine.resource_manager.request::<Model>(prefab));
    let (Some(edited), Ok(prefab)) = (game_scene(editor), loaded) else {
        return;
    };
    let (scene, root) = (edited.scene, edited.scene_content_root);
    let scene = &mut editor.engine.scenes[scene];
    let character = prefab.instantiate(scene);
    let graph = &mut scene.graph;
    graph.link_nodes(character, root);
    let pose = Pose::from_parts(world_transform(graph, model).translation, Quat::IDENTITY);
    let parent = world_transform(graph, root);
    set_world_pose(&mut graph[character], &parent, &pose);
    let selection = Selection::new(GraphSelection::single_or_empty(character));
    let commands = vec![
        Command::new(AddModelCommand::new(
            graph.take_reserve_sub_graph(character),
        )),
        Command::new(ChangeSelectionCommand::new(selection)),
        Command::new(DeleteSubGraphCommand::new(model)),
    ];
    editor
        .message_sender
        .do_command(CommandGroup::from(commands).with_custom_name("Make character"));
}
