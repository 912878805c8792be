//! Finds the files in Surefoot's `data` folder that a scene needs.

use crate::draft::{about, Draft};
use std::{fs, path::Path};
use walkdir::WalkDir;

/// Adds each asset that `scene` names by its id, and each that those name, with its own small files.
pub fn copy_used(scene: &[u8], checkout: &Path, draft: &mut Draft) -> Result<(), String> {
    let mut unused = Vec::new();
    for entry in WalkDir::new(checkout.join("data")) {
        let meta = entry.map_err(|error| error.to_string())?.into_path();
        if meta.extension().is_some_and(|end| end == "meta") {
            let text = fs::read_to_string(&meta).map_err(about(&meta))?;
            let id = text.split('"').nth(1).map(str::to_owned);
            unused.extend(id.map(|id| (id, meta.with_extension(""))));
        }
    }
    let mut unread = vec![scene.to_vec()];
    while let Some(bytes) = unread.pop() {
        let text = String::from_utf8_lossy(&bytes);
        for (_, asset) in unused.extract_if(.., |(id, _)| text.contains(id.as_str())) {
            for ending in ["", ".meta", ".options"] {
                let mut file = asset.clone();
                file.as_mut_os_string().push(ending);
                if file.exists() {
                    let bytes = fs::read(&file).map_err(about(&file))?;
                    draft.create(file.strip_prefix(checkout).unwrap_or(&file), &*bytes);
                    unread.push(bytes);
                }
            }
        }
    }
    Ok(())
}
