//! Tests of the manual. Its commands are run by `executor/tests/command_line/manual.rs`.

mod links;
mod lists;
#[expect(dead_code, reason = "the build script uses the rest")]
mod pages;

/// Every Rust block of the manual. Those that hold a test are also run.
#[allow(unused, reason = "nothing calls a snippet")]
mod snippets {
    include!(concat!(env!("OUT_DIR"), "/snippets.rs"));
}

/// Stands for the reader's own crate.
mod my_game {
    use fyrox::{
        core::{reflect::prelude::*, visitor::prelude::*},
        plugin::Plugin,
    };

    #[derive(Clone, Debug, Default, Visit, Reflect)]
    pub struct Game {}

    impl Plugin for Game {}
}

/// A block with no language, or with `rs` or `bash`, would be neither compiled nor run.
#[test]
fn every_block_names_a_known_language() {
    for page in pages::pages() {
        for block in &page.blocks {
            let known = ["rust", "sh", "toml", "json", "yaml", "text"];
            assert!(
                known.contains(&block.language()),
                "{}:{}: fence this block, and name one of {known:?}",
                page.path,
                block.line
            );
        }
    }
}
