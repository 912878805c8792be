//! Models that name files outside their own folder.

use super::{hall, textured, Desk, COIN, LOGO, SCENE};
use serde_json::{json, Value};
use std::fs;

const MODEL: &str = "../art/hall.gltf";

/// Each way in which a model in `art` can name a file in `private`.
fn names_of(desk: &Desk, file: &str) -> Vec<String> {
    let real = desk.path("../private").canonicalize().unwrap().join(file);
    let absolute = real.to_str().unwrap();
    let mut names = vec![
        absolute.into(),
        format!("file://{absolute}"),
        format!("../private/{file}"),
        format!("..\\private\\{file}"),
        format!("maps/%2e%2e/..%2fprivate/{file}"),
        // The engine looks in the folders above a model too.
        format!("private/{file}"),
    ];
    #[cfg(unix)]
    {
        fs::create_dir_all(desk.path("../art")).unwrap();
        std::os::unix::fs::symlink(&real, desk.path("../art/link")).unwrap();
        std::os::unix::fs::symlink("../private", desk.path("../art/linked")).unwrap();
        names.extend(["link".into(), format!("linked/{file}")]);
    }
    names
}

#[test]
fn a_file_outside_the_folder_is_refused_by_name_until_it_is_allowed() {
    for file in ["secret.png", "secret.bin"] {
        let desk = Desk::new();
        let is_texture = file.ends_with("png");
        let secret = if is_texture {
            COIN.to_vec()
        } else {
            hall().buffer
        };
        desk.write(&format!("../private/{file}"), &secret);
        desk.write("../art/hall.bin", hall().buffer);
        for name in names_of(&desk, file) {
            let model = match is_texture {
                true => textured(hall(), &name).text("hall.bin"),
                false => hall().text(&name),
            };
            desk.write(MODEL, model);
            let before = desk.files();
            let printed = desk.imports(MODEL, 2, &format!("{file}, which is outside its folder"));
            assert!(
                printed.contains("--allow-folder") && desk.files() == before,
                "{name}"
            );

            let allowing = |folder| ["import", "level", MODEL, SCENE, "--allow-folder", folder];
            desk.runs(&allowing("data"), 2, "outside its folder");
            desk.runs(&allowing("../private"), 0, "Wrote");
            fs::rename(desk.path("../private"), desk.path("../gone")).unwrap();
            desk.runs(&["check", SCENE], 0, "no goal");
            fs::rename(desk.path("../gone"), desk.path("../private")).unwrap();
            assert_eq!(fs::read_dir(desk.path("data/models")).unwrap().count(), 2);
            fs::remove_dir_all(desk.path("data/models")).unwrap();
            fs::remove_file(desk.path(SCENE)).unwrap();
        }
    }
}

#[test]
fn a_buffer_that_is_not_used_is_not_read() {
    let desk = Desk::new();
    desk.write("../private/key", "secret");
    desk.write("../art/notes.txt", "secret");
    desk.write("../art/hall.bin", hall().buffer);
    let mut model: Value = serde_json::from_slice(&hall().text("hall.bin")).unwrap();
    for uri in ["../private/key", "notes.txt", "gone.bin"] {
        let buffers = model["buffers"].as_array_mut().unwrap();
        buffers.push(json!({"uri": uri, "byteLength": 6}));
    }
    desk.write(MODEL, model.to_string());
    let printed = desk.imports(MODEL, 0, "hall.bin");
    assert_eq!(printed.matches("Copied in").count(), 2, "{printed}");
    desk.runs(&["check", SCENE], 0, "no goal");
}

#[test]
fn a_model_among_the_assets_may_name_any_other_and_nothing_else() {
    let desk = Desk::new();
    desk.write("data/textures/wall.png", COIN);
    desk.write("wall.png", LOGO);
    let model = "data/own/hall.glb";
    desk.write(model, textured(hall(), "../../wall.png").glb());
    desk.imports(model, 2, "outside its folder");
    desk.write(model, textured(hall(), "../textures/wall.png").glb());
    assert!(!desk.imports(model, 0, "Wrote").contains("Copied"));
    assert!(desk.path("data/textures/wall.png.meta").exists());
    desk.runs(&["check", SCENE], 0, "no goal");
}
