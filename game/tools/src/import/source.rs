//! Reads a model of any kind, from anywhere and leaving no trace.

use super::{
    convert::{self, Converted, Stated},
    error::ImportError,
    kinds::is_model,
    parts::{Dependencies, Dependency},
    project::as_asset,
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::uuid::Uuid,
    resource::model::ModelResource,
    scene::animation::{Animation, AnimationPlayer},
};
use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};
use surefoot::internal::{build, limits, Omissions};

pub(super) struct Source {
    pub path: PathBuf,
    pub model: ModelResource,
    pub clips: Vec<Animation>,
    pub stated: Stated,
    /// The .glb file that a game loads in its place, unless it is plain glTF already.
    pub converted: Option<Vec<u8>>,
    /// What it needs beside it, by where the engine looks for each, from the model's folder.
    pub parts: BTreeMap<PathBuf, Dependency>,
    /// Names all that it asks for and does not get.
    pub warning: Option<String>,
}

impl Source {
    /// The model may name files in the `allowed` folders, as well as in its own.
    pub fn read(path: &Path, allowed: &[PathBuf]) -> Result<Self, ImportError> {
        if let Some(folder) = allowed.iter().find(|folder| !folder.is_dir()) {
            let cause = "this is to be allowed, but is not a folder. Check its path";
            return Err(ImportError::about(folder, cause));
        }
        Self::try_read(path, allowed).map_err(|cause| ImportError::about(path, cause))
    }

    fn try_read(path: &Path, allowed: &[PathBuf]) -> Result<Self, String> {
        let bytes = contents(path)?;
        let parts = Dependencies::of(path, allowed).map_err(|error| error.to_string())?;
        let (name, mut omissions) = (path.file_name().unwrap_or_default(), Omissions::default());
        let read = convert::to_gltf(Path::new(name), bytes, &parts, &mut omissions);
        // A file that may not be read is the cause of whatever then went wrong.
        let mut parts = parts.into_found()?;
        let Converted {
            document,
            is_changed,
        } = read?;
        let model = build(&document, &name.to_string_lossy(), &mut omissions)?;
        let nodes = model.get_scene().graph.linear_iter();
        let players = nodes.filter_map(|node| node.cast::<AnimationPlayer>());
        let clips = players.flat_map(|player| player.animations().iter().cloned());
        if is_changed {
            parts.clear();
        }
        Ok(Self {
            path: path.to_owned(),
            clips: clips.map(from_first_key).collect(),
            model: ModelResource::new_ok(Uuid::new_v4(), ResourceKind::External, model),
            stated: Stated::of(&document),
            converted: is_changed
                .then(|| convert::into_glb(document))
                .transpose()?,
            parts,
            warning: omissions.warning(),
        })
    }

    /// Whether the project needs a file of its own for it.
    pub fn needs_copy(&self) -> bool {
        self.converted.is_some() || as_asset(&self.path).is_none()
    }

    /// What a later run is to read, where `copy` is what a game loads. A file among the assets
    /// stays the source of its own conversion.
    pub fn remembered_as(&self, copy: PathBuf) -> PathBuf {
        as_asset(&self.path).unwrap_or(copy)
    }

    /// The name of that file.
    pub fn copy_name(&self) -> OsString {
        let glb = self
            .converted
            .as_ref()
            .map(|_| self.path.with_extension("glb"));
        (glb.as_ref().unwrap_or(&self.path).file_name())
            .unwrap_or_default()
            .to_owned()
    }
}

fn contents(path: &Path) -> Result<Vec<u8>, String> {
    let unread =
        |error: std::io::Error| format!("cannot be read: {}. Check its path", error.kind());
    let about = fs::metadata(path).map_err(unread)?;
    if !about.is_file() || !is_model(path) {
        return Err(
            "this is not a .glb, .gltf, .vrm, .fbx or .obj file. Export the model as one of those"
                .into(),
        );
    }
    limits::BYTES.check(about.len())?;
    let bytes = fs::read(path).map_err(unread)?;
    if bytes.starts_with(b"version https://git-lfs") {
        return Err("this is only a Git LFS pointer to the model. Run `git lfs pull`".into());
    }
    if bytes.is_empty() {
        return Err("it is empty or cut short. Export it again".into());
    }
    Ok(bytes)
}

/// The engine starts every clip at zero, but Blender's first frame is at one: a hitch in each loop.
fn from_first_key(mut clip: Animation) -> Animation {
    let first = {
        let data = clip.tracks_data().data_ref();
        let curves = data
            .tracks()
            .iter()
            .flat_map(|track| track.data_container().curves_ref());
        let moving = curves.filter(|curve| curve.keys().len() > 1);
        moving
            .map(|curve| curve.keys()[0].location)
            .fold(f32::MAX, f32::min)
    };
    let end = clip.time_slice().end;
    if first < end {
        clip.set_time_slice(first..end);
    }
    clip
}
