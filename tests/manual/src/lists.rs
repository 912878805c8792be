//! Where the manual says that a list is whole, it is.

use crate::pages::{read, Page};
use core_tests::files_in;
use surefoot::{internal::built_in_moves, moves::MoveKind};

#[test]
fn the_table_of_moves_has_each_as_it_is() {
    let page = read("docs/moves.md");
    for script in built_in_moves() {
        let start = format!("| [`{}`]", script.name);
        let row = page.lines().find(|line| line.starts_with(&start));
        let row = row.unwrap_or_else(|| panic!("{} has no row", script.name));
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let kind = match script.info.kind {
            MoveKind::TakesOver => "Takes over",
            MoveKind::Holds => "Holds",
            _ => "Modifies",
        };
        assert_eq!(cells[2], format!("`{}`", script.info.name), "{row}");
        assert_eq!(cells[4] == "Yes", script.info.works_in_2d, "{row}");
        assert_eq!(cells[5], kind, "{row}");
        assert_eq!(cells[6], script.info.priority.to_string(), "{row}");
    }
}

/// The public methods in a file's `impl` blocks for `Tick`.
fn methods_of_tick(code: &str) -> impl Iterator<Item = &str> {
    let is_for_tick = |block: &&str| block.lines().next().unwrap_or("").contains(" Tick<");
    let blocks = code.split("\nimpl").skip(1).filter(is_for_tick);
    blocks
        .filter_map(|block| block.split("\n}").next())
        .flat_map(|block| block.split("pub fn ").skip(1))
        .filter_map(|method| method.split(['(', '<']).next())
}

#[test]
fn the_page_on_writing_a_move_names_every_method_of_a_tick() {
    let path = "docs/writing-a-move.md";
    let spans = Page::parse(path, &read(path)).spans;
    let files = files_in("game/core/src/rules/move_api");
    let code: String = files.iter().map(read).collect();
    let mut methods: Vec<_> = methods_of_tick(&code).collect();
    assert!(methods.contains(&"fly") && methods.contains(&"marks_near"));
    methods.retain(|method| {
        let mut names = spans
            .iter()
            .filter_map(|span| span.split(['(', ':']).next());
        !names.any(|name| name == *method)
    });
    assert!(methods.is_empty(), "{path} lacks {methods:?}");
}
