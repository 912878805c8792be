//! `executor check` in a copy of our project that has one thing wrong.

use crate::judging::assert_exits;
use fyrox::walkdir::WalkDir;
use std::{fs, path::Path};
use tempfile::TempDir;

const SOLID: &str = "data/scenes/climbing.rgs";
const FLAT: &str = "data/scenes/platformer.rgs";

const GOAL: &str = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f017";
const CHECKPOINT: &str = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f015";

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let copy = tempfile::tempdir().unwrap();
        for entry in WalkDir::new(root.join("data")) {
            let from = entry.unwrap().into_path();
            let to = copy.path().join(from.strip_prefix(&root).unwrap());
            if from.is_dir() {
                fs::create_dir(to).unwrap();
            } else if from.extension() == Some("rgs".as_ref()) {
                // With no goal there is no search to wait for.
                let text = fs::read_to_string(from).unwrap();
                fs::write(to, text.replace(GOAL, CHECKPOINT)).unwrap();
            } else {
                fs::copy(from, to).unwrap();
            }
        }
        Self(copy)
    }

    fn remove(self, file: &str) -> Self {
        fs::remove_file(self.0.path().join(file)).unwrap();
        self
    }

    fn cut_short(self, file: &str) -> Self {
        let path = self.0.path().join(file);
        let whole = fs::read(&path).unwrap();
        fs::write(path, &whole[..whole.len() / 2]).unwrap();
        self
    }

    /// Replaces the first `right` that follows `after`.
    fn change(self, file: &str, after: &str, right: &str, wrong: &str) -> Self {
        let path = self.0.path().join(file);
        let text = fs::read_to_string(&path).unwrap();
        let (before, rest) = text.split_at(text.find(after).unwrap());
        assert!(rest.contains(right), "{right} is not in {file}");
        fs::write(path, before.to_owned() + &rest.replacen(right, wrong, 1)).unwrap();
        self
    }

    /// `says` is printed just once.
    #[track_caller]
    fn checks(&self, scene: &str, status: i32, says: &str) {
        let printed = assert_exits(&self.0, &["check", scene], status, says);
        assert_eq!(printed.matches(says).count(), 1, "{printed}");
        assert!(!printed.contains("panicked"), "{printed}");
    }
}

/// A level, and a file that it needs.
const NEEDS: [(&str, &str); 7] = [
    (SOLID, "data/models/hero.glb"),
    (SOLID, "data/prefabs/player.rgs"),
    (SOLID, "data/sprites/sky_top.png"),
    (FLAT, "data/tiles/tile.shader"),
    (FLAT, "data/sprites/hero_moves.png"),
    (FLAT, "data/sprites/tiles.png"),
    (FLAT, "data/tiles/ground.tileset"),
];

#[test]
fn an_asset_that_is_gone_or_cut_short_is_named_however_deep_it_is() {
    for scene in [SOLID, FLAT] {
        Project::new().checks(scene, 0, "no goal");
    }
    let way = "\"Player\" uses a missing asset, in data/prefabs/player.rgs: data/sounds/jump.wav";
    Project::new()
        .remove("data/sounds/jump.wav")
        .checks(SOLID, 1, way);
    for (scene, asset) in NEEDS {
        let gone = format!("{asset}. Put the file and its .meta file back");
        Project::new().remove(asset).checks(scene, 1, &gone);
        let damaged = format!("{asset} cannot be loaded");
        Project::new().cut_short(asset).checks(scene, 1, &damaged);
    }
}

#[test]
fn a_meta_file_that_is_gone_or_cut_short_is_told_of_by_its_id() {
    for (scene, asset) in NEEDS {
        let (project, meta) = (Project::new(), format!("{asset}.meta"));
        let text = fs::read_to_string(project.0.path().join(&meta)).unwrap();
        let says = format!(".meta file had the id {}", text.split('"').nth(1).unwrap());
        project.remove(&meta).checks(scene, 1, &says);
        Project::new().cut_short(&meta).checks(scene, 1, &says);
    }
}

#[test]
fn damage_to_the_text_of_a_scene_or_of_what_it_uses_exits_2() {
    for file in [
        FLAT,
        "data/prefabs/player_2d.rgs",
        "data/tiles/ground.tileset",
    ] {
        Project::new()
            .change(file, "", "\n{", "\n<<<<<<< HEAD\n{")
            .checks(
                FLAT,
                2,
                &format!("{file}: line 3: this is a merge conflict"),
            );
    }
    for file in [FLAT, "data/prefabs/player_2d.rgs"] {
        Project::new()
            .change(file, "", "FTAX", "\u{feff}FTAX")
            .checks(
                FLAT,
                2,
                &format!("{file}: it starts with a byte order mark"),
            );
        Project::new()
            .change(file, "Item1[Generation", "IsSome<u8:1>", "IsSome<u8:0>")
            .checks(FLAT, 2, &format!("{file}: a child of"));
    }
}

#[test]
fn a_tile_map_with_a_nan_exits_2() {
    for field in ["LocalPosition[Value<vec3f32:", "TileScale[Value<vec2f32:"] {
        let first = if field.contains("Scale") { 1 } else { 0 };
        Project::new()
            .change(
                FLAT,
                "\"Ground Tiles\"",
                &format!("{field}{first};"),
                &format!("{field}NaN;"),
            )
            .checks(FLAT, 2, "the node \"Ground Tiles\"");
    }
}
