//! A file's nodes and meshes come out as they were made.

use super::{file::Gltf, mesh, Studio};
use crate::support::assert_mentions;
use base64::{engine::general_purpose::STANDARD, Engine};
use fyrox::{
    core::algebra::{Point3, Vector3},
    scene::{
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            Mesh,
        },
        Scene,
    },
};
use serde_json::json;

const TEXTURE: &str = "data/sprites/hero.png";

/// An attribute at each corner of each triangle.
fn faces(mesh: &Mesh, attribute: VertexAttributeUsage) -> Vec<[Vector3<f32>; 3]> {
    let data = mesh.surfaces()[0].data();
    let data = data.data_ref();
    let read = |index: u32| {
        data.vertex_buffer
            .get(index as usize)?
            .read_3_f32(attribute)
            .ok()
    };
    let faces = data.geometry_buffer.iter();
    faces
        .map(|face| face.0.map(|index| read(index).unwrap()))
        .collect()
}

fn height(scene: &Scene, name: &str) -> f32 {
    let corners = faces(mesh(scene, name), VertexAttributeUsage::Position).concat();
    corners.iter().map(|corner| corner.y).fold(0.0, f32::max)
}

/// Meshes 1 to 4 m high, on nodes in another order, with one used twice and one not at all.
fn shuffled() -> Gltf {
    let mut file = Gltf::default();
    for height in [1.0, 2.0, 3.0, 4.0] {
        file.mesh([0.0; 3], [1.0, height, 1.0]);
    }
    for (name, mesh) in [("A", 3), ("B", 0), ("C", 3), ("D", 1)] {
        file.push("nodes", json!({"name": name, "mesh": mesh}));
    }
    file
}

#[test]
fn each_node_has_its_own_mesh_however_the_file_is_stored() {
    let (file, mut studio) = (shuffled(), Studio::new());
    studio.write("my level.bin", &file.buffer);
    let embedded = format!("data:;base64,{}", STANDARD.encode(&file.buffer));
    assert!(embedded.contains('/'));
    for (name, bytes) in [
        ("binary.glb", file.glb()),
        ("capitals.GLB", file.glb()),
        ("separate.gltf", file.text("my%20level.bin")),
        ("embedded.gltf", file.text(&embedded)),
        (
            "marked.gltf",
            [b"\xef\xbb\xbf", &*file.text("my level.bin")].concat(),
        ),
    ] {
        let scene = studio.show(name, bytes);
        let heights = ["A", "B", "C", "D"].map(|node| height(scene, node));
        assert_eq!(heights, [4.0, 1.0, 4.0, 2.0], "{name}");
    }
}

#[test]
fn objects_of_one_name_stay_apart_in_a_saved_scene() {
    let mut file = Gltf::default();
    for (name, height) in [("Box", 1.0), ("Box", 2.0), ("Box.001", 3.0)] {
        file.block(name, [0.0; 3], [1.0, height, 1.0]);
    }
    for (parent, height) in [("Left", 4.0), ("Right", 5.0)] {
        let child = file.block("Post", [0.0; 3], [1.0, height, 1.0]);
        file.push("nodes", json!({"name": parent, "children": [child]}));
    }
    let mut studio = Studio::new();
    let scene = studio.show("model.glb", file.glb());
    // The last two are the engine's own names, which stored scenes have.
    let names = ["Box", "Box.002", "Box.001", "Post+Left", "Post+Right"];
    assert_eq!(
        names.map(|name| height(scene, name)),
        [1.0, 2.0, 3.0, 4.0, 5.0]
    );
}

#[test]
fn a_bare_mesh_is_drawn_and_shaded_flat() {
    let mut file = Gltf::default();
    file.block("Box", [0.0; 3], [1.0, 2.0, 3.0]);
    file.json["materials"] = json!([]);
    file.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    let primitive = &mut file.json["meshes"][0]["primitives"][0];
    primitive.as_object_mut().unwrap().remove("material");
    primitive["attributes"]
        .as_object_mut()
        .unwrap()
        .remove("NORMAL");
    let mut studio = Studio::new();
    let scene = studio.show("model.glb", file.glb());
    assert_eq!(height(scene, "Box"), 2.0);
    let normals = faces(mesh(scene, "Box"), VertexAttributeUsage::Normal);
    assert_eq!(
        (normals[0], normals[6]),
        ([-Vector3::x(); 3], [Vector3::y(); 3])
    );
}

