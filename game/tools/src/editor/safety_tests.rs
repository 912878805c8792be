//! What keeps the editor from losing or leaking the user's work.

use super::{export_folder::Export, script_picker::matches_of};
use fyrox::{
    graph::NodeMapping,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::Scene,
};
use std::{fs, path::Path};
use surefoot::{
    internal::{inherit_fields, keep_values_of_twins},
    Dasher,
};

fn write_all(root: &Path, files: &[&str]) {
    for file in files.iter().map(|file| root.join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
}

/// The file that stops an export to `folder`, in a project that has these files too.
fn foreign_file(folder: &str, files: &[&str], may_lack_program: bool) -> Option<String> {
    let project = tempfile::tempdir().unwrap();
    write_all(
        project.path(),
        &["data/level.rgs", "executor-wasm/index.html", "Cargo.toml"],
    );
    write_all(project.path(), files);
    let export = Export {
        project: project.path(),
        assets: &["./data/".into()],
        folder: Path::new(folder),
    };
    let file = export.foreign_file(may_lack_program)?;
    Some(file.to_string_lossy().replace('\\', "/"))
}

#[test]
fn export_may_replace_nothing_but_an_earlier_export() {
    let desktop = [
        "build/executor",
        "build/executor.d",
        "build/fyrox.log",
        "build/data/level.rgs",
        "build/data/resources.registry",
        "build/data/deleted.png",
        "build/data/deleted.png.meta",
    ];
    let web = [
        "build/index.html",
        "build/pkg/executor_wasm_bg.wasm",
        "build/data/level.rgs",
    ];
    for export in [&[][..], &desktop, &web] {
        assert_eq!(foreign_file("build", export, false), None);
        for own in [
            "build/notes.txt",
            "build/data/mine.png",
            "build/saves/executor",
        ] {
            let files = [export, &[own]].concat();
            assert_eq!(foreign_file("build", &files, true).as_deref(), Some(own));
        }
    }
    let assets_alone = ["copy/data/level.rgs"];
    assert!(foreign_file("copy", &assets_alone, false).is_some());
    assert_eq!(foreign_file("copy", &assets_alone, true), None);
    for folder in [".", "data", "executor-wasm", "Cargo.toml"] {
        assert!(
            foreign_file(folder, &["executor.exe"], true).is_some(),
            "{folder}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_live_folder_is_its_owner_s_alone() {
    use std::os::unix::fs::PermissionsExt;
    let folder = super::live::private_folder().unwrap();
    assert_eq!(
        folder.path().metadata().unwrap().permissions().mode() & 0o777,
        0o700
    );
}

#[test]
fn scripts_are_listed_by_name_and_found_by_any_part_of_it() {
    let names = [
        "<No Script>",
        "WallClimber",
        "PlayerMovement",
        "MovingPlatform",
        "Dasher",
    ];
    let found = |search| {
        let items = matches_of(&names.map(String::from), search);
        Vec::from_iter(items.into_iter().map(|item| names[item]))
    };
    let sorted = [
        "<No Script>",
        "Dasher",
        "MovingPlatform",
        "PlayerMovement",
        "WallClimber",
    ];
    assert_eq!(found(""), sorted);
    assert_eq!(found("PLA"), ["PlayerMovement", "MovingPlatform"]);
    assert_eq!(found("wall cl"), ["WallClimber"]);
}

#[test]
fn the_second_of_two_scripts_of_a_type_keeps_its_fields_when_the_first_is_removed() {
    let mut prefab = Scene::new();
    let root = prefab.graph.get_root();
    for distance in [1.0, 2.0] {
        let mut script = Dasher::default();
        *script.distance = distance;
        prefab.graph[root].add_script(script);
    }
    let prefab = ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, prefab));
    let mut scene = Scene::new();
    let instance = prefab.instantiate(&mut scene);
    scene.graph[instance].remove_script(0);
    keep_values_of_twins(&mut scene.graph[instance]);
    inherit_fields(&mut scene.graph, &Default::default());
    let left = scene.graph[instance].try_get_script::<Dasher>().unwrap();
    assert_eq!(*left.distance, 2.0);
}
