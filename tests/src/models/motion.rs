//! Clips and skins move as the file has them.

use super::{file::Gltf, mesh, Studio};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{
        animation::{AnimationPlayer, AnimationPoseExt},
        mesh::buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
        node::Node,
        Scene,
    },
};
use serde_json::json;

/// The node of a box with one channel, at each of some times.
fn played<const N: usize>(
    (path, interpolation): (&str, &str),
    (keys, values): (&[f32], &[[f32; N]]),
    times: &[f32],
) -> Vec<Node> {
    let mut file = Gltf::default();
    let node = file.block("Box", [0.0; 3], [1.0; 3]);
    let offsets = file.floats("VEC3", &[[0.0, 1.0, 0.0]; 8]);
    file.json["meshes"][0]["primitives"][0]["targets"] =
        json!([{"POSITION": offsets}, {"POSITION": offsets}]);
    let clip = file.clip("Move");
    file.channel(clip, (node, path, interpolation), keys, values);
    let model = Studio::new().export("model.glb", file.glb()).unwrap();
    let mut scene = Scene::new();
    model.instantiate(&mut scene);
    let graph = &mut scene.graph;
    let player = graph
        .linear_iter()
        .find_map(|it| it.cast::<AnimationPlayer>());
    let mut clip = player.unwrap().animations().iter().next().unwrap().clone();
    clip.set_loop(false);
    let at = |time: &f32| {
        clip.set_time_position(*time).tick(0.0);
        clip.pose().apply(graph);
        graph.find_by_name_from_root("Box").unwrap().1.clone()
    };
    times.iter().map(at).collect()
}

fn about_y(degrees: f32) -> [f32; 4] {
    let (sine, cosine) = (degrees.to_radians() / 2.0).sin_cos();
    [0.0, sine, 0.0, cosine]
}

#[track_caller]
fn assert_turns(nodes: &[Node], degrees: &[f32]) {
    for (node, degrees) in nodes.iter().zip(degrees) {
        let wanted = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), degrees.to_radians());
        let off = (wanted.inverse() * **node.local_transform().rotation())
            .imag()
            .norm();
        assert!((2.0 * off).to_degrees() < 0.03, "{degrees}: {off}");
    }
}

#[test]
fn a_slight_sway_and_a_slight_breath_are_kept() {
    let sway = [0.0, 0.5, 0.0].map(about_y);
    assert_turns(
        &played(
            ("rotation", "LINEAR"),
            (&[0.0, 1.0, 2.0], &sway),
            &[0.5, 1.0],
        ),
        &[0.25, 0.5],
    );
    let breath = [[1.0; 3], [1.01; 3], [1.0; 3]];
    let nodes = played(("scale", "LINEAR"), (&[0.0, 1.0, 2.0], &breath), &[1.0]);
    assert_eq!(nodes[0].local_transform().scale().x, 1.01);
}

#[test]
fn a_turn_goes_the_short_way_at_an_even_rate() {
    let keys = [about_y(10.0), about_y(170.0).map(|it| -it)];
    let nodes = played(
        ("rotation", "LINEAR"),
        (&[0.0, 1.0], &keys),
        &[0.1, 0.3, 0.5, 0.85],
    );
    assert_turns(&nodes, &[26.0, 58.0, 90.0, 146.0]);
}

#[test]
fn a_step_holds_until_the_next_key() {
    let keys = [0.0, 1.0, 2.0].map(|x| [x, 0.0, 0.0]);
    let nodes = played(
        ("translation", "STEP"),
        (&[0.0, 1.0, 2.0], &keys),
        &[0.99, 1.0, 1.99],
    );
    let places: Vec<_> = nodes
        .iter()
        .map(|it| it.local_transform().position().x)
        .collect();
    assert_eq!(places, [0.0, 1.0, 1.0]);
}

