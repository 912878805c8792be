//! Materials, and the vertex data that shading needs.

use super::{file::Gltf, mesh, Studio};
use fyrox::{
    core::{algebra::Vector4, color::Color},
    graph::SceneGraph,
    material::{Material, MaterialProperty},
    scene::{
        mesh::{
            buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
            Mesh, RenderPath,
        },
        Scene,
    },
};
use serde_json::{json, Value};

const PICTURE: &[u8] = include_bytes!("../../../data/sprites/coin.png");

fn painted(material: Value) -> Gltf {
    let mut file = Gltf::default();
    file.block("Box", [0.0; 3], [1.0; 3]);
    file.json["materials"][0] = material;
    file.json["images"] = json!([{"bufferView": file.view(PICTURE)}, {"uri": "unused.png"}]);
    file.json["textures"] = json!([{"source": 0}, {"source": 1}]);
    file
}

fn material(scene: &Scene, node: &str) -> Material {
    mesh(scene, node).surfaces()[0]
        .material()
        .data_ref()
        .clone()
}

fn property(material: &Material, name: &str) -> MaterialProperty {
    let group = material.property_group_ref("properties").unwrap();
    group.property_ref(name).unwrap().clone()
}

fn tangents(mesh: &Mesh) -> Vec<Vector4<f32>> {
    let data = mesh.surfaces()[0].data_ref().data_ref();
    let corners = data.geometry_buffer.iter().flat_map(|face| face.0);
    let vertices = corners.map(|corner| data.vertex_buffer.get(corner as usize).unwrap());
    vertices
        .map(|it| it.read_4_f32(Usage::Tangent).unwrap())
        .collect()
}

#[test]
fn a_linear_colour_is_kept_as_the_engine_keeps_colours() {
    let file = painted(json!({"pbrMetallicRoughness": {"baseColorFactor": [0.216, 0, 1.0, 1]}}));
    let mut studio = Studio::new();
    let scene = studio.show("model.glb", file.glb());
    let color = property(&material(scene, "Box"), "diffuseColor");
    assert_eq!(color.as_color(), Some(Color::opaque(128, 0, 255)));
    assert!(mesh(scene, "Box").children().is_empty());
}

#[test]
fn a_double_sided_material_culls_nothing() {
    let mut studio = Studio::new();
    for is_double in [false, true] {
        let file = painted(json!({"doubleSided": is_double}));
        let material = material(studio.show(&format!("{is_double}.glb"), file.glb()), "Box");
        let shader = material.shader().data_ref();
        let mut passes = shader.definition.passes.iter();
        assert!(passes.all(|pass| pass.draw_parameters.cull_face.is_none() == is_double));
    }
}

#[test]
fn what_is_see_through_or_glows_is_drawn_by_an_overlay() {
    let mut studio = Studio::new();
    let materials = [
        json!({"alphaMode": "BLEND"}),
        json!({"emissiveFactor": [1, 0, 0]}),
        json!({"extensions": {"KHR_materials_unlit": {}}}),
        json!({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}),
    ];
    for (number, json) in materials.into_iter().enumerate() {
        let scene = studio.show(&format!("{number}.glb"), painted(json).glb());
        let (own, overlay) = (mesh(scene, "Box"), mesh(scene, "Box:overlay"));
        assert_eq!(scene.graph.node(overlay.parent()).name(), "Box");
        assert_eq!(
            (own.render_path(), overlay.render_path()),
            (RenderPath::Deferred, RenderPath::Forward)
        );
        assert_eq!(
            own.surfaces()[0].data().key(),
            overlay.surfaces()[0].data().key()
        );
        let material = material(scene, "Box:overlay");
        assert!(material.shader().data_ref().definition.passes[0]
            .draw_parameters
            .blend
            .is_some());
    }
}

