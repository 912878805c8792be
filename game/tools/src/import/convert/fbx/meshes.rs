//! An FBX mesh as glTF primitives: one for each of its materials.

use crate::import::convert::glb::{
    add_accessor, add_floats, add_indices, set_bounds, FLOAT, UNSIGNED_INT, UNSIGNED_SHORT,
};
use bytemuck::cast_slice;
use fyrox::fxhash::FxHashMap;
use serde_json::{json, Value};
use surefoot::internal::{limits, Document, Omissions};
use ufbx::{BlendChannel, BlendShape, Mesh, MeshPart, SkinDeformer, Vec3};

/// How many sets of texture coordinates the loader draws with.
pub(super) const UV_SETS: usize = 2;
/// Sets of four joints. The loader keeps the heaviest four, and tells if the rest matter.
const JOINT_SETS: usize = 2;

/// What one corner of a face has of its own.
#[derive(Clone, Copy)]
struct Corner {
    vertex: usize,
    normal: [f32; 3],
    uvs: [[f32; 2]; UV_SETS],
    color: [f32; 4],
}

pub(super) fn channels_of(mesh: &Mesh) -> impl Iterator<Item = &BlendChannel> {
    let all = mesh.blend_deformers.iter().flat_map(|it| &it.channels);
    all.filter(|channel| channel.target_shape.is_some())
}

pub(super) fn skin_of(mesh: &Mesh) -> Option<&SkinDeformer> {
    let skin = mesh.skin_deformers.first()?;
    (!skin.clusters.is_empty()).then_some(skin)
}

fn narrow(vector: Vec3) -> [f32; 3] {
    [vector.x as f32, vector.y as f32, vector.z as f32]
}

/// Each with the slot of its material, which is a node's to fill.
pub(super) fn primitives(
    document: &mut Document,
    mesh: &Mesh,
    shape_vertices: &mut u64,
    omissions: &mut Omissions,
) -> Result<Vec<(usize, Value)>, String> {
    if mesh
        .vertex_indices
        .iter()
        .any(|it| *it as usize >= mesh.vertices.len())
    {
        return Err("a face names a vertex that is not there. Export it again".into());
    }
    if mesh.num_point_faces + mesh.num_line_faces > 0 {
        omissions.add("points and lines");
    }
    if channels_of(mesh).any(|channel| channel.keyframes.len() > 1) {
        omissions.add("in-between blend shapes");
    }
    if skin_of(mesh).is_some_and(|it| it.skinning_method == ufbx::SkinningMethod::DualQuaternion) {
        omissions.add("dual quaternion skinning");
    }
    // Exporters leave lists that are all white or all black.
    let is_all =
        |shade| (mesh.vertex_color.values.iter()).all(|it| [it.x, it.y, it.z] == [shade; 3]);
    let has_colors = !is_all(1.0) && !is_all(0.0);
    let mut primitives = Vec::new();
    for part in mesh.material_parts.iter().filter(|it| it.num_triangles > 0) {
        let (corners, indices) = triangulate(mesh, part);
        *shape_vertices += (corners.len() * channels_of(mesh).count()) as u64;
        limits::SHAPE_VERTICES.check(*shape_vertices)?;
        let positions: Vec<_> = corners
            .iter()
            .map(|it| narrow(mesh.vertices[it.vertex]))
            .collect();
        let normals: Vec<_> = corners.iter().map(|it| it.normal).collect();
        let place = add_floats(document, &positions);
        set_bounds(document, place, &positions);
        let mut attributes = json!({"POSITION": place, "NORMAL": add_floats(document, &normals)});
        for set in 0..mesh.uv_sets.len().min(UV_SETS) {
            let uvs: Vec<_> = corners.iter().map(|it| it.uvs[set]).collect();
            attributes[format!("TEXCOORD_{set}")] = add_floats(document, &uvs).into();
        }
        if has_colors {
            let colors: Vec<_> = corners.iter().map(|it| it.color).collect();
            attributes["COLOR_0"] = add_floats(document, &colors).into();
        }
        if let Some(skin) = skin_of(mesh) {
            add_weights(document, &mut attributes, skin, &corners);
        }
        let mut primitive =
            json!({"attributes": attributes, "indices": add_indices(document, &indices)});
        let shapes = channels_of(mesh).flat_map(|channel| channel.target_shape.as_deref());
        let targets: Vec<_> = shapes
            .map(|shape| add_target(document, shape, &corners))
            .collect();
        if !targets.is_empty() {
            primitive["targets"] = targets.into();
        }
        primitives.push((part.index as usize, primitive));
    }
    Ok(primitives)
}

