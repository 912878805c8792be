//! Unpacks the primitives that Draco has compressed.

use super::glb::add_indices;
use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointAttribute};
use gltf::{
    accessor::DataType,
    json::{validation::Checked::Valid, Accessor},
};
use serde::Deserialize;
use serde_json::{json, Value};
use surefoot::internal::{damaged, index, items, limits, Document, DRACO};

/// Returns whether there were any.
pub(super) fn unpack(document: &mut Document) -> Result<bool, String> {
    let (mut triangles, first_buffer) = (0, document.buffers.len());
    let mut size = 0;
    for mesh in 0..document.list("meshes").len() {
        for place in 0..items(&document.json["meshes"][mesh]["primitives"]).len() {
            let mut primitive = document.json["meshes"][mesh]["primitives"][place].clone();
            let extensions = primitive
                .get_mut("extensions")
                .and_then(Value::as_object_mut);
            let Some(packing) = extensions.and_then(|all| all.remove(DRACO)) else {
                continue;
            };
            let fault = |cause: &str| damaged(format!("the compressed mesh {mesh} ({cause})"));
            let view = index(&packing["bufferView"]).ok_or_else(|| fault("it has no data"))?;
            // What the stream claims need not be what the JSON does.
            let faces = limits::TRIANGLES.most - triangles;
            let room = DecodeLimits::default()
                .with_max_faces(faces)
                .with_max_points(3 * faces)
                .with_max_decoded_bytes(limits::BYTES.most - size);
            let mut stream = DecoderBuffer::new(document.view(view)?).with_limits(room);
            let mut decoded = Mesh::new();
            let result = MeshDecoder::new().decode(&mut stream, &mut decoded);
            result.map_err(|error| fault(&error.to_string()))?;

            let before = document.buffers.len();
            put(document, &mut primitive, &packing, &decoded)
                .ok_or_else(|| fault("its attributes"))?;
            document.json["meshes"][mesh]["primitives"][place] = primitive;
            size += document.buffers[before..]
                .iter()
                .map(|it| it.len() as u64)
                .sum::<u64>();
            triangles += decoded.num_faces() as u64;
            limits::BYTES.check(size)?;
            limits::TRIANGLES.check(triangles)?;
        }
    }
    Ok(document.buffers.len() > first_buffer)
}

/// Gives a primitive new accessors, since another may share the ones that it has.
fn put(document: &mut Document, primitive: &mut Value, packing: &Value, mesh: &Mesh) -> Option<()> {
    let corners: Vec<_> = mesh.faces().iter().flatten().map(|point| point.0).collect();
    primitive["indices"] = add_indices(document, &corners).into();
    primitive["mode"] = json!(gltf::json::mesh::TRIANGLES);
    let mut unpacked_size = 0;
    for (name, id) in packing["attributes"].as_object()? {
        let Some(number) = primitive.get_mut("attributes")?.get_mut(name) else {
            continue;
        };
        let mut accessor = document.at("accessors", number).clone();
        let attribute = mesh.attribute_by_unique_id(index(id)? as u32)?;
        let (bytes, stride) = elements(attribute, mesh.num_points(), &accessor)?;
        unpacked_size += bytes.len() as u64;
        limits::BYTES.check(unpacked_size).ok()?;
        let view = document.add_view(bytes);
        document.json["bufferViews"][view]["byteStride"] = stride.into();
        accessor["bufferView"] = view.into();
        accessor["byteOffset"] = 0.into();
        accessor["count"] = mesh.num_points().into();
        *number = document.push("accessors", accessor).into();
    }
    Some(())
}

/// An attribute as its accessor has it, and how far apart its elements are.
fn elements(
    attribute: &PointAttribute,
    count: usize,
    accessor: &Value,
) -> Option<(Vec<u8>, usize)> {
    let accessor = Accessor::deserialize(Some(accessor).filter(|it| it.is_object())?).ok()?;
    let (Valid(kind), Valid(shape)) = (accessor.component_type, accessor.type_) else {
        return None;
    };
    let width = Some(shape.multiplicity()).filter(|width| *width <= 4)?;
    let (size, numbers) = (kind.0.size(), attribute.read_f32s(count, width));
    let stride = (size * width).next_multiple_of(4);
    let mut bytes = Vec::with_capacity(count * stride);
    for element in numbers.chunks(width) {
        for number in element {
            let all = match kind.0 {
                DataType::F32 => number.to_le_bytes(),
                _ => (*number as i32).to_le_bytes(),
            };
            bytes.extend_from_slice(&all[..size]);
        }
        bytes.resize(bytes.len().next_multiple_of(4), 0);
    }
    Some((bytes, stride))
}
