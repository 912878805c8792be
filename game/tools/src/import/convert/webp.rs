//! Makes WebP textures PNG.

use super::glb::png_of;
use image::ImageFormat;
use serde_json::Value;
use surefoot::internal::{image_of, index, limits, pixels_in, used_images, Document, WEBP};

/// Returns whether the file needed that. A texture that has a PNG or a JPEG as well keeps that one.
pub(super) fn convert(document: &mut Document) -> Result<bool, String> {
    let (mut found, mut pixels) = (Vec::new(), 0);
    for image in used_images(document) {
        let view = index(&document.json["images"][image]["bufferView"]);
        let Some((view, Ok(bytes))) = view.map(|view| (view, document.view(view))) else {
            continue;
        };
        pixels += pixels_in(bytes)?.unwrap_or(0);
        limits::PIXELS.check(pixels)?;
        if image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::WebP) {
            found.push((image, view));
        }
    }
    let mut size = 0;
    for &(image, view) in &found {
        let picture = image::load_from_memory_with_format(document.view(view)?, ImageFormat::WebP);
        // The loader names one that is damaged.
        if let Some(png) = picture.ok().as_ref().and_then(png_of) {
            size += png.len() as u64;
            limits::BYTES.check(size)?;
            document.json["images"][image]["bufferView"] = document.add_view(png).into();
        }
    }
    let is_required = document.list("extensionsRequired").contains(&WEBP.into());
    let is_needed = is_required || !found.is_empty();
    if let (true, Some(Value::Array(textures))) = (is_needed, document.json.get_mut("textures")) {
        for texture in textures {
            if let Some(image) = image_of(texture) {
                texture["source"] = image.into();
            }
            if let Some(Value::Object(extensions)) = texture.get_mut("extensions") {
                extensions.remove(WEBP);
            }
        }
    }
    Ok(is_needed)
}
