//! What each crate of a template project needs, to have Surefoot.

use crate::{
    draft::Draft,
    manifests::{Manifest, Origin},
    sources::Source,
};

/// The error has a line for each file that cannot be changed. A change that is there is not made again.
pub fn wire(draft: &mut Draft, origin: &Origin) -> Result<(), String> {
    Manifest::edit(draft, ".", |root| root.add_to_workspace(origin))?;
    let name = Manifest::edit(draft, "game", |game| {
        game.depend_on("surefoot", "")?;
        game.package_name()
    })?;
    let mut results = vec![executor(draft, &name), editor(draft)];
    // A project may have dropped any of these.
    if draft.has("game-dylib") {
        results.push(game_library(draft));
    }
    for (folder, file) in [
        ("executor-wasm", "lib.rs"),
        ("executor-android", "lib.rs"),
        ("export-cli", "main.rs"),
    ] {
        if draft.has(folder) {
            results.push(other_executor(draft, folder, file));
        }
    }
    let causes = Vec::from_iter(results.into_iter().filter_map(Result::err));
    causes
        .is_empty()
        .then_some(())
        .ok_or_else(|| causes.join("\n"))
}

fn executor(draft: &mut Draft, name: &str) -> Result<(), String> {
    let reloads = Manifest::edit(draft, "executor", |manifest| {
        manifest.depend_on("surefoot", "")?;
        manifest.offer_tools()?;
        manifest.share_library_under("dylib")
    })?;
    Source::edit(draft, "executor/src/main.rs", |source| {
        source.add_movement_plugin("Executor::", "add_plugin")?;
        if reloads {
            source.load_with_hot_plugin("");
            source.link_library_under("dylib");
        }
        source.call_command_line(name)
    })
}

fn editor(draft: &mut Draft) -> Result<(), String> {
    let reloads = Manifest::edit(draft, "editor", |manifest| {
        manifest.depend_on("surefoot", "")?;
        manifest.depend_on("surefoot-tools", r#", features = ["editor"]"#)?;
        manifest.share_library_under("dylib")
    })?;
    Source::edit(draft, "editor/src/main.rs", |source| {
        if reloads {
            source.load_with_hot_plugin(".unwrap()");
            source.link_library_under("dylib");
        }
        source.add_editor_plugin()?;
        source.add_movement_plugin("Editor::new(", "add_game_plugin")
    })
}

fn game_library(draft: &mut Draft) -> Result<(), String> {
    let feature = "dylib-engine";
    let reloads = Manifest::edit(draft, "game-dylib", |manifest| {
        manifest.share_library_under(feature)
    })?;
    Source::edit(draft, "game-dylib/src/lib.rs", |source| {
        if reloads {
            source.link_library_under(feature);
        }
        Ok(())
    })
}

fn other_executor(draft: &mut Draft, folder: &str, file: &str) -> Result<(), String> {
    Manifest::edit(draft, folder, |manifest| manifest.depend_on("surefoot", ""))?;
    Source::edit(draft, &format!("{folder}/src/{file}"), |source| {
        source.add_movement_plugin("Executor::", "add_plugin")
    })
}
