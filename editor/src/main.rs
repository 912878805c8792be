//! The Fyrox editor with Surefoot in it. Its arguments are the scenes to open.

#[cfg(test)]
mod inspector;

use fyroxed_base::{fyrox::event_loop::EventLoop, Editor, StartupData};
use std::{env, error::Error, path::PathBuf};
use surefoot::MovementPlugin;
#[cfg(feature = "dylib")]
use surefoot_dylib as _;
use surefoot_tools::EditorPlugin;

const FIRST_SCENE: &str = "data/scenes/slopes.rgs";

fn main() -> Result<(), Box<dyn Error>> {
    let mut scenes: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    if scenes.is_empty() {
        scenes.push(FIRST_SCENE.into());
    }
    let event_loop = EventLoop::new()?;
    let mut editor = Editor::new(Some(StartupData {
        working_directory: PathBuf::new(),
        scenes,
        named_objects: false,
    }));
    editor.add_game_plugin(MovementPlugin::default());
    if cfg!(feature = "dylib") {
        editor.add_dynamic_plugin_custom(surefoot::HotPlugin::load("game_dylib")?)?;
    }
    editor.add_editor_plugin(EditorPlugin::default());
    editor.run(event_loop);
    Ok(())
}
