//! The Fyrox editor, with the game's scripts in it.

use fyroxed_base::{fyrox::event_loop::EventLoop, Editor, StartupData};

fn main() {
    let event_loop = EventLoop::new().unwrap();
    let mut editor = Editor::new(Some(StartupData {
        working_directory: Default::default(),
        scenes: vec!["data/scene.rgs".into()],
        named_objects: false,
    }));

    #[cfg(feature = "dylib")]
    {
        let file_name = "libgame_dylib.so";
        editor.add_dynamic_plugin(file_name, true, true).unwrap();
    }
    #[cfg(not(feature = "dylib"))]
    {
        editor.add_game_plugin(my_game::Game::default());
    }

    editor.run(event_loop)
}
