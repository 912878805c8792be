//! Which files a level's import replaces, and what it leaves after a kill.

use super::{hall, textured, with_goal, Desk, COIN, LOGO, SCENE};
use crate::gltf_file::Gltf;
use crate::judging::files_under;
use std::fs;

const MODEL: &str = "../art/hall.glb";
const COPY: &str = "data/models/yard/hall.glb";
const WALL: &str = "data/models/yard/wall.png";
const RECORD: &str = "data/models/yard.import.lock";

/// With the textured hall imported.
fn imported() -> Desk {
    let desk = Desk::new();
    desk.write(MODEL, textured(hall(), "wall.png").glb());
    desk.write("../art/wall.png", COIN);
    desk.imports(MODEL, 0, "Wrote");
    desk
}

#[track_caller]
fn assert_refused(desk: &Desk, cause: &str) {
    let before = desk.files();
    desk.imports(MODEL, 2, cause);
    assert!(desk.files() == before);
}

#[test]
fn a_file_that_no_import_wrote_is_never_replaced() {
    for has_record in [true, false] {
        let desk = Desk::new();
        desk.write(MODEL, hall().glb());
        desk.imports(MODEL, 0, "Wrote");
        if !has_record {
            fs::remove_file(desk.path(RECORD)).unwrap();
        }
        desk.write(WALL, LOGO);
        desk.write(MODEL, textured(hall(), "wall.png").glb());
        desk.write("../art/wall.png", COIN);
        assert_refused(&desk, "wall.png: no import of this name wrote");
    }
}

#[test]
fn a_copy_is_renewed_until_the_user_changes_it() {
    let desk = imported();
    desk.write("../art/wall.png", LOGO);
    desk.imports(MODEL, 0, "Copied in data/models/yard/wall.png");
    assert_eq!(desk.read(WALL), LOGO);

    let repainted = [COIN, b"repainted"].concat();
    desk.write(WALL, &repainted);
    desk.write(MODEL, textured(with_goal(hall()), "wall.png").glb());
    desk.imports(MODEL, 0, "wall.png is kept as you changed it");
    assert_eq!(
        (desk.read(WALL), desk.read(COPY)),
        (repainted, desk.read(MODEL))
    );
    desk.write("../art/wall.png", COIN);
    assert_refused(&desk, "wall.png: this has been changed");
    fs::remove_file(desk.path(WALL)).unwrap();
    desk.write(COPY, hall().glb());
    assert_refused(&desk, "hall.glb: this has been changed");
}

#[test]
fn line_ends_that_git_changed_are_no_edit() {
    let desk = Desk::new();
    let export = |file: Gltf| {
        desk.write("../hall.bin", &file.buffer);
        desk.write(
            "../hall.gltf",
            [file.text("hall.bin"), b"\n".into()].concat(),
        );
    };
    export(hall());
    desk.imports("../hall.gltf", 0, "Wrote");
    for name in [SCENE, RECORD, "data/models/yard/hall.gltf"] {
        let text = String::from_utf8(desk.read(name)).unwrap();
        desk.write(name, text.replace('\n', "\r\n"));
    }
    export(with_goal(hall()));
    desk.imports("../hall.gltf", 0, "Copied in");
}

#[test]
fn levels_of_one_name_from_equal_files_have_a_folder_each() {
    for worlds in ["data/w", "w", "../w"] {
        let desk = Desk::new();
        desk.write(MODEL, hall().glb());
        let scenes = [1, 2].map(|world| format!("{worlds}{world}/level.rgs"));
        for scene in &scenes {
            desk.write(scene, "");
            desk.runs(&["import", "level", MODEL, scene], 0, "Copied in");
        }
        desk.write(MODEL, with_goal(hall()).glb());
        desk.runs(&["import", "level", MODEL, &scenes[1]], 0, "level_2/");
        desk.runs(&["check", &scenes[0]], 0, "no goal");
        desk.runs(&["check", &scenes[1]], 0, "route found");
    }
}

#[test]
fn a_level_that_shares_its_model_moves_out_with_its_edits() {
    for has_record in [true, false] {
        let desk = imported();
        if !has_record {
            fs::remove_file(desk.path(RECORD)).unwrap();
        }
        desk.edit(SCENE);
        desk.write("data/night/yard.rgs", desk.read(SCENE));
        desk.write(MODEL, with_goal(hall()).glb());
        desk.imports(MODEL, 0, "Kept");
        assert!(String::from_utf8(desk.read(SCENE))
            .unwrap()
            .contains("Moon"));
        desk.runs(&["check", SCENE], 0, "route found");
        desk.runs(&["check", "data/night/yard.rgs"], 0, "no goal");
    }
}

