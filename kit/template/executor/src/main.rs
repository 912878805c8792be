//! The game on a desktop. `cargo run -- --help` lists its commands.

use fyrox::{engine::executor::Executor, event_loop::EventLoop};

fn main() {
    let mut executor = Executor::new(Some(EventLoop::new().unwrap()));

    #[cfg(feature = "dylib")]
    {
        let file_name = "libgame_dylib.so";
        executor.add_dynamic_plugin(file_name, true, true).unwrap();
    }
    #[cfg(not(feature = "dylib"))]
    executor.add_plugin(my_game::Game::default());

    executor.run()
}
