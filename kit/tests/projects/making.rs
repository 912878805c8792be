//! `./dev new`.

use crate::support::{checkout, dev, files_under};
use std::{fs, path::Path};
use tempfile::tempdir;

#[test]
fn only_a_new_or_an_empty_folder_is_taken() {
    let home = tempdir().unwrap();
    fs::create_dir_all(home.path().join("used/.git")).unwrap();
    fs::create_dir(home.path().join("empty")).unwrap();
    fs::write(home.path().join("file"), "mine").unwrap();
    let before = files_under(&home);
    dev(&home, &["new", "used"], 2, "not empty");
    dev(&home, &["new", "missing/../used"], 2, "not empty");
    dev(&home, &["new", "file"], 2, "file");
    dev(&home, &["new", "file/inside"], 2, "file/inside");
    dev(&home, &["new", "a", "--git", "host:path"], 2, "whole URL");
    for name in ["2048", "editor", "Surefoot", "match", "é", "a\"b"] {
        dev(&home, &["new", name], 2, "--name");
    }
    assert_eq!(files_under(&home), before);

    dev(home.path().join("empty"), &["new", "."], 0, "Made empty");
    dev(
        &home,
        &["new", "a/b/2048", "--name", "tiles"],
        0,
        "Made tiles",
    );
}

#[test]
fn the_game_is_named_after_its_folder_in_every_file() {
    let home = tempdir().unwrap();
    dev(&home, &["new", "Goat Quest-2"], 0, "Made goat_quest_2");
    let files = files_under(home.path().join("Goat Quest-2"));
    for (path, text) in &files {
        let text = text.as_deref().unwrap_or_default();
        assert!(!text.contains("my_game"), "{path:?}");
    }
    let page = files[Path::new("executor-wasm/index.html")]
        .as_ref()
        .unwrap();
    assert!(page.contains("<title>goat_quest_2<") && page.contains("<h1>goat_quest_2<"));
    assert!(!page.contains("data/"), "{page}");
}

#[test]
fn surefoot_comes_from_this_checkout_or_from_the_url() {
    let home = tempdir().unwrap();
    let dependencies = |folder: &str| {
        let text = fs::read_to_string(home.path().join(folder).join("Cargo.toml")).unwrap();
        text.parse::<toml_edit::DocumentMut>().unwrap()["workspace"]["dependencies"].clone()
    };
    let url = "file:///a \"quoted\" place";
    dev(&home, &["new", "near"], 0, "");
    dev(&home, &["new", "far", "--git", url], 0, "");
    for part in ["", "tools", "dylib", "web"] {
        let name = format!("surefoot-{part}");
        let name = name.trim_end_matches('-');
        assert_eq!(dependencies("far")[name]["git"].as_str(), Some(url));
        let path = home
            .path()
            .join("near")
            .join(dependencies("near")[name]["path"].as_str().unwrap());
        let ours = checkout().join("game").join(part);
        assert_eq!(path.canonicalize().unwrap(), ours.canonicalize().unwrap());
    }
    dev(&home, &["add", "far"], 0, "already");
}
