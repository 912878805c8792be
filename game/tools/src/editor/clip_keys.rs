//! Keeps edits to the keys of a clip whose tracks are a file, which the editor never saves.

use super::open_scene::game_scene;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationPlayer},
        node::Node,
        Scene,
    },
};
use fyroxed_base::{Editor, Message};
use surefoot::internal::SharedKeys;

#[derive(Default)]
pub(super) struct ClipKeys {
    /// The last clip that was selected. The animation editor stays on it while nodes are.
    edited: Option<(Handle<Scene>, Handle<Node>, Handle<Animation>)>,
    /// Its keys before the command that is being done.
    before: Option<SharedKeys>,
    refusal: Option<String>,
}

impl ClipKeys {
    /// The editor tells its plugins of a message before it acts on it.
    pub fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.keep_edit(editor);
        if !matches!(message, Message::DoCommand(_)) {
            return;
        }
        let selection = &editor.scenes.current_scene_entry_ref().selection;
        let selected = selection.as_animation::<Node>();
        let selected = selected.filter(|selected| selected.animation.is_some());
        if let Some((selected, open)) = selected.zip(game_scene(editor)) {
            self.edited = Some((open.scene, selected.animation_player, selected.animation));
        }
        self.before = self.edited.and_then(|(scene, player, clip)| {
            let graph = &editor.engine.scenes.try_get(scene).ok()?.graph;
            let player: &AnimationPlayer = graph.try_get_of_type(player).ok()?;
            SharedKeys::of(player.animations().try_get(clip).ok()?)
        });
    }

    /// Returns what to tell the designer.
    pub fn update(&mut self, editor: &mut Editor) -> Option<String> {
        self.keep_edit(editor);
        self.refusal.take()
    }

    fn keep_edit(&mut self, editor: &mut Editor) -> Option<()> {
        let before = self.before.take().filter(SharedKeys::have_changed)?;
        let (scene, player, clip) = self.edited?;
        let graph = &mut editor.engine.scenes.try_get_mut(scene).ok()?.graph;
        let player: &mut AnimationPlayer = graph.try_get_mut_of_type(player).ok()?;
        let clip = player.animations_mut().try_get_mut(clip).ok()?;
        self.refusal = before.move_edit_to(clip).err();
        editor.message_sender.send(Message::ForceSync);
        Some(())
    }
}
