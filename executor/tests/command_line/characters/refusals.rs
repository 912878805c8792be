//! What cannot be used is named with its cause, and nothing is written.

use super::{assert_exits, assert_says, fbx::Fbx, gltf::Gltf, puppet::Puppet, Project, TRIAL};

#[test]
fn an_unusable_file_or_correction_leaves_the_project_as_it_was() {
    let project = Project::new();
    let good = Puppet::with_idle_and_run();
    let changed = |change: fn(&mut Puppet)| {
        let mut puppet = good.clone();
        change(&mut puppet);
        Gltf::of(&puppet, false).glb()
    };
    let (glb, fbx) = (
        Gltf::of(&good, true).glb(),
        Fbx::of(&good, "", None).binary(),
    );
    for (name, bytes) in [
        ("good.glb", glb.clone()),
        ("cut.glb", glb[..glb.len() / 2].to_vec()),
        ("cut.fbx", fbx[..fbx.len() / 2].to_vec()),
        ("empty.fbx", Vec::new()),
        (
            "words.fbx",
            "This is not a model, but only some words.\n".into(),
        ),
        (
            "pointer.glb",
            "version https://git-lfs.example/spec/v1\n".into(),
        ),
        ("model.stl", "solid".into()),
        ("alone.gltf", Gltf::of(&good, true).text(Some("gone.bin"))),
        (
            "bones.glb",
            changed(|it| it.bones.iter_mut().for_each(|bone| bone.half = None)),
        ),
        ("still.glb", changed(|it| it.clips.clear())),
        (
            "stranger.glb",
            changed(|it| {
                it.bones
                    .iter_mut()
                    .for_each(|bone| bone.name += "_of_another")
            }),
        ),
        (
            "askew.glb",
            changed(|it| {
                it.bones
                    .iter_mut()
                    .for_each(|bone| bone.position = bone.position.zxy())
            }),
        ),
        ("point.glb", changed(|it| it.unit = 0.0)),
        ("data/notes.rgs", "Something of the user's.".into()),
    ] {
        project.write(name, bytes);
    }
    project.write(
        "level.toml",
        TRIAL.replace("prefab = \"data/hero.rgs\"", "PlayerMovement = {}"),
    );
    assert_exits(
        &project.folder,
        &["trial", "level.toml", "--save-scene", "data/level.rgs"],
        0,
        "",
    );
    let before = project.files();
    for (arguments, cause) in [
        ("gone.glb data/hero.rgs", "gone.glb: cannot be read"),
        ("cut.glb data/hero.rgs", "cut.glb: this is not a whole glTF"),
        (
            "cut.fbx data/hero.rgs",
            "cut.fbx: it cannot be read as a model",
        ),
        ("empty.fbx data/hero.rgs", "empty or cut short"),
        (
            "words.fbx data/hero.rgs",
            "words.fbx: it cannot be read as a model",
        ),
        ("pointer.glb data/hero.rgs", "Git LFS"),
        (
            "model.stl data/hero.rgs",
            "not a .glb, .gltf, .vrm, .fbx or .obj",
        ),
        ("alone.gltf data/hero.rgs", "gone.bin"),
        ("bones.glb data/hero.rgs", "has no mesh"),
        ("point.glb data/hero.rgs", "has no size"),
        (
            "good.glb still.glb data/hero.rgs",
            "still.glb: it has no clips",
        ),
        (
            "good.glb stranger.glb data/hero.rgs",
            "stranger.glb: it is for another skeleton",
        ),
        ("good.glb askew.glb data/hero.rgs", "other axes"),
        ("good.glb still.glb", "ends in .rgs"),
        ("good.glb data/gone/hero.rgs", "folder does not exist"),
        ("good.glb data/notes.rgs", "not an imported character"),
        ("good.glb data/level.rgs", "not an imported character"),
        (
            "good.glb data/hero.rgs --set height=NaN",
            "metres from 0.05 to 100",
        ),
        (
            "good.glb data/hero.rgs --set run=Dance",
            "\"Idle\", \"Run\"",
        ),
        (
            "good.glb data/hero.rgs --set facing=+Y",
            "one of +Z, -Z, +X, -X",
        ),
        ("good.glb data/hero.rgs --set hidden=Body", "Hide fewer"),
        (
            "good.glb data/hero.rgs --set heigth=2",
            "`heigth` is not something to correct",
        ),
    ] {
        let printed = project.import(arguments, 2);
        assert_says(&printed, &[cause]);
        assert!(!printed.contains("panicked"), "{printed}");
        assert!(project.files() == before, "{arguments}");
    }
}

#[test]
fn a_trial_refuses_a_prefab_that_it_cannot_play() {
    let project = Project::new();
    project.write(
        "data/model.glb",
        Gltf::of(&Puppet::with_idle_and_run(), true).glb(),
    );
    project.import("data/model.glb data/hero.rgs", 0);
    let flat =
        "world = \"2d\"\nseconds = 1\ncharacter = { feet = [0, 0], prefab = \"data/hero.rgs\" }";
    for (trial, cause) in [
        (
            TRIAL.replace("hero", "gone"),
            "`character.prefab`: data/gone.rgs",
        ),
        (
            TRIAL.replace("prefab", "size = [1, 2], prefab"),
            "its own size and scripts",
        ),
        (flat.into(), "needs world = \"3d\""),
    ] {
        project.write("trial.toml", trial);
        assert_exits(&project.folder, &["trial", "trial.toml"], 2, cause);
    }
}