#[test]
fn a_spline_follows_its_slopes_even_between_equal_values() {
    // It is x = t (2 - t).
    let keys = [0.0, 0.0, 2.0, -2.0, 0.0, 0.0].map(|x| [x, 0.0, 0.0]);
    let times = [0.13, 0.5, 1.0, 1.77];
    let nodes = played(("translation", "CUBICSPLINE"), (&[0.0, 2.0], &keys), &times);
    for (node, time) in nodes.iter().zip(times) {
        assert!((node.local_transform().position().x - time * (2.0 - time)).abs() < 5e-4);
    }
}

#[test]
fn each_blend_shape_has_its_own_weights() {
    let nodes = played(
        ("weights", "LINEAR"),
        (&[0.0, 1.0], &[[0.0], [1.0], [0.5], [0.0]]),
        &[0.5],
    );
    let weights: Vec<_> = nodes[0]
        .as_mesh()
        .blend_shapes()
        .iter()
        .map(|it| it.weight)
        .collect();
    assert_eq!(weights, [25.0, 50.0]);
}

#[test]
fn a_skin_of_more_joints_than_the_engine_draws_with_is_drawn_in_parts() {
    const JOINTS: u16 = 600;
    let mut file = Gltf::default();
    let each = || (0..JOINTS).flat_map(|joint| [0.0, 1.0, 2.0].map(|corner| (joint, corner)));
    let corners: Vec<_> = each()
        .map(|(joint, corner)| [joint.into(), corner, corner * corner])
        .collect();
    let joints: Vec<_> = each().map(|(joint, _)| [joint, 0, 0, 0]).collect();
    let attributes = json!({
        "POSITION": file.floats("VEC3", &corners),
        "JOINTS_0": file.shorts("VEC4", &joints),
        "WEIGHTS_0": file.floats("VEC4", &vec![[0.5, 0.0, 0.0, 0.0]; corners.len()]),
    });
    let bones: Vec<_> = (0..JOINTS)
        .map(|it| file.push("nodes", json!({"name": it.to_string()})))
        .collect();
    file.push(
        "meshes",
        json!({"primitives": [{"attributes": attributes}]}),
    );
    let body = file.push("nodes", json!({"name": "Body", "mesh": 0, "skin": 0}));
    file.json["skins"] = json!([{"joints": bones}]);
    // The joints are in no scene.
    file.json["scenes"] = json!([{"nodes": [body]}]);
    let mut studio = Studio::new();
    let (scene, mut count) = (studio.show("model.glb", file.glb()), 0);
    for surface in mesh(scene, "Body").surfaces() {
        assert!(surface.bones().len() <= 255);
        for vertex in surface.data_ref().data_ref().vertex_buffer.iter() {
            let bone =
                surface.bones()[usize::from(vertex.read_4_u8(Usage::BoneIndices).unwrap().x)];
            let joint = vertex.read_3_f32(Usage::Position).unwrap().x;
            assert_eq!(scene.graph[bone].name(), joint.to_string());
            assert_eq!(vertex.read_4_f32(Usage::BoneWeight).unwrap().x, 1.0);
            count += 1;
        }
    }
    assert_eq!(count, 3 * JOINTS);
}

#[test]
fn a_scene_stored_with_no_overlay_gets_one_that_follows_its_bones() {
    let mut file = Gltf::default();
    let [body, bone] = ["Body", "Bone"].map(|name| file.block(name, [0.0; 3], [1.0; 3]));
    let (joints, weights) = (
        file.shorts("VEC4", &[[0; 4]; 8]),
        file.floats("VEC4", &[[0.25; 4]; 8]),
    );
    let attributes = &mut file.json["meshes"][body]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (joints.into(), weights.into());
    (file.json["skins"], file.json["nodes"][body]["skin"]) =
        (json!([{"joints": [bone]}]), json!(0));
    let mut studio = Studio::new();
    studio.show("model.glb", file.glb());
    file.json["materials"][0]["alphaMode"] = json!("BLEND");
    studio.export_again("model.glb", file.glb());
    studio
        .simulation
        .open(studio.folder.path().join("scene.rgs"))
        .unwrap();
    let scene = studio.simulation.scene();
    let bones = mesh(scene, "Body:overlay").surfaces()[0].bones();
    assert_eq!(bones, [mesh(scene, "Bone").handle()]);
}
