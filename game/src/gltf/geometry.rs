//! The repairs that need new vertex data. What cannot be read here is left for the engine to judge.

use super::{document::index, Document};
use fyrox::core::algebra::Vector3;
use serde_json::{json, Map, Value};

/// A part of a mesh with one material.
type Primitive = Map<String, Value>;

// The format's codes.
const TRIANGLES: usize = 4;
const UNSIGNED_INT: usize = 5125;
const FLOAT: usize = 5126;

pub(super) fn primitives_mut(mesh: &mut Value) -> impl Iterator<Item = &mut Primitive> {
    let list = mesh.get_mut("primitives").and_then(Value::as_array_mut);
    list.into_iter().flatten().flat_map(Value::as_object_mut)
}

/// The format has a surface without normals shaded flat. The engine refuses it or draws it black,
/// unless it has a skin.
pub(super) fn supply_normals(document: &mut Document) {
    for number in 0..document.list("meshes").len() {
        let mut mesh = document.list_mut("meshes")[number].take();
        for primitive in primitives_mut(&mut mesh) {
            shade_flat(document, primitive);
        }
        document.list_mut("meshes")[number] = mesh;
    }
}

fn shade_flat(document: &mut Document, primitive: &mut Primitive) -> Option<()> {
    let attributes = primitive.get("attributes")?.as_object()?;
    let has = |name| attributes.contains_key(name);
    if has("NORMAL") || has("WEIGHTS_0") || primitive.contains_key("targets") {
        return None;
    }
    let corners = corners_of(document, primitive)?;
    let at_corners = |document: &Document, accessor| {
        let elements = elements_of(document, accessor)?;
        let picked = corners
            .iter()
            .map(|corner| elements.get(*corner as usize).copied());
        Some(picked.collect::<Option<Vec<_>>>()?.concat())
    };
    let positions = at_corners(document, attributes.get("POSITION")?)?;
    let numbers: Vec<_> = positions
        .as_chunks()
        .0
        .iter()
        .map(|bytes| f32::from_le_bytes(*bytes))
        .collect();
    let normals = numbers.chunks_exact(9).flat_map(|face| {
        let [a, b, c] = [0, 3, 6].map(|start| Vector3::from_column_slice(&face[start..start + 3]));
        let normal = (b - a).cross(&(c - a)).try_normalize(0.0);
        [<[f32; 3]>::from(normal.unwrap_or(Vector3::y())); 3]
    });
    let normals: Vec<_> = normals.flatten().flat_map(f32::to_le_bytes).collect();

    let mut unshared = Map::new();
    for (name, accessor) in attributes {
        let bytes = at_corners(document, accessor)?;
        let like = document.list("accessors")[index(accessor)?].clone();
        let accessor = add_accessor(document, like, &bytes, corners.len());
        unshared.insert(name.clone(), accessor);
    }
    let like = json!({"componentType": FLOAT, "type": "VEC3"});
    let normals = add_accessor(document, like, &normals, corners.len());
    unshared.insert("NORMAL".into(), normals);
    primitive.insert("attributes".into(), unshared.into());
    primitive.remove("indices");
    Some(())
}

pub(super) fn reverse_winding(document: &mut Document, mesh: &mut Value) {
    for primitive in primitives_mut(mesh) {
        let Some(mut corners) = corners_of(document, primitive) else {
            continue;
        };
        corners.chunks_exact_mut(3).for_each(|face| face.swap(1, 2));
        let bytes: Vec<_> = corners.iter().copied().flat_map(u32::to_le_bytes).collect();
        let like = json!({"componentType": UNSIGNED_INT, "type": "SCALAR"});
        let indices = add_accessor(document, like, &bytes, corners.len());
        primitive.insert("indices".into(), indices);
    }
}

/// The vertex at each corner of each triangle.
fn corners_of(document: &Document, primitive: &Primitive) -> Option<Vec<u32>> {
    if primitive.get("mode").map_or(Some(TRIANGLES), index)? != TRIANGLES {
        return None;
    }
    let Some(indices) = primitive.get("indices") else {
        let positions = elements_of(document, &primitive.get("attributes")?["POSITION"])?;
        return Some((0..positions.len() as u32).collect());
    };
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0, |sum, byte| sum << 8 | u32::from(*byte))
    };
    Some(
        elements_of(document, indices)?
            .into_iter()
            .map(number)
            .collect(),
    )
}

/// The bytes of each element of an accessor, which is given by its index.
fn elements_of<'a>(document: &'a Document, accessor: &Value) -> Option<Vec<&'a [u8]>> {
    let accessor = document.list("accessors").get(index(accessor)?)?;
    let view = document
        .list("bufferViews")
        .get(index(&accessor["bufferView"])?)?;
    let part_size = match index(&accessor["componentType"])? {
        5120 | 5121 => 1,
        5122 | 5123 => 2,
        _ => 4,
    };
    let kinds = ["SCALAR", "VEC2", "VEC3", "VEC4"];
    let size = part_size * (1 + kinds.iter().position(|kind| accessor["type"] == *kind)?);
    let stride = index(&view["byteStride"]).unwrap_or(size).max(size);
    let bytes = document.buffer.get(index(&view["byteOffset"])?..)?;
    let start = index(&accessor["byteOffset"]).unwrap_or(0);
    let bytes = bytes.get(start..index(&view["byteLength"])?)?;
    let count = index(&accessor["count"]).filter(|_| accessor.get("sparse").is_none())?;
    (0..count)
        .map(|element| bytes.get(element * stride..)?.get(..size))
        .collect()
}

/// Adds an accessor of the same kind as `like`, and returns its index.
fn add_accessor(document: &mut Document, mut like: Value, bytes: &[u8], count: usize) -> Value {
    like["bufferView"] = document.add_view(bytes).into();
    like["byteOffset"] = 0.into();
    like["count"] = count.into();
    document.push("accessors", like).into()
}