#[test]
fn a_mirrored_object_is_not_inside_out() {
    let mut file = Gltf::default();
    let cube = file.mesh([-1.0; 3], [1.0; 3]);
    let twice = file.push(
        "nodes",
        json!({"name": "Twice", "mesh": cube, "scale": [1, -1, 1]}),
    );
    let within = file.push("nodes", json!({"name": "Within", "mesh": cube}));
    let once =
        json!({"name": "Once", "mesh": cube, "scale": [-2, 1, 1], "children": [twice, within]});
    file.push("nodes", once);
    let mut studio = Studio::new();
    let scene = studio.show("model.glb", file.glb());
    for name in ["Once", "Twice", "Within"] {
        let mesh = mesh(scene, name);
        for face in faces(mesh, VertexAttributeUsage::Position) {
            let [a, b, c] =
                face.map(|at| mesh.global_transform().transform_point(&Point3::from(at)));
            assert!((b - a).cross(&(c - a)).dot(&a.coords) > 0.0, "{name}");
        }
    }
}

#[test]
fn only_the_default_scene_is_shown_and_a_stored_scene_loses_only_the_others() {
    let (mut file, mut studio) = (shuffled(), Studio::new());
    studio.show("model.glb", file.glb());
    file.json["scenes"] = json!([{"nodes": [0, 2]}, {"name": "Empty"}, {"nodes": [3, 1]}]);
    file.json["scene"] = json!(2.0);
    studio.export_again("model.glb", file.glb());
    studio
        .simulation
        .open(studio.folder.path().join("scene.rgs"))
        .unwrap();
    let scene = studio.simulation.scene();
    let meshes = scene.graph.linear_iter().filter(|node| node.is_mesh());
    let heights: Vec<_> = meshes
        .map(|it| (it.name(), height(scene, it.name())))
        .collect();
    assert_eq!(heights, [("B", 1.0), ("D", 2.0)]);
}

