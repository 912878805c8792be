//! Whether the game was started by the editor's Play, where the tools for developers are on.

use std::path::Path;

/// The editor names a scene, and runs the program where Cargo built it. No environment variable
/// or argument makes a copy that has been shipped pass for that.
pub(crate) fn is_editor_play() -> bool {
    // The engine drops this argument when the game has any of its own.
    let names_scene = std::env::args_os().any(|argument| argument == "--override-scene");
    names_scene && std::env::current_exe().is_ok_and(|program| is_where_built(&program))
}

/// Cargo keeps a lock file in each folder that it puts programs in.
fn is_where_built(program: &Path) -> bool {
    program.with_file_name(".cargo-lock").is_file()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_where_it_was_built_only_beside_cargo_s_lock() {
        let tests = std::env::current_exe().unwrap();
        let programs = tests.ancestors().nth(2).unwrap();
        assert!(is_where_built(&programs.join("executor")));
        assert!(!is_where_built(&programs.join("shipped/executor")));
        assert!(!is_editor_play());
    }
}
