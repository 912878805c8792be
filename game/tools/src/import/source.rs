//! Reads a model with the engine's loaders, from anywhere and leaving no trace.

use super::{
    fbx::Outline,
    has_extension,
    source_io::{Found, Part, SourceIo},
    ImportError,
};
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        registry::ResourceRegistry,
        state::LoadError,
    },
    core::{
        futures::executor::block_on, parking_lot::Mutex, uuid::Uuid, SafeLock, TypeUuidProvider,
    },
    resource::model::{Model, ModelResource},
    scene::animation::{Animation, AnimationPlayer},
};
use std::{
    collections::BTreeMap,
    fs,
    panic::{catch_unwind, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::Arc,
};
use surefoot::trial::Simulation;

/// The largest file that is read, in bytes.
const MAX_BYTES: u64 = 512 << 20;

pub(super) struct Source {
    pub path: PathBuf,
    pub model: ModelResource,
    pub clips: Vec<SourceClip>,
    /// As an FBX file states it.
    pub metres_per_unit: Option<f64>,
    pub is_z_up: bool,
    /// By where the engine looks for each, from the model's folder.
    pub parts: BTreeMap<PathBuf, Part>,
    /// The parts that the engine takes for assets of their own.
    pub textures: Vec<PathBuf>,
    pub missing_parts: Vec<PathBuf>,
}

pub(super) struct SourceClip {
    pub animation: Animation,
    /// The one whose nodes it is bound to.
    pub model: ModelResource,
}

pub(super) fn is_model(path: &Path) -> bool {
    ["glb", "gltf", "fbx"]
        .iter()
        .any(|kind| has_extension(path, kind))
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
        let io = Arc::new(SourceIo::new(path, allowed).map_err(|error| error.to_string())?);
        let simulation = Simulation::new();
        let resources = &simulation.engine().resource_manager;
        let registry = ResourceRegistry::new(io.clone());
        registry.status_flag().mark_as_loaded();
        *resources.state().resource_registry.safe_lock() = registry;
        resources.state().set_resource_io(io.clone());

        let load = |bytes| {
            // Our own glTF loader gives the remedy itself.
            load(resources, &io, bytes).map_err(|cause| {
                if cause.contains(". ") && !has_extension(path, "fbx") {
                    cause
                } else {
                    format!(
                        "it cannot be read as a model: {}. Export it again",
                        cause.trim_end_matches('.')
                    )
                }
            })
        };
        let model = load(bytes.clone());
        let (parts, missing_parts) = parts_of(io.asked_for.lock().clone())?;
        let model = model?;
        let outline = has_extension(path, "fbx").then(|| Outline::of(&bytes));
        let takes = outline.as_ref().map(Outline::takes).unwrap_or_default();
        let mut clips = clips_of(&model);
        if let (Some(outline), true) = (&outline, takes.len() > 1) {
            clips.clear();
            for take in &takes {
                let own = clips_of(&load(outline.with_only(take))?);
                clips.extend(own.into_iter().map(|clip| clip.named(&take.name)));
            }
        } else if let Some(take) = takes.first() {
            clips = clips
                .into_iter()
                .map(|clip| clip.named(&take.name))
                .collect();
        }
        let textures = parts.keys().cloned();
        let textures = textures.filter(|place| resources.is_supported_resource(place));
        Ok(Self {
            path: path.to_owned(),
            model,
            clips,
            is_z_up: outline.as_ref().is_some_and(Outline::is_z_up),
            metres_per_unit: outline.and_then(|outline| outline.metres_per_unit()),
            textures: textures.collect(),
            parts,
            missing_parts,
        })
    }
}

impl SourceClip {
    fn named(mut self, name: &str) -> Self {
        self.animation.set_name(name);
        self
    }
}

/// With the names of those that were not found.
fn parts_of(
    asked_for: BTreeMap<PathBuf, Found>,
) -> Result<(BTreeMap<PathBuf, Part>, Vec<PathBuf>), String> {
    let (mut parts, mut missing) = (BTreeMap::new(), Vec::new());
    for (place, found) in asked_for {
        match found {
            Found::Part(part) => drop(parts.insert(place, part)),
            Found::Nothing => missing.push(place),
            Found::Forbidden(file) => {
                return Err(format!(
                    "it needs {}, which is outside its folder and would ship with your game. \
                     If that is meant, import it with --allow-folder \"{}\"",
                    file.display(),
                    file.parent().unwrap_or(&file).display()
                ))
            }
        }
    }
    Ok((parts, missing))
}

fn contents(path: &Path) -> Result<Vec<u8>, String> {
    let unread =
        |error: std::io::Error| format!("cannot be read: {}. Check its path", error.kind());
    let about = fs::metadata(path).map_err(unread)?;
    if !about.is_file() || !is_model(path) {
        return Err(
            "this is not a .glb, .gltf or .fbx file. Export the model as one of those".into(),
        );
    }
    if about.len() > MAX_BYTES {
        return Err(format!(
            "a model may be {} MB at most. Export less of it",
            MAX_BYTES >> 20
        ));
    }
    let bytes = fs::read(path).map_err(unread)?;
    if bytes.starts_with(b"version https://git-lfs") {
        return Err("this is only a Git LFS pointer to the model. Run `git lfs pull`".into());
    }
    if bytes.starts_with("\u{feff}".as_bytes()) && has_extension(path, "fbx") {
        return Err(
            "it starts with a byte order mark, which Fyrox cannot read. Save it without one".into(),
        );
    }
    // The engine reads a header of this length without looking.
    if bytes.len() < 32 {
        return Err("it is empty or cut short. Export it again".into());
    }
    Ok(bytes)
}

/// The loaders panic on some damaged files. On the engine's own threads that would leave the model
/// loading for ever, so they run here.
fn load(
    resources: &ResourceManager,
    io: &Arc<SourceIo>,
    bytes: Vec<u8>,
) -> Result<ModelResource, String> {
    *io.bytes.lock() = bytes;
    let loaders = resources.state().loaders.clone();
    let loading = loaders
        .safe_lock()
        .loader_for(&io.model)
        .ok_or("the engine has no loader for it")?
        .load(io.model.clone(), io.clone());
    let loaded = catch_unwind(AssertUnwindSafe(|| block_on(loading)))
        .map_err(|_| "it is damaged, or has something that Fyrox cannot load")?
        .map_err(|error| error.to_string())?;
    resources.add_loader(Loaded(Mutex::new(Some(loaded))));
    block_on(resources.request::<Model>(format!("{}.loaded", Uuid::new_v4())))
        .map_err(|error| error.to_string())
}

/// Only the engine can unwrap what a loader returns, so this hands that to it.
struct Loaded(Mutex<Option<LoaderPayload>>);

impl ResourceLoader for Loaded {
    fn extensions(&self) -> &[&str] {
        &["loaded"]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let loaded = self.0.lock().take();
        Box::pin(async { loaded.ok_or_else(|| LoadError::new("it was taken already")) })
    }
}

fn clips_of(model: &ModelResource) -> Vec<SourceClip> {
    let data = model.data_ref();
    let nodes = data.get_scene().graph.linear_iter();
    let players = nodes.filter_map(|node| node.cast::<AnimationPlayer>());
    let clip = |animation: &Animation| SourceClip {
        animation: from_first_key(animation.clone()),
        model: model.clone(),
    };
    players
        .flat_map(|player| player.animations().iter().map(clip))
        .collect()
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
