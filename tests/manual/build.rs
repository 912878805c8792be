//! Turns the manual's Rust, and the core's examples, into modules of this crate. `docs/inside.md`
//! explains the tags on a block.

#[path = "src/pages.rs"]
mod pages;

use pages::{Block, Page};
use std::{env, fs, path::Path};
use walkdir::WalkDir;

const CORE: &str = "game/core/src";

fn main() {
    for path in ["docs", "README.md", "CHANGELOG.md", CORE] {
        println!("cargo::rerun-if-changed=../../{path}");
    }
    let pages = pages::pages();
    let ours = pages.iter().filter(|page| !page.is_about_a_project());
    let code: String = ours.map(modules_of).chain(core_examples()).collect();
    let file = Path::new(&env::var_os("OUT_DIR").unwrap()).join("snippets.rs");
    // A change to the prose alone then compiles nothing.
    if !fs::read_to_string(&file).is_ok_and(|known| known == code) {
        fs::write(file, code).unwrap();
    }
}

/// The examples in the core's doc comments are written for `surefoot`, which re-exports what they are
/// about. The core cannot depend on that, so Cargo runs no doctest of them.
fn core_examples() -> impl Iterator<Item = String> {
    let files = WalkDir::new(pages::root().join(CORE)).sort_by_file_name();
    let sources = files
        .into_iter()
        .flatten()
        .filter(|file| file.path().extension().is_some_and(|kind| kind == "rs"));
    let blocks = sources.flat_map(|file| {
        let code = pages::read(file.path());
        let comments = code
            .lines()
            .filter_map(|line| line.trim().strip_prefix("///"));
        Page::parse(CORE, &Vec::from_iter(comments).join("\n")).blocks
    });
    let examples = blocks
        .filter(|block| block.language() != "text")
        .enumerate();
    examples.map(|(number, Block { code, .. })| {
        format!("#[test]\nfn core_example_{number}() {{\n{code}}}\n")
    })
}

/// Each is named for its page and its line, so that the compiler's messages lead there.
fn modules_of(page: &Page) -> String {
    let name = page.path.to_lowercase().replace(['/', '-', '.'], "_");
    let mut modules: Vec<(usize, String)> = Vec::new();
    for block in page
        .blocks
        .iter()
        .filter(|block| block.language() == "rust")
    {
        match modules.last_mut() {
            Some((_, items)) if has_tag(block, "continued") => *items += &items_of(block),
            _ => modules.push((block.line, items_of(block))),
        }
    }
    let module = |(line, items): &(usize, String)| {
        format!("mod {name}_{line} {{\nuse crate::my_game;\n{items}}}\n")
    };
    modules.iter().map(module).collect()
}

fn items_of(block: &Block) -> String {
    let Block { line, code, .. } = block;
    let parameter = match block.value_of("in") {
        None if has_tag(block, "no_run") => return code.replace("#[test]", ""),
        None => return code.clone(),
        Some("script") => "ctx: &mut fyrox::script::ScriptContext",
        Some("register") => "context: fyrox::plugin::PluginRegistrationContext",
        Some("executor") => "mut executor: fyrox::engine::executor::Executor",
        Some(other) => {
            panic!("line {line}: Rust can be in=script, register or executor, not {other}")
        }
    };
    format!("fn line_{line}({parameter}) -> Result<(), Box<dyn std::error::Error>> {{\n{code}Ok(())\n}}\n")
}

fn has_tag(block: &Block, tag: &str) -> bool {
    block.tags.iter().any(|known| known == tag)
}