#[test]
fn a_renamed_level_keeps_its_folder_and_its_id() {
    let desk = imported();
    desk.edit(SCENE);
    for ending in ["rgs", "rgs.meta"] {
        let [from, to] = ["yard", "old"].map(|name| desk.path(&format!("data/{name}.{ending}")));
        fs::rename(from, to).unwrap();
    }
    desk.write(MODEL, with_goal(hall()).glb());
    desk.imports(MODEL, 0, "yard_2/");
    assert_ne!(
        desk.read("data/yard.rgs.meta"),
        desk.read("data/old.rgs.meta")
    );
    desk.runs(&["check", "data/old.rgs"], 0, "no goal");
    desk.runs(&["import", "level", MODEL, "data/old.rgs"], 0, COPY);
    desk.runs(&["check", "data/old.rgs"], 0, "route found");
}

#[test]
fn with_no_record_what_may_have_been_changed_is_backed_up_once() {
    let desk = imported();
    fs::remove_file(desk.path(RECORD)).unwrap();
    // An export has copies of the scenes, which are no other levels.
    desk.write("build/data/yard.rgs", desk.read(SCENE));
    desk.write(WALL, LOGO);
    desk.imports(
        MODEL,
        0,
        "the old one is in import-backups/1/models/yard/wall.png",
    );
    assert_eq!(desk.read("import-backups/1/models/yard/wall.png"), LOGO);
    desk.write(MODEL, with_goal(hall()).glb());
    assert!(!desk.imports(MODEL, 0, COPY).contains("backups"));
    desk.runs(&["check", SCENE], 0, "route found");
}

#[test]
fn the_same_import_gives_the_same_bytes_with_every_meta_file() {
    let (desk, twin) = (imported(), imported());
    let first = desk.files();
    assert!(first == twin.files());
    desk.imports(MODEL, 0, "Wrote");
    assert!(first == desk.files());

    desk.runs(&["check", SCENE], 0, "no goal");
    fs::remove_file(desk.path("data/resources.registry")).unwrap();
    assert!(first == desk.files(), "the engine added a .meta file");
}

#[test]
fn a_rerun_mends_what_a_kill_leaves() {
    let whole = imported().files();
    let metas = [COPY, WALL, SCENE].map(|asset| format!("{asset}.meta"));
    let order = [RECORD, &metas[0], &metas[1], &metas[2], COPY, WALL, SCENE];
    for written in 0..order.len() {
        let desk = imported();
        for name in &order[written..] {
            fs::remove_file(desk.path(name)).unwrap();
        }
        let draft = desk
            .path(order[written])
            .with_file_name(".surefoot-a1B2c3.tmp");
        fs::write(draft, "half").unwrap();
        desk.imports(MODEL, 0, "Wrote");
        assert!(desk.files() == whole, "killed at {}", order[written]);
    }
}

#[test]
fn a_damaged_record_is_named_and_nothing_is_written() {
    let desk = imported();
    desk.write(
        RECORD,
        [&b"<<<<<<< ours\n"[..], &desk.read(RECORD)].concat(),
    );
    assert_refused(&desk, "yard.import.lock: line 1");
}

#[test]
fn a_stored_level_is_imported_again_with_its_record_or_without() {
    for (has_record, is_edited) in [(true, false), (false, false), (true, true), (false, true)] {
        let desk = Desk::new();
        let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures");
        for (name, bytes) in files_under(format!("{stored}/imported-level").as_ref()) {
            bytes
                .into_iter()
                .for_each(|bytes| desk.write(&format!("data/{}", name.display()), bytes));
        }
        if has_record {
            fs::copy(format!("{stored}/yard.import.lock"), desk.path(RECORD)).unwrap();
        }
        desk.write(
            "../floor.fbx",
            include_str!("floor.fbx").to_owned() + "\n; exported again\n",
        );
        if is_edited {
            desk.edit(SCENE);
        }
        let printed = desk.imports("../floor.fbx", 0, "Copied in data/models/yard/floor.glb");
        assert_eq!(printed.contains("Kept"), is_edited);
        fs::remove_file(desk.path("data/models/yard/floor.fbx")).unwrap();
        desk.runs(&["check", SCENE], 0, "no goal");
    }
}
