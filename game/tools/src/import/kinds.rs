//! What a file is, by the ending of its name.

use std::path::Path;

pub(super) fn has_extension(path: &Path, kind: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(kind))
}

pub(super) fn is_model(path: &Path) -> bool {
    (["glb", "gltf", "vrm", "fbx", "obj"].iter()).any(|kind| has_extension(path, kind))
}

/// Of the kinds that the engine takes for assets of their own.
pub(super) fn is_texture(path: &Path) -> bool {
    let kinds = [
        "jpg", "jpeg", "tga", "gif", "bmp", "png", "tiff", "tif", "dds",
    ];
    kinds.iter().any(|kind| has_extension(path, kind))
}
