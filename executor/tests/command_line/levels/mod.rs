//! `executor import level`, in a project that has nothing else.

mod again;
mod corrections;
mod formats;
mod outside;

use crate::{
    gltf_file::Gltf,
    judging::{assert_exits, files_under, Files},
};
use serde_json::json;
use std::{fs, path::PathBuf};
use tempfile::TempDir;

const SCENE: &str = "data/yard.rgs";

const COIN: &[u8] = include_bytes!("../../../../data/sprites/coin.png");
const LOGO: &[u8] = include_bytes!("../../../../data/sprites/logo.png");

/// A folder with `project/data` and `art` in it.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(desk.path("data")).unwrap();
        desk
    }

    /// From the project.
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("project").join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    fn runs(&self, arguments: &[&str], status: i32, says: &str) -> String {
        let printed = assert_exits(self.path(""), arguments, status, says);
        assert!(!printed.contains("panicked"), "{printed}");
        printed
    }

    #[track_caller]
    fn imports(&self, model: &str, status: i32, says: &str) -> String {
        self.runs(&["import", "level", model, SCENE], status, says)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Renames the sun.
    fn edit(&self, scene: &str) {
        let text = fs::read_to_string(self.path(scene)).unwrap();
        self.write(scene, text.replace("\"Sun\"", "\"Moon\""));
    }

    fn files(&self) -> Files {
        files_under(self.0.path())
    }
}

/// A hall under a roof, 50 m down and far from the origin, with a block in its middle.
fn hall() -> Gltf {
    let mut file = Gltf::default();
    file.block("Floor", [100.0, -51.0, 0.0], [120.0, -50.0, 20.0]);
    file.block("Roof", [99.0, -45.0, -1.0], [121.0, -44.0, 21.0]);
    file.block("Block", [106.0, -50.5, 6.0], [114.0, -45.0, 14.0]);
    file
}

fn textured(mut file: Gltf, uri: &str) -> Gltf {
    file.json["images"] = json!([{"uri": uri}]);
    file.json["textures"] = json!([{"source": 0}]);
    file.json["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    file
}

fn with_goal(mut file: Gltf) -> Gltf {
    file.block("End-goal", [117.0, -50.0, 17.0], [119.0, -48.0, 19.0]);
    file
}

#[test]
fn a_level_from_anywhere_can_be_played_and_finished() {
    let file = textured(with_goal(hall()), "textures/wall.png");
    for model in ["../art/my hall.gltf", "data/own/hall.gltf"] {
        let desk = Desk::new();
        let beside = |name: &str| format!("{}/{name}", model.rsplit_once('/').unwrap().0);
        desk.write(model, file.text("hall.bin"));
        desk.write(&beside("hall.bin"), &file.buffer);
        desk.write(&beside("textures/wall.png"), COIN);
        let printed = desk.imports(model, 0, "Objects: 3 solid, 1 goal.");
        assert!(
            printed.contains(", -49.99, ") || printed.contains(", -50.00, "),
            "{printed}"
        );
        assert_eq!(
            desk.path("data/models/yard/my hall.gltf").exists(),
            model.starts_with("..")
        );
        let _ = fs::remove_dir_all(desk.path("../art"));
        desk.runs(&["check", SCENE], 0, "route found");
    }
}

#[test]
fn an_fbx_level_is_brought_to_metres() {
    let desk = Desk::new();
    desk.write("../art/floor.fbx", include_str!("floor.fbx"));
    desk.imports("../art/floor.fbx", 0, ", 2.0");
    desk.runs(&["check", SCENE], 0, "no goal");
}

#[test]
fn a_second_import_loses_no_edit_and_no_other_model() {
    let desk = Desk::new();
    desk.write("data/models/hall.glb", "another model");
    desk.write("../hall.glb", hall().glb());
    desk.imports("../hall.glb", 0, "yard/hall.glb");
    desk.imports("../hall.glb", 0, "Wrote");
    let edited = fs::read_to_string(desk.path(SCENE))
        .unwrap()
        .replace("\"Sun\"", "\"Moon\"");
    desk.write(SCENE, &edited);
    desk.write("../hall.glb", with_goal(hall()).glb());
    desk.imports("../hall.glb", 0, "Kept");
    desk.runs(&["check", SCENE], 0, "route found");
    desk.write("../other.glb", hall().glb());
    desk.imports("../other.glb", 2, "would be lost");
    assert_eq!(fs::read_to_string(desk.path(SCENE)).unwrap(), edited);
    assert_eq!(
        fs::read(desk.path("data/models/hall.glb")).unwrap(),
        b"another model"
    );
}

#[test]
fn an_unusable_file_gets_its_cause_and_nothing_is_written() {
    let desk = Desk::new();
    let mut tiny = Gltf::default();
    tiny.block("Floor-hazard", [0.0; 3], [1.0; 3]);
    let mut cramped = tiny.json.clone();
    cramped["nodes"] = json!([{"name": "Wall", "mesh": 0, "scale": [0, 1, 1]}]);
    let cramped = Gltf {
        json: cramped,
        buffer: tiny.buffer.clone(),
    };
    let mut broken = hall();
    broken.json["accessors"][1]["bufferView"] = json!(77);
    let fbx = include_str!("floor.fbx");
    for (name, bytes, cause) in [
        ("level.stl", b"solid".to_vec(), "not a .glb"),
        ("level.obj", b"v 0 0 0".to_vec(), "no mesh"),
        ("short.glb", hall().glb()[..99].to_vec(), "cut short"),
        ("lonely.gltf", hall().text("gone.bin"), "gone.bin"),
        ("broken.glb", broken.glb(), "Export it again"),
        ("groundless.glb", tiny.glb(), "no mesh"),
        ("cramped.glb", cramped.glb(), "no floor with room"),
        ("empty.fbx", Vec::new(), "Export"),
        (
            "wrong.fbx",
            fbx.replace("0,1,2,-4", "0,1,99,-4").into(),
            "Export",
        ),
    ] {
        desk.write(name, bytes);
        let before = desk.files();
        assert!(desk.imports(name, 2, cause).contains(name));
        assert!(desk.files() == before, "{name}");
    }
    desk.write("hall.glb", hall().glb());
    let before = desk.files();
    desk.imports("gone.glb", 2, "cannot be read");
    desk.runs(&["import", "level", "hall.glb", "short.glb"], 2, ".rgs");
    desk.runs(
        &["import", "level", "hall.glb", "gone/a.rgs"],
        2,
        "folder does not exist",
    );
    assert!(desk.files() == before);
}