#[test]
fn each_instance_is_an_object() {
    let mut file = Gltf::default();
    let posts = file.block("Post", [0.0; 3], [1.0; 3]);
    let places = file.floats("VEC3", &[[1.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);
    file.json["nodes"][posts]["translation"] = json!([10, 0, 0]);
    file.json["nodes"][posts]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    let mut studio = Studio::new();
    let graph = &studio.show("model.glb", file.glb()).graph;
    let meshes = graph.linear_iter().filter(|node| node.is_mesh());
    let places: Vec<_> = meshes
        .map(|it| (it.name(), it.global_position().x))
        .collect();
    assert_eq!(places, [("Post.001", 11.0), ("Post.002", 12.0)]);
}

#[test]
fn strips_fans_whole_numbers_and_sparse_accessors_make_the_same_square() {
    let (mut file, mut studio) = (Gltf::default(), Studio::new());
    let strip = file.shorts("VEC3", &[[0, 0, 0], [2, 0, 0], [0, 2, 0], [2, 2, 0]]);
    let corners = file.floats("VEC3", &[[2.0, 0.0, 0.0], [2.0, 2.0, 0.0], [0.0, 2.0, 0.0]]);
    let indices = json!({"bufferView": file.view(&[1, 2, 3]), "componentType": 5121});
    let sparse = json!({"count": 3, "indices": indices, "values": {"bufferView": corners}});
    let fan = file.push(
        "accessors",
        json!({"componentType": 5126, "type": "VEC3", "count": 4, "sparse": sparse}),
    );
    for (name, positions, mode) in [("Strip", strip, 5), ("Fan", fan, 6)] {
        let mesh = file.push(
            "meshes",
            json!({"primitives": [{"attributes": {"POSITION": positions}, "mode": mode}]}),
        );
        file.push("nodes", json!({"name": name, "mesh": mesh}));
    }
    let scene = studio.show("model.glb", file.glb());
    for mesh in ["Strip", "Fan"].map(|name| mesh(scene, name)) {
        let areas = faces(mesh, VertexAttributeUsage::Position)
            .into_iter()
            .map(|[a, b, c]| (b - a).cross(&(c - a)).z / 2.0);
        assert_eq!(areas.collect::<Vec<_>>(), [2.0, 2.0]);
        assert_eq!(
            faces(mesh, VertexAttributeUsage::Normal),
            [[Vector3::z(); 3]; 2]
        );
    }
}

fn textured(uri: &str) -> Gltf {
    let mut file = shuffled();
    file.json["images"] = json!([{"uri": uri}]);
    file.json["textures"] = json!([{"source": 0}]);
    file.json["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    file
}

#[test]
fn a_texture_in_a_file_of_its_own_is_used() {
    let mut studio = Studio::new();
    studio.write("Textures/red brick.png", std::fs::read(TEXTURE).unwrap());
    let scene = studio.show(
        "models/model.glb",
        textured("Textures/red%20brick.png").glb(),
    );
    let material = mesh(scene, "A").surfaces()[0].material().data_ref();
    assert!(material
        .texture("diffuseTexture")
        .is_some_and(|texture| texture.is_ok()));
}

#[test]
fn a_model_reads_nothing_outside_the_project_and_no_buffer_that_it_does_not_use() {
    let (studio, elsewhere) = (Studio::new(), tempfile::tempdir().unwrap());
    let mut file = shuffled();
    let private = elsewhere.path().join("private.bin");
    std::fs::write(&private, &file.buffer).unwrap();
    let absolute = private.to_str().unwrap();
    let names = [
        absolute.into(),
        format!("file://{absolute}"),
        "../".repeat(40) + absolute,
    ];
    for (number, name) in names.iter().enumerate() {
        let fault = studio.export(&format!("{number}.gltf"), file.text(name));
        assert_mentions(fault.unwrap_err(), &["private.bin", "outside its folder"]);
    }
    studio.write("shared.bin", &file.buffer);
    file.push("bufferViews", json!({"buffer": 1, "byteLength": 4}));
    let mut json: serde_json::Value = serde_json::from_slice(&file.text("../shared.bin")).unwrap();
    let buffers = json["buffers"].as_array_mut().unwrap();
    buffers.push(json!({"uri": "gone.bin", "byteLength": 4}));
    studio
        .export("models/model.gltf", json.to_string())
        .unwrap();
}

#[test]
fn an_unusable_file_fails_with_its_cause() {
    let changed = |change: fn(&mut serde_json::Value)| {
        let mut file = shuffled();
        change(&mut file.json);
        file.glb()
    };
    let whole = shuffled().glb();
    let cases = [
        (textured("gone.png").glb(), "gone.png"),
        (shuffled().text("gone.bin"), "gone.bin"),
        (whole[..40].to_vec(), "cut short"),
        (whole[..whole.len() - 40].to_vec(), "binary part"),
        (Vec::new(), "JSON"),
        (
            changed(|json| json["asset"]["version"] = json!("1.0")),
            "glTF 2",
        ),
        (
            changed(|json| json["nodes"][1]["mesh"] = json!(9)),
            "node 1",
        ),
        (
            changed(|json| json["nodes"][2]["children"] = json!([2])),
            "node 2",
        ),
        (
            changed(|json| json["bufferViews"][3]["byteLength"] = json!(99999)),
            "view 3",
        ),
        (
            changed(|json| json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
            "no compression",
        ),
    ];
    let studio = Studio::new();
    for (number, (bytes, cause)) in cases.into_iter().enumerate() {
        let error = studio.export(&format!("{number}.glb"), bytes).unwrap_err();
        assert_mentions(error, &[cause]);
    }
}
