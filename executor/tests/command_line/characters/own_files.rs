//! Which files a character's import writes and replaces.

use super::{
    assert_says,
    fbx::Fbx,
    gltf::Gltf,
    puppet::{clip, Puppet},
    Project, BONES, PREFAB,
};
use std::{fs, path::Path};

const FILES: &str = "art/model.glb data/hero.rgs";
const COPY: &str = "data/hero/model.glb";
const RECIPE: &str = "data/hero.import.toml";
const RECORD: &str = "data/hero.import.lock";

fn imported() -> Project {
    let project = Project::new();
    project.write(
        "art/model.glb",
        Gltf::of(&Puppet::with_idle_and_run(), true).glb(),
    );
    project.import(FILES, 0);
    project
}

fn new_export() -> Vec<u8> {
    Gltf::of(
        &Puppet::new([clip("Run", 0.6, 2.4), clip("Idle", 3.0, 0.0)]),
        true,
    )
    .glb()
}

#[test]
fn the_same_import_gives_the_same_bytes_and_mends_any_file_that_is_gone() {
    let whole = imported().files();
    let project = imported();
    assert!(project.files() == whole);
    project.import(FILES, 0);
    assert!(project.files() == whole);
    project.play();
    assert!(project.files() == whole, "the engine added a .meta file");
    let clips = "data/hero.clips";
    for gone in [
        &[PREFAB][..],
        &[RECIPE],
        &[RECORD],
        &[clips],
        &[COPY],
        &[PREFAB, RECIPE],
        &[PREFAB, RECIPE, clips],
    ] {
        gone.iter().for_each(|name| fs::remove_file(name).unwrap());
        project.write("data/.surefoot-a1B2c3.tmp", "half");
        project.import(FILES, 0);
        assert!(project.files() == whole, "{gone:?}");
    }
    // With nothing left to tell who wrote the copy, it is used but not claimed.
    for name in [PREFAB, RECIPE, RECORD] {
        fs::remove_file(name).unwrap();
    }
    project.import(FILES, 0);
    assert!(fs::read(PREFAB).ok() == whole[Path::new(PREFAB)]);
    assert!(!fs::read_to_string(RECORD).unwrap().contains(COPY));
}

#[test]
fn a_copy_that_the_user_has_changed_is_not_replaced() {
    let project = imported();
    project.write(COPY, new_export());
    let before = project.files();
    assert_says(
        &project.import(FILES, 2),
        &["model.glb: this has been changed"],
    );
    assert!(project.files() == before);
    project.import(&format!("{COPY} {PREFAB}"), 0);
    assert_eq!(fs::read(COPY).unwrap(), new_export());
}

#[test]
fn copies_that_only_an_old_recipe_lists_are_backed_up() {
    let project = imported();
    fs::remove_file(RECORD).unwrap();
    let recipe = fs::read_to_string(RECIPE).unwrap();
    project.write(RECIPE, format!("copies = [\"{COPY}\"]\n{recipe}"));
    // As the editor does, which copies nothing.
    project.import(&format!("{COPY} {PREFAB}"), 0);
    let old = fs::read(COPY).unwrap();
    project.write("art/model.glb", new_export());
    project.import(FILES, 0);
    assert_eq!(fs::read("import-backups/1/hero/model.glb").unwrap(), old);
    assert_eq!(fs::read(COPY).unwrap(), new_export());
    project.play().assert_is_sound(BONES, 1.8);
}

#[test]
fn a_copy_of_the_prefab_keeps_the_files_that_it_was_made_with() {
    let project = imported();
    fs::copy(PREFAB, "data/twin.rgs").unwrap();
    let shared = || [COPY, "data/hero.clips"].map(|name| fs::read(name).unwrap());
    let before = shared();
    project.write("art/model.glb", new_export());
    for _ in 0..2 {
        project.import(FILES, 0);
        assert!(shared() == before);
        project.play().assert_is_sound(BONES, 1.8);
    }
    assert_eq!(fs::read("data/hero_2/model.glb").unwrap(), new_export());
    assert!(!Path::new("data/hero_3.clips").exists());
}

#[test]
fn comments_in_the_recipe_outlast_every_change() {
    let project = imported();
    let wave = Puppet::new([clip("Wave", 1.0, 0.0)]);
    project.write("data/wave.glb", Gltf::of(&wave, false).glb());
    project.write("data/bow.glb", Gltf::of(&wave, false).glb());
    let edited = fs::read_to_string(RECIPE)
        .unwrap()
        .replace("clip_files = []", "# one\nclip_files = [ # two\n  'data\\wave.glb', # three\n  # four\n  'data/gone.glb',\n] # five")
        .replace("[corrections]", "# six\n[corrections]\n# seven\nHeight = 1.5 # eight\nspeed = 4 # nine\n# ten\nradius = 0.3 # eleven")
        .replace('\n', "\r\n");
    project.write(RECIPE, edited + "# twelve");
    project.import(
        &format!("art/model.glb data/bow.glb {PREFAB} --set height=1.6 --set radius=auto"),
        0,
    );
    let recipe = fs::read_to_string(RECIPE).unwrap();
    let comments = "one two three four five six seven eight nine ten eleven twelve".split(' ');
    for comment in comments {
        assert_eq!(
            recipe.matches(&format!("# {comment}\r\n")).count(),
            1,
            "{recipe}"
        );
    }
    assert_says(&recipe, &["Height = \"1.6\" # eight", "speed = 4 # nine"]);
    let printed = project.import(FILES, 0);
    assert_says(&printed, &["height 1.60", "speed 4.00", "bow", "wave"]);
    assert_eq!(fs::read_to_string(RECIPE).unwrap(), recipe);
}

#[test]
fn an_fbx_file_gets_only_pictures_and_only_from_its_own_folder() {
    let project = Project::new();
    let puppet = Puppet::with_idle_and_run();
    project.write("art/taxes.pdf", "private");
    project.write(
        "art/bot.fbx",
        Fbx::of(&puppet, "", Some("taxes.pdf")).binary(),
    );
    project.import("art/bot.fbx data/bot.rgs", 0);
    let holds = |part: &[u8]| {
        fs::read("data/bot/bot.glb")
            .unwrap()
            .windows(part.len())
            .any(|it| it == part)
    };
    assert!(!holds(b"private") && !holds(b"PNG"));

    project.write(
        "photo.png",
        include_bytes!("../../../../data/sprites/coin.png"),
    );
    project.write(
        "art/bot.fbx",
        Fbx::of(&puppet, "", Some("photo.png")).binary(),
    );
    let printed = project.import("art/bot.fbx data/bot.rgs", 2);
    assert_says(&printed, &["photo.png, which is outside its folder"]);
    project.import("art/bot.fbx data/bot.rgs --allow-folder .", 0);
    assert!(holds(b"PNG"));
}
