//! An FBX scene's nodes, with their meshes and skins.

use super::{
    materials::Materials,
    meshes::{self, channels_of},
    pictures::Pictures,
};
use crate::import::convert::glb::add_floats;
use fyrox::fxhash::FxHashMap;
use serde_json::{json, Value};
use surefoot::internal::{limits, Document, Omissions, VISIBILITY};
use ufbx::{ElementType, Matrix, Mesh, Node, Scene};

/// For each of the scene's nodes, its index in the document. The root has none.
pub(super) type Numbers = Vec<Option<usize>>;

pub(super) fn add_all(
    document: &mut Document,
    scene: &Scene,
    pictures: Pictures,
    omissions: &mut Omissions,
) -> Result<Numbers, String> {
    let mut count = 0..;
    let numbers = scene
        .nodes
        .iter()
        .map(|node| (!node.is_root).then(|| count.next())?);
    let numbers: Numbers = numbers.collect();
    let children = |node: &Node| -> Vec<_> {
        (node.children.iter())
            .flat_map(|child| numbers[child.element.typed_id as usize])
            .collect()
    };
    document.push("scenes", json!({"nodes": children(&scene.root_node)}));
    document.json["scene"] = 0.into();
    let mut materials = Materials::new(pictures);
    let (mut shapes, mut meshes) = (FxHashMap::default(), FxHashMap::default());
    let (mut shape_vertices, mut has_hidden) = (0, false);
    for node in scene.nodes.iter().filter(|node| !node.is_root) {
        let mut json = placed(node);
        if !node.children.is_empty() {
            json["children"] = children(node).into();
        }
        if !node.visible {
            json["extensions"] = json!({VISIBILITY: {"visible": false}});
            has_hidden = true;
        }
        match node.mesh.as_deref() {
            Some(_) if is_coarser_level(node) => {
                omissions.add("all but the finest level of detail")
            }
            Some(mesh) if mesh.num_triangles > 0 => {
                let id = mesh.element.typed_id;
                if let std::collections::hash_map::Entry::Vacant(entry) = shapes.entry(id) {
                    entry.insert(meshes::primitives(
                        document,
                        mesh,
                        &mut shape_vertices,
                        omissions,
                    )?);
                }
                let looks: Vec<_> = node
                    .materials
                    .iter()
                    .map(|it| it.element.typed_id)
                    .collect();
                let key = (id, looks);
                if !meshes.contains_key(&key) {
                    let painted = paint(document, node, &shapes[&id], &mut materials, omissions)?;
                    meshes.insert(key.clone(), document.push("meshes", painted));
                }
                json["mesh"] = meshes[&key].into();
                if let Some(skin) = add_skin(document, node, mesh, &numbers) {
                    json["skin"] = skin.into();
                }
            }
            Some(mesh) if mesh.num_faces > 0 => omissions.add("points and lines"),
            _ => {}
        }
        document.push("nodes", json);
    }
    if has_hidden {
        document.push("extensionsUsed", VISIBILITY.into());
    }
    limits::check(document)?;
    Ok(numbers)
}

fn placed(node: &Node) -> Value {
    let ufbx::Transform {
        translation: at,
        rotation: turn,
        scale,
    } = node.local_transform;
    json!({
        "name": &*node.element.name,
        "translation": [at.x, at.y, at.z],
        "rotation": [turn.x, turn.y, turn.z, turn.w],
        "scale": [scale.x, scale.y, scale.z],
    })
}

/// A group of levels of detail has the finest as its first child.
fn is_coarser_level(node: &Node) -> bool {
    let mut line = std::iter::successors(Some(node), |node| node.parent.as_deref());
    line.any(|node| {
        let group = node
            .parent
            .as_deref()
            .filter(|it| it.attrib_type == ElementType::LodGroup);
        group.is_some_and(|group| group.children[0].element.typed_id != node.element.typed_id)
    })
}

/// A mesh of `primitives`, with the materials that one of its nodes has.
fn paint(
    document: &mut Document,
    node: &Node,
    primitives: &[(usize, Value)],
    materials: &mut Materials,
    omissions: &mut Omissions,
) -> Result<Value, String> {
    let (mesh, mut painted) = (
        node.mesh.as_deref().expect("it was found by its mesh"),
        Vec::new(),
    );
    for (slot, primitive) in primitives {
        let mut primitive = primitive.clone();
        if let Some(material) = node.materials.get(*slot) {
            let number = materials.add(document, material, mesh, omissions)?;
            primitive["material"] = number.into();
            // Beside a texture, they are masks for a shader that the file does not have.
            let color = &document.json["materials"][number]["pbrMetallicRoughness"];
            let attributes = primitive["attributes"].as_object_mut();
            let attributes = attributes.filter(|_| color.get("baseColorTexture").is_some());
            if attributes.and_then(|all| all.remove("COLOR_0")).is_some() {
                omissions.add("vertex colours under a texture");
            }
        }
        painted.push(primitive);
    }
    let mut json = json!({"name": &*mesh.element.name, "primitives": painted});
    let (names, weights): (Vec<_>, Vec<_>) =
        (channels_of(mesh).map(|it| (&*it.element.name, it.weight))).unzip();
    if !names.is_empty() {
        (json["weights"], json["extras"]) = (json!(weights), json!({"targetNames": names}));
    }
    Ok(json)
}

/// The node itself is the last joint, if some vertex has no other.
fn add_skin(document: &mut Document, node: &Node, mesh: &Mesh, numbers: &Numbers) -> Option<usize> {
    let skin = meshes::skin_of(mesh)?;
    let own = numbers[node.element.typed_id as usize]?;
    let clusters = skin.clusters.iter().map(|cluster| {
        let bone = cluster.bone_node.as_ref();
        let joint = bone.and_then(|bone| numbers[bone.element.typed_id as usize]);
        joint.map_or((own, node.geometry_to_node), |joint| {
            (joint, cluster.geometry_to_bone)
        })
    });
    let is_loose = |vertex: usize| {
        skin.vertices
            .get(vertex)
            .is_none_or(|it| it.num_weights == 0)
    };
    let loose = (0..mesh.num_vertices)
        .any(is_loose)
        .then_some((own, node.geometry_to_node));
    let (joints, matrices): (Vec<_>, Vec<_>) = (clusters.chain(loose))
        .map(|(joint, it)| (joint, columns(it)))
        .unzip();
    let matrices = add_floats(document, &matrices);
    Some(document.push(
        "skins",
        json!({"joints": joints, "inverseBindMatrices": matrices}),
    ))
}

fn columns(it: Matrix) -> [f32; 16] {
    let columns = [
        [it.m00, it.m10, it.m20, 0.0],
        [it.m01, it.m11, it.m21, 0.0],
        [it.m02, it.m12, it.m22, 0.0],
        [it.m03, it.m13, it.m23, 1.0],
    ];
    std::array::from_fn(|at| columns[at / 4][at % 4] as f32)
}
