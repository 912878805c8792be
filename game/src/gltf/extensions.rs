//! Which of glTF's extensions are drawn, and the warning that names whatever is not.

use super::document::{index, Document};
use serde_json::Value;
use std::collections::BTreeSet;

/// Compressed meshes, which an import unpacks.
pub const DRACO: &str = "KHR_draco_mesh_compression";
/// Compressed buffer views, which an import unpacks.
pub const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/// WebP textures, which an import makes PNG.
pub const WEBP: &str = "EXT_texture_webp";

pub(super) const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub(super) const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
/// Moves, turns and scales a texture.
pub const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";
pub(super) const TRANSMISSION: &str = "KHR_materials_transmission";
pub(super) const UNLIT: &str = "KHR_materials_unlit";
/// Hides a node.
pub const VISIBILITY: &str = "KHR_node_visibility";

/// Those that are drawn, and those that ask for nothing to be drawn.
const KNOWN: [&str; 9] = [
    EMISSIVE_STRENGTH,
    INSTANCING,
    SPECULAR_GLOSSINESS,
    TEXTURE_TRANSFORM,
    UNLIT,
    VISIBILITY,
    "KHR_mesh_quantization",
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

/// How the names start of those without which a model still has its shape.
const ABOUT_LOOKS: [&str; 7] = [
    "KHR_materials_",
    "KHR_texture_",
    "KHR_lights_",
    "KHR_animation_pointer",
    "EXT_texture_",
    "EXT_lights_",
    "VRM",
];

/// What a file asks for and does not get.
#[derive(Debug, Default)]
pub struct Omissions(BTreeSet<String>);

impl Omissions {
    /// `what` is a noun, such as "cameras".
    pub fn add(&mut self, what: impl Into<String>) {
        self.0.insert(what.into());
    }

    /// It has no capital and no full stop.
    pub fn warning(&self) -> Option<String> {
        let all: Vec<_> = self.0.iter().map(String::as_str).collect();
        (!all.is_empty()).then(|| format!("these are left out: {}", all.join("; ")))
    }
}

/// Refuses a file that cannot be read without an extension that is unknown here.
pub(super) fn check(document: &Document, omissions: &mut Omissions) -> Result<(), String> {
    let unknown = |key| {
        let names = document.list(key).iter().flat_map(Value::as_str);
        names.filter(|name| !KNOWN.contains(name))
    };
    let is_packing = |name: &str| name == DRACO || MESHOPT.contains(&name);
    for name in unknown("extensionsRequired") {
        if is_packing(name) {
            return Err(format!(
                "it is compressed with {name}. Import it as a level or a character, which \
                 unpacks it, or export it with no compression"
            ));
        } else if name == WEBP {
            return Err(format!(
                "its textures are WebP ({name}). Import it as a level or a character, which \
                 converts them, or export it with PNG or JPEG textures"
            ));
        } else if !ABOUT_LOOKS.iter().any(|start| name.starts_with(start)) {
            return Err(format!(
                "it needs {name}, which cannot be read. Export it without that"
            ));
        }
    }
    for name in unknown("extensionsUsed").chain(unknown("extensionsRequired")) {
        match name {
            TRANSMISSION => omissions.add("refraction (glass is only see-through)"),
            "KHR_lights_punctual" => omissions.add("lights"),
            _ if name.starts_with("VRM") => omissions.add("VRM's toon shading and spring bones"),
            // A texture that has no other image is named as it is met.
            _ if is_packing(name) || name == WEBP => {}
            _ => omissions.add(name),
        }
    }
    if !document.list("cameras").is_empty() {
        omissions.add("cameras");
    }
    Ok(())
}

/// The image that is drawn, at once or after an import. None for a texture that has only another
/// kind, such as KTX.
pub fn image_of(texture: &Value) -> Option<usize> {
    index(&texture["source"]).or(index(&texture["extensions"][WEBP]["source"]))
}
