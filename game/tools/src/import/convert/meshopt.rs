//! Unpacks the buffer views that meshoptimizer has compressed.

use bytemuck::cast_slice_mut;
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde_json::Value;
use surefoot::internal::{damaged, index, limits, used_views, Document, MESHOPT};

/// Returns whether there were any.
pub(super) fn unpack(document: &mut Document) -> Result<bool, String> {
    let packing = |view: usize| {
        let extensions = &document.json["bufferViews"][view]["extensions"];
        let found = MESHOPT.iter().find_map(|name| extensions.get(name));
        Some((view, found?.clone()))
    };
    let packed: Vec<_> = used_views(document)
        .into_iter()
        .filter_map(packing)
        .collect();
    let mut size = 0;
    for (_, packing) in &packed {
        let [count, stride] = ["count", "byteStride"].map(|key| index(&packing[key]).unwrap_or(0));
        size += count as u64 * stride as u64;
        limits::BYTES.check(size)?;
    }
    for (view, packing) in &packed {
        let bytes = document
            .range(packing)
            .and_then(|bytes| decode(bytes, packing));
        let bytes = bytes.ok_or_else(|| damaged(format!("the compressed buffer view {view}")))?;
        let mut plain = document.add_buffer(bytes);
        let old = &mut document.json["bufferViews"][view];
        if let Some(stride) = old.get("byteStride") {
            plain["byteStride"] = stride.clone();
        }
        *old = plain;
    }
    Ok(!packed.is_empty())
}

fn decode(bytes: &[u8], packing: &Value) -> Option<Vec<u8>> {
    let (count, stride) = (index(&packing["count"])?, index(&packing["byteStride"])?);
    let mode = packing["mode"].as_str()?;
    if mode == "ATTRIBUTES" {
        return vertices(
            bytes,
            count,
            stride,
            packing["filter"].as_str().unwrap_or("NONE"),
        );
    }
    if ![2, 4].contains(&stride) {
        return None;
    }
    let mut indices = vec![0u32; count];
    match mode {
        "TRIANGLES" if count.is_multiple_of(3) => {
            indexcodec::decode_index_buffer(&mut indices, bytes).ok()?
        }
        "INDICES" => indexcodec::decode_index_sequence(&mut indices, bytes).ok()?,
        _ => return None,
    }
    let bytes = indices
        .iter()
        .flat_map(|it| it.to_le_bytes().into_iter().take(stride));
    Some(bytes.collect())
}

fn vertices(bytes: &[u8], count: usize, stride: usize, filter: &str) -> Option<Vec<u8>> {
    if !(4..=256).contains(&stride) || !stride.is_multiple_of(4) {
        return None;
    }
    let mut words = vec![0u32; count * stride / 4];
    vertexcodec::decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, bytes).ok()?;
    match (filter, stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", _) => vertexfilter::decode_filter_exp(&mut words),
        ("COLOR", 4) => vertexfilter::decode_filter_color8(cast_slice_mut(&mut words)),
        ("COLOR", 8) => vertexfilter::decode_filter_color16(cast_slice_mut(&mut words)),
        _ => return None,
    }
    Some(bytemuck::cast_slice(&words).to_vec())
}
