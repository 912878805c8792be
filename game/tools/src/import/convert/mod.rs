//! Turns each kind of model into plain glTF, so that a game needs one loader and no decoder.

mod draco;
mod fbx;
mod glb;
mod meshopt;
mod stated;
mod webp;

pub(super) use glb::into_glb;
pub(super) use stated::Stated;

use super::{kinds::has_extension, parts::Dependencies};
use fyrox::core::futures::executor::block_on;
use serde_json::Value;
use std::{future::ready, path::Path, path::PathBuf};
use surefoot::internal::{limits, read, Document, Omissions, DRACO, MESHOPT, WEBP};

pub(super) struct Converted {
    pub document: Document,
    /// A game cannot load the file itself.
    pub is_changed: bool,
}

/// `bytes` are those of the file called `name`.
pub(super) fn to_gltf(
    name: &Path,
    bytes: Vec<u8>,
    parts: &Dependencies,
    omissions: &mut Omissions,
) -> Result<Converted, String> {
    if has_extension(name, "fbx") || has_extension(name, "obj") {
        let document = fbx::convert(name, &bytes, parts, omissions)?;
        let is_changed = true;
        return Ok(Converted {
            document,
            is_changed,
        });
    }
    let part = |path: PathBuf| ready(parts.read(&path));
    let mut document = block_on(read(&bytes, &parts.folder.join(name), None, part))?;
    drop(bytes);
    limits::check(&document)?;
    let was_packed = meshopt::unpack(&mut document)? | draco::unpack(&mut document)?;
    let had_webp = webp::convert(&mut document)?;
    let mut was_listed = false;
    for key in ["extensionsUsed", "extensionsRequired"] {
        if let Some(Value::Array(names)) = document.json.get_mut(key) {
            let count = names.len();
            names.retain(|name| name != DRACO && !MESHOPT.iter().any(|it| name == it));
            names.retain(|name| name != WEBP || !had_webp);
            was_listed |= names.len() < count;
        }
    }
    let is_changed = was_packed || had_webp || was_listed || has_extension(name, "vrm");
    if is_changed
        && document.json["asset"]["extras"]
            .get("convertedFrom")
            .is_none()
    {
        Stated::of(&document).put(&mut document, name);
    }
    Ok(Converted {
        document,
        is_changed,
    })
}
