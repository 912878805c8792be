//! Edits to a prefab's clips and bones outlast a new export.

use super::{
    assert_says,
    gltf::Gltf,
    puppet::{clip, Puppet},
    Project, BONES, PREFAB,
};
use fyrox::{
    generic_animation::AnimationTracksDataResource,
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationPlayer},
        graph::Graph,
        Scene,
    },
};
use surefoot::{
    trial::{save_scene, Loader, Simulation},
    Hazard,
};

fn export(project: &Project, name: &str, idle_seconds: f32, has_tail: bool) -> String {
    let mut puppet = Puppet::new([clip("Idle", idle_seconds, 0.0), clip("Run", 0.8, 2.4)]);
    if has_tail {
        puppet.add("Tail", Some(0), [0.0, 0.0, -0.2], Some([0.05; 3]), None);
    }
    project.write(name, Gltf::of(&puppet, true).glb());
    project.import(&format!("{name} {PREFAB}"), 0)
}

fn open() -> Scene {
    Loader::of(Simulation::new().engine()).load(PREFAB).unwrap()
}

fn player(graph: &mut Graph) -> &mut AnimationPlayer {
    let (clips, _) = graph.find_by_name_from_root("Clips").unwrap();
    graph[clips].cast_mut().unwrap()
}

fn clip_named(graph: &mut Graph, name: &str) -> Animation {
    let clips = player(graph).animations();
    clips.find_by_name_ref(name).unwrap().1.clone()
}

/// Each track's bone, and its value a third of the way through.
fn pose(name: &str) -> Vec<String> {
    let mut graph = open().graph;
    let clip = clip_named(&mut graph, name);
    let (data, time) = (
        clip.tracks_data().data_ref(),
        clip.time_slice().start + clip.length() / 3.0,
    );
    let bone = |id| graph[clip.track_bindings()[&id].target()].name();
    let tracks = data.tracks().iter();
    tracks
        .map(|track| {
            format!(
                "{} {:.3?}",
                bone(track.id()),
                track.fetch(time).unwrap().value
            )
        })
        .collect()
}

#[test]
fn a_clip_that_was_edited_or_copied_keeps_its_keys_until_it_is_set_to_auto() {
    let project = Project::new();
    export(&project, "art/model.glb", 2.0, false);
    let models = pose("run");
    let mut scene = open();
    let mut copy = clip_named(&mut scene.graph, "run");
    copy.set_name("flee");
    let mut keys = copy.tracks_data().data_ref().clone();
    let curve = keys.tracks[0].data_container_mut().curve_mut(1).unwrap();
    curve.keys_values().for_each(|value| *value += 0.25);
    let clips = player(&mut scene.graph).animations_mut();
    clips.add(copy);
    let (_, run) = clips.find_by_name_mut("run").unwrap();
    run.set_tracks_data(AnimationTracksDataResource::new_embedded(keys));
    save_scene(&mut scene, PREFAB).unwrap();
    let edited = pose("run");
    assert_ne!(edited, models);

    for model in ["art/model.glb", "art/other.glb"] {
        assert_says(
            &export(&project, model, 3.0, true),
            &["`run` keeps its edited keys"],
        );
        assert_eq!(
            (pose("run"), pose("flee")),
            (edited.clone(), models.clone())
        );
    }
    project.import(&format!("art/other.glb {PREFAB} --set run=auto"), 0);
    project.play().assert_is_sound(BONES, 1.8);
}

#[test]
fn what_was_set_on_a_bone_outlasts_an_export_with_another_bone() {
    let project = Project::new();
    export(&project, "art/model.glb", 2.0, false);
    let mut scene = open();
    let (head, _) = scene.graph.find_by_name_from_root("Head").unwrap();
    scene.graph[head].add_script(Hazard::default());
    scene.graph[head].set_tag("weak spot".into());
    save_scene(&mut scene, PREFAB).unwrap();
    let head = || {
        open()
            .graph
            .find_by_name_from_root("Head")
            .unwrap()
            .1
            .clone()
    };
    export(&project, "art/model.glb", 2.0, true);
    assert!(head().has_script::<Hazard>() && head().tag() == "weak spot");
    assert!(open().graph.find_by_name_from_root("Tail").is_some());
    export(&project, "art/other.glb", 2.0, false);
    assert!(head().has_script::<Hazard>());
}

#[test]
fn a_long_clip_is_taken_whole_or_refused() {
    let project = Project::new();
    export(&project, "art/model.glb", 45.0, false);
    assert!((clip_named(&mut open().graph, "idle").length() - 45.0).abs() < 0.1);
    project.write(
        "art/model.glb",
        Gltf::of(&Puppet::new([clip("Idle", 610.0, 0.0)]), true).glb(),
    );
    let printed = project.import(&format!("art/model.glb {PREFAB}"), 2);
    assert_says(&printed, &["\"Idle\" is longer than the 600 s"]);
}
