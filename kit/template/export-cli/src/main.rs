//! The editor's Export, from the command line: `cargo run -p export-cli -- --help`.

use fyrox::engine::executor::Executor;

fn main() {
    let mut executor = Executor::new(None);
    executor.add_plugin(my_game::Game::default());
    fyrox_build_tools::export::cli_export(executor.resource_manager.clone())
}
