//! A second import keeps corrections, and edits to the prefab.

use super::{
    ahead, assert_says,
    gltf::Gltf,
    puppet::{clip, Puppet, Vec3},
    Play, Project, BONES, PREFAB,
};
use fyrox::{
    core::futures::executor::block_on,
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{animation::absm::prelude::*, base::BaseBuilder, pivot::PivotBuilder, Scene},
};
use std::fs;
use surefoot::{
    trial::{save_scene, Loader, Simulation},
    Dasher, PieceKind, PlayerMovement,
};

const FILES: &str = "data/model.glb data/hero.rgs";

fn puppet() -> Puppet {
    Puppet::new([
        clip("Idle", 2.0, 0.0),
        clip("Run", 0.8, 2.4),
        clip("Charge", 0.6, 2.4),
    ])
}

#[test]
fn corrections_last_until_they_are_taken_back_or_their_clip_has_gone() {
    let project = Project::new();
    project.write("data/model.glb", Gltf::of(&puppet(), true).glb());
    project.import(&format!("{FILES} --set Height=1.2 --set run=charge"), 0);
    assert_says(
        &project.import(FILES, 0),
        &["height 1.20 metres; corrected", "run Charge corrected"],
    );
    project.play().assert_is_sound(BONES, 1.2);

    let recipe = fs::read_to_string("data/hero.import.toml").unwrap();
    project.write(
        "data/hero.import.toml",
        format!(
            "\u{feff}{}",
            recipe.replace("\"1.2\"", "2").replace('\n', "\r\n")
        ),
    );
    project.write(
        "data/model.glb",
        Gltf::of(&Puppet::with_idle_and_run(), true).glb(),
    );
    assert_says(
        &project.import(FILES, 0),
        &["height 2.00", "run Run", "`run` cannot be \"charge\""],
    );
    assert_says(
        &project.import(&format!("{FILES} --set height=auto"), 0),
        &["height 1.80"],
    );
    project.play().assert_is_sound(BONES, 1.8);
}

#[test]
fn a_stored_character_plays_and_is_imported_again() {
    let project = Project::new();
    let stored = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/fixtures/imported-character"
    );
    for file in fs::read_dir(stored).unwrap().flatten() {
        project.write(
            &format!("data/{}", file.file_name().display()),
            fs::read(file.path()).unwrap(),
        );
    }
    project.play().assert_is_sound(BONES, 1.5);
    assert_says(
        &project.import(FILES, 0),
        &["height 1.50 metres; corrected"],
    );
    project.play().assert_is_sound(BONES, 1.5);
}

#[test]
fn files_of_clips_are_remembered() {
    let project = Project::new();
    project.write(
        "data/model.glb",
        Gltf::of(&Puppet::new([clip("Idle", 2.0, 0.0)]), true).glb(),
    );
    let run = Puppet {
        unit: 100.0,
        ..Puppet::new([clip("Take 001", 0.8, 2.4)])
    };
    project.write("jog.glb", Gltf::of(&run, false).glb());
    project.import("data/model.glb jog.glb data/hero.rgs", 0);
    fs::remove_file("jog.glb").unwrap();
    assert_says(&project.import(FILES, 0), &["run jog", "steps at 3.00"]);
    project.play().assert_is_sound(BONES, 1.8);
}

#[test]
fn edits_to_the_prefab_outlast_a_new_export_and_another_model() {
    let project = Project::new();
    project.write("data/model.glb", Gltf::of(&puppet(), true).glb());
    project.import(FILES, 0);
    let mut scene = Loader::of(Simulation::new().engine()).load(PREFAB).unwrap();
    let graph = &mut scene.graph;
    let root = graph.get_root();
    graph[root].add_script(Dasher::default());
    *graph[root]
        .try_get_script_mut::<PlayerMovement>()
        .unwrap()
        .run_speed = 4.0;
    let hat = PivotBuilder::new(BaseBuilder::new().with_name("Hat")).build(graph);
    graph.link_nodes(hat, graph.find_by_name_from_root("Head").unwrap().0);
    let machine = graph
        .linear_iter_mut()
        .find_map(|node| node.cast_mut::<AnimationBlendingStateMachine>());
    machine
        .unwrap()
        .machine_mut()
        .set_parameter("isWaving", Parameter::Rule(false));
    save_scene(&mut scene, PREFAB).unwrap();

    let mut changed = puppet();
    changed.clips.reverse();
    changed.add("Tail", Some(0), [0.0, 0.0, -0.2], Some([0.05; 3]), None);
    for model in ["data/model.glb", "data/other.glb"] {
        project.write(model, Gltf::of(&changed, true).glb());
        project.import(&format!("{model} {PREFAB}"), 0);
        let mut play = project.play();
        play.assert_is_sound(BONES, 1.8);
        play.run(ahead(1.0), 1.0);
        assert!((play.0.row().unwrap().velocity[2] - 4.0).abs() < 0.01);
        assert_eq!(play.place("Hat"), play.place("Head"));
        assert!(play.node("hero").has_script::<Dasher>());
        let machine = play
            .node("Animator")
            .cast::<AnimationBlendingStateMachine>()
            .unwrap();
        assert!(machine.machine().parameters().get("isWaving").is_some());
        let heads = play
            .0
            .scene()
            .graph
            .linear_iter()
            .filter(|node| node.name() == "Head");
        assert_eq!(heads.count(), 1);
    }
}

#[test]
fn an_instance_in_a_saved_level_follows_each_import() {
    let project = Project::new();
    project.write("data/model.glb", Gltf::of(&puppet(), true).glb());
    project.import(FILES, 0);
    let (simulation, mut level) = (Simulation::new(), Scene::new());
    let floor = PieceKind::Block.build(&mut level.graph);
    level.graph[floor]
        .local_transform_mut()
        .set_position(Vec3::y() * -0.5)
        .set_scale(Vec3::new(200.0, 1.0, 200.0));
    let parts = level.graph[floor].children().to_vec();
    parts
        .into_iter()
        .for_each(|part| level.graph[part].set_name("Part"));
    let resources = &simulation.engine().resource_manager;
    resources.update_or_load_registry();
    block_on(resources.request::<Model>(PREFAB))
        .unwrap()
        .instantiate(&mut level);
    save_scene(&mut level, "data/level.rgs").unwrap();

    let mut grown = puppet();
    grown.add("Tail", Some(0), [0.0, 0.0, -0.2], Some([0.05; 3]), None);
    grown.bones.swap(1, 4);
    for (export, height) in [(puppet(), 1.8), (grown, 1.2)] {
        project.write("data/model.glb", Gltf::of(&export, true).glb());
        project.import(&format!("{FILES} --set height={height}"), 0);
        let mut play = Play(Simulation::new());
        play.0.open("data/level.rgs").unwrap();
        play.assert_is_sound(BONES, height);
    }
    assert!(!std::path::Path::new("data/hero_2.clips").exists());
}