/// The corners that differ, and three indices among those for each triangle.
fn triangulate(mesh: &Mesh, part: &MeshPart) -> (Vec<Corner>, Vec<u32>) {
    let (mut corners, mut indices, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
    let mut of_face = Vec::new();
    for face in part.face_indices.iter().map(|it| mesh.faces[*it as usize]) {
        of_face.resize(3 * face.num_indices as usize, 0);
        let count = ufbx::triangulate_face(&mut of_face, mesh, face) as usize;
        for corner in of_face[..3 * count]
            .iter()
            .map(|at| corner_at(mesh, *at as usize))
        {
            let key: (_, [u32; 3], [u32; 4], [u32; 4]) = (
                corner.vertex,
                bytemuck::cast(corner.normal),
                bytemuck::cast(corner.uvs),
                bytemuck::cast(corner.color),
            );
            indices.push(*known.entry(key).or_insert_with(|| {
                corners.push(corner);
                corners.len() as u32 - 1
            }));
        }
    }
    (corners, indices)
}

fn corner_at(mesh: &Mesh, at: usize) -> Corner {
    // A face that was never unwrapped has no index.
    fn value<T: Copy>(values: &[T], indices: &[u32], at: usize) -> Option<T> {
        values.get(*indices.get(at)? as usize).copied()
    }
    let linear = |encoded: f64| match encoded < 0.04045 {
        true => (encoded / 12.92) as f32,
        false => ((encoded + 0.055) / 1.055).powf(2.4) as f32,
    };
    let (normals, colors) = (&mesh.vertex_normal, &mesh.vertex_color);
    Corner {
        vertex: mesh.vertex_indices[at] as usize,
        normal: value(&normals.values, &normals.indices, at).map_or([0.0; 3], narrow),
        uvs: std::array::from_fn(|set| {
            let uvs = mesh.uv_sets.get(set).map(|set| &set.vertex_uv);
            let uv = uvs.and_then(|uvs| value(&uvs.values, &uvs.indices, at));
            // In glTF, V runs down the picture.
            uv.map_or([0.0; 2], |uv| [uv.x as f32, 1.0 - uv.y as f32])
        }),
        color: value(&colors.values, &colors.indices, at).map_or([1.0; 4], |it| {
            [linear(it.x), linear(it.y), linear(it.z), 1.0]
        }),
    }
}

/// A vertex that has no joint gets the one after the skin's own.
fn add_weights(
    document: &mut Document,
    attributes: &mut Value,
    skin: &SkinDeformer,
    corners: &[Corner],
) {
    for set in 0..skin.max_weights_per_vertex.div_ceil(4).clamp(1, JOINT_SETS) {
        let (mut joints, mut weights) = (Vec::new(), Vec::new());
        for corner in corners {
            let own = skin.vertices.get(corner.vertex).map_or(&[][..], |it| {
                &(*skin.weights)[it.weight_begin as usize..]
                    [..(it.num_weights as usize).min(4 * JOINT_SETS)]
            });
            let sum: f64 = own.iter().map(|it| it.weight).sum();
            let pulls: [_; 4] = std::array::from_fn(|slot| match own.get(4 * set + slot) {
                Some(pull) => (pull.cluster_index as u16, (pull.weight / sum) as f32),
                None if own.is_empty() && set + slot == 0 => (skin.clusters.len() as u16, 1.0),
                None => (0, 0.0),
            });
            joints.push(pulls.map(|pull| pull.0));
            weights.push(pulls.map(|pull| pull.1));
        }
        let bytes = cast_slice(&joints).to_vec();
        attributes[format!("JOINTS_{set}")] =
            add_accessor(document, (UNSIGNED_SHORT, "VEC4"), corners.len(), bytes).into();
        attributes[format!("WEIGHTS_{set}")] = add_floats(document, &weights).into();
    }
}

/// Its accessors are sparse, as a shape seldom moves much of a mesh.
fn add_target(document: &mut Document, shape: &BlendShape, corners: &[Corner]) -> Value {
    let places = corners
        .iter()
        .map(|it| ufbx::get_blend_shape_offset_index(shape, it.vertex) as usize);
    let moved: Vec<_> = (0u32..)
        .zip(places)
        .filter(|(_, place)| *place < shape.num_offsets)
        .collect();
    let indices: Vec<_> = moved.iter().map(|it| it.0).collect();
    let indices = (!moved.is_empty()).then(|| document.add_view(cast_slice(&indices).to_vec()));
    let mut target = json!({});
    for (name, list) in [
        ("POSITION", &shape.position_offsets),
        ("NORMAL", &shape.normal_offsets),
    ] {
        if name == "NORMAL" && list.is_empty() {
            continue;
        }
        let offset = |(_, place): &(u32, usize)| list.get(*place).copied().map_or([0.0; 3], narrow);
        let mut offsets: Vec<_> = moved.iter().map(offset).collect();
        let mut accessor = json!({"componentType": FLOAT, "type": "VEC3", "count": corners.len()});
        if let Some(indices) = indices {
            accessor["sparse"] = json!({
                "count": moved.len(),
                "indices": {"bufferView": indices, "componentType": UNSIGNED_INT},
                "values": {"bufferView": document.add_view(cast_slice(&offsets).to_vec())},
            });
        }
        let number = document.push("accessors", accessor);
        offsets.extend((moved.len() < corners.len()).then_some([0.0; 3]));
        set_bounds(document, number, &offsets);
        target[name] = number.into();
    }
    target
}
