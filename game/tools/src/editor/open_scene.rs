//! The scene that the editor has open.

use fyroxed_base::{scene::GameScene, Editor};

/// The scene that is being edited, unless there is none or it is a user interface.
pub(super) fn game_scene(editor: &Editor) -> Option<&GameScene> {
    editor.scenes.current_scene_controller_ref().downcast_ref()
}
