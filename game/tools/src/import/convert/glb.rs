//! Writes glTF: accessors into a document, and a document as one file.

use gltf::binary::{Glb, Header};
use image::{DynamicImage, ImageFormat};
use serde_json::{json, Value};
use std::io::Cursor;
use surefoot::internal::{index, limits, used_views, Document};

// The format's codes.
pub(super) const UNSIGNED_SHORT: u32 = 5123;
pub(super) const UNSIGNED_INT: u32 = 5125;
pub(super) const FLOAT: u32 = 5126;

/// Adds an accessor of `count` elements that lie end to end in `bytes`, and returns its index.
pub(super) fn add_accessor(
    document: &mut Document,
    (code, shape): (u32, &str),
    count: usize,
    bytes: Vec<u8>,
) -> usize {
    let view = document.add_view(bytes);
    let accessor =
        json!({"bufferView": view, "componentType": code, "type": shape, "count": count});
    document.push("accessors", accessor)
}

pub(super) fn add_indices(document: &mut Document, indices: &[u32]) -> usize {
    let bytes = bytemuck::cast_slice(indices).to_vec();
    add_accessor(document, (UNSIGNED_INT, "SCALAR"), indices.len(), bytes)
}

pub(super) fn add_floats<const N: usize>(document: &mut Document, elements: &[[f32; N]]) -> usize {
    let shape = match N {
        1 => "SCALAR".into(),
        16 => "MAT4".into(),
        _ => format!("VEC{N}"),
    };
    let bytes = bytemuck::cast_slice(elements.as_flattened()).to_vec();
    add_accessor(document, (FLOAT, &shape), elements.len(), bytes)
}

/// The format asks for the bounds of positions and of times.
pub(super) fn set_bounds<const N: usize>(
    document: &mut Document,
    accessor: usize,
    elements: &[[f32; N]],
) {
    for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
        let bound = |axis: usize| {
            elements
                .iter()
                .map(|it| it[axis])
                .reduce(pick)
                .unwrap_or(0.0)
        };
        document.json["accessors"][accessor][key] = (0..N).map(bound).collect();
    }
}

pub(super) fn png_of(picture: &DynamicImage) -> Option<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

/// A .glb file that needs no other.
pub(in crate::import) fn into_glb(mut document: Document) -> Result<Vec<u8>, String> {
    let (used, mut binary) = (used_views(&document), Vec::new());
    for number in 0..document.list("images").len() {
        let view = index(&document.json["images"][number]["bufferView"]);
        let format = view.and_then(|view| image::guess_format(document.view(view).ok()?).ok());
        if let Some(format) = format {
            document.json["images"][number]["mimeType"] = format.to_mime_type().into();
        }
    }
    for number in 0..document.list("bufferViews").len() {
        // One that nothing loads only keeps the later ones' places.
        let bytes = document
            .view(number)
            .ok()
            .filter(|_| used.contains(&number));
        let bytes = bytes.unwrap_or(&[0]);
        let start = binary.len().next_multiple_of(4);
        limits::BYTES.check((start + bytes.len()) as u64)?;
        binary.resize(start, 0);
        binary.extend_from_slice(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": bytes.len()});
        let old = &mut document.json["bufferViews"][number];
        if let Some(stride) = old.get("byteStride") {
            view["byteStride"] = stride.clone();
        }
        *old = view;
    }
    document.json["buffers"] = json!([{"byteLength": binary.len()}]);
    if let Value::Object(top) = &mut document.json {
        top.retain(|_, list| list.as_array().is_none_or(|list| !list.is_empty()));
    }
    let glb = Glb {
        // The writer works the length out itself.
        header: Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        },
        json: document.json.to_string().into_bytes().into(),
        bin: Some(binary.into()),
    };
    drop(document);
    let file = glb.to_vec().map_err(|error| error.to_string())?;
    limits::BYTES.check(file.len() as u64).map(|()| file)
}
