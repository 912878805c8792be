//! A model that may be anywhere, as the files that a project needs of it.

use crate::gltf::Document;
use fyrox::{asset::io::FsResourceIo, core::futures::executor::block_on, walkdir::WalkDir};
use std::{
    ffi::OsString,
    fs,
    path::{self, Path},
};

const IMAGES: [&str; 8] = ["png", "jpg", "jpeg", "tga", "bmp", "tif", "tiff", "dds"];

/// A model and its textures, to be put side by side in a project: the engine loads nothing from
/// outside one.
#[derive(Debug)]
#[non_exhaustive]
pub struct ModelFiles {
    /// `glb` or `fbx`. A glTF file is packed with all that it names.
    pub extension: &'static str,
    /// The name and the contents of each texture that stays a file of its own.
    pub textures: Vec<(OsString, Vec<u8>)>,
    model: Vec<u8>,
}

impl ModelFiles {
    /// Reads a glTF or FBX file. The error has the cause and the remedy.
    pub fn read(path: &Path) -> Result<Self, String> {
        let unopened = |error| format!("it cannot be opened: {error}");
        let path = path::absolute(path).map_err(unopened)?;
        if !fs::metadata(&path).map_err(unopened)?.is_file() {
            return Err("this is not a file. Give the path of a .glb, .gltf or .fbx file".into());
        }
        let (extension, model, textures) = match &*extension_of(&path) {
            "glb" | "gltf" => {
                let document = block_on(Document::read(&path, None, &FsResourceIo))?;
                ("glb", document.into_glb(), Vec::new())
            }
            "fbx" => {
                let model = fs::read(&path).map_err(unopened)?;
                let textures = images_named_in(&model, path.parent().unwrap_or(&path));
                ("fbx", model, textures)
            }
            _ => return Err("the engine reads only glTF and FBX. Export it as .glb".into()),
        };
        Ok(Self {
            extension,
            textures,
            model,
        })
    }

    /// The contents of the model's own file.
    pub fn model(&self) -> &[u8] {
        &self.model
    }
}

fn extension_of(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// An FBX file has its textures' paths on its maker's computer, so they are looked for by name, in
/// `folder` and the folders in that.
fn images_named_in(fbx: &[u8], folder: &Path) -> Vec<(OsString, Vec<u8>)> {
    let words = fbx.split(|byte| b"/\\\"".contains(byte) || *byte < b' ');
    let names: Vec<_> = words
        .filter(|word| word.len() > 4 && word.contains(&b'.'))
        .collect();
    let mut found: Vec<(OsString, _)> = Vec::new();
    for file in WalkDir::new(folder)
        .max_depth(2)
        .sort_by_file_name()
        .into_iter()
        .flatten()
    {
        let name = file.file_name();
        // In the binary form a string has no end mark, so the next record may follow at once.
        let is_wanted = IMAGES.contains(&&*extension_of(file.path()))
            && names
                .iter()
                .any(|word| word.starts_with(name.as_encoded_bytes()))
            && found.iter().all(|(known, _)| known != name);
        if is_wanted {
            found.extend(fs::read(file.path()).map(|bytes| (name.to_owned(), bytes)));
        }
    }
    found
}