#[test]
fn a_texture_has_its_transform_and_its_own_set_of_coordinates() {
    let transform = json!({"offset": [0.5, 0.25], "scale": [4, 2], "texCoord": 3});
    let diffuse = json!({"index": 0, "extensions": {"KHR_texture_transform": transform}});
    let gloss = json!({"diffuseTexture": diffuse, "glossinessFactor": 0.25});
    let mut file = painted(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": gloss}}));
    let uvs = file.floats("VEC2", &[[0.5, 0.75]; 8]);
    file.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_3"] = uvs.into();
    let mut studio = Studio::new();
    let scene = studio.show("model.glb", file.glb());
    let material = material(scene, "Box");
    assert!(material.texture("diffuseTexture").is_some());
    assert_eq!(
        property(&material, "isSpecularGlossiness").as_bool(),
        Some(true)
    );
    let rows = ["diffuseU", "diffuseV"].map(|row| property(&material, row).as_vector4().unwrap());
    assert_eq!(
        rows,
        [
            Vector4::new(4.0, 0.0, 0.5, 1.0),
            Vector4::new(0.0, 2.0, 0.25, 1.0)
        ]
    );
    let data = mesh(scene, "Box").surfaces()[0].data_ref().data_ref();
    let second = data
        .vertex_buffer
        .get(0)
        .unwrap()
        .read_2_f32(Usage::TexCoord1);
    assert_eq!(second.unwrap().as_slice(), [0.5, 0.75]);
}

#[test]
fn a_mesh_with_no_uvs_or_all_at_one_point_has_tangents_to_be_lit_by() {
    let mut studio = Studio::new();
    for has_uvs in [false, true] {
        let mut file = painted(json!({}));
        if has_uvs {
            let uvs = file.floats("VEC2", &[[0.5, 0.5]; 8]);
            file.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = uvs.into();
        }
        let scene = studio.show(&format!("{has_uvs}.glb"), file.glb());
        let mut all = tangents(mesh(scene, "Box")).into_iter();
        assert!(all.all(|it| (it.xyz().norm() - 1.0).abs() < 1e-5 && it.w.abs() == 1.0));
    }
}

#[test]
fn a_mirrored_texture_has_a_tangent_for_each_side_of_its_seam() {
    let mut file = Gltf::default();
    let corners = [
        [0.0, 0.0, 0.0],
        [0.0, 1.0, 0.0],
        [1.0, 0.0, 0.0],
        [-1.0, 0.0, 0.0],
    ];
    let attributes = json!({
        "POSITION": file.floats("VEC3", &corners),
        "NORMAL": file.floats("VEC3", &[[0.0, 0.0, 1.0]; 4]),
        "TEXCOORD_0": file.floats("VEC2", &corners.map(|[x, y, _]| [x.abs(), 1.0 - y])),
    });
    let indices = file.shorts("SCALAR", &[[0], [2], [1], [0], [1], [3]]);
    file.push(
        "meshes",
        json!({"primitives": [{"attributes": attributes, "indices": indices}]}),
    );
    file.push("nodes", json!({"name": "Face", "mesh": 0}));
    let mut studio = Studio::new();
    let [right, left] = [1.0, -1.0].map(|way| [Vector4::new(way, 0.0, 0.0, way); 3]);
    assert_eq!(
        tangents(mesh(studio.show("model.glb", file.glb()), "Face")),
        [right, left].concat()
    );
}

#[test]
fn vertex_colours_are_kept() {
    let mut file = painted(json!({}));
    let colors = file.floats("VEC3", &[[1.0, 0.5, 0.25]; 8]);
    file.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = colors.into();
    let mut studio = Studio::new();
    let scene = studio.show("model.glb", file.glb());
    let data = mesh(scene, "Box").surfaces()[0].data_ref().data_ref();
    let colors = data.vertex_buffer.attribute_view::<[u16; 4]>(Usage::Color);
    assert_eq!(colors.unwrap().get(7), Some(&[65535, 32768, 16384, 65535]));
}
