//! Makes a model an asset of a project, but only once it has been found to be usable.

use crate::report::Failure;
use fyrox::{
    asset::{io::FsResourceIo, metadata::ResourceMetadata},
    core::{futures::executor::block_on, log::Log, uuid::Uuid},
    resource::model::{Model, ModelResource},
};
use std::{
    env, fs, io, panic,
    path::{self, Path, PathBuf},
    sync::mpsc,
    thread,
};
use surefoot::{level_import::ModelFiles, trial::Simulation};
use surefoot_files::write_whole;

pub struct ModelAsset {
    /// As the user gave it.
    source: PathBuf,
    files: ModelFiles,
    /// Where the project has it, or is going to.
    place: PathBuf,
    is_copy: bool,
    id: Uuid,
}

impl ModelAsset {
    /// The project is the one whose `data` folder holds `scene`, or else the
    /// working directory. `old_scene` is the text of that scene so far: the copy that it uses is
    /// replaced, and no other file is.
    pub fn for_scene(model: &Path, scene: &Path, old_scene: &str) -> Result<Self, Failure> {
        let refuse = |cause: String| Failure::of_input(format!("{}: {cause}", model.display()));
        let files = ModelFiles::read(model).map_err(refuse)?;
        let whole = resolved(model).map_err(|error| refuse(error.to_string()))?;
        let own = resolved(Path::new("data")).map_err(|error| refuse(error.to_string()))?;
        let data = resolved(scene)
            .ok()
            .and_then(|scene| data_above(&scene, &own))
            .unwrap_or(own);
        let is_copy = !whole.starts_with(&data);
        let stem = whole.file_stem().unwrap_or_default().to_string_lossy();
        let copies = (1..).map(|count| {
            let ending = if count == 1 {
                String::new()
            } else {
                format!(" ({count})")
            };
            let name = format!("{stem}{ending}");
            // Its textures may have the names of another model's.
            let folder = if files.textures.is_empty() { "" } else { &name };
            data.join("models")
                .join(folder)
                .join(format!("{name}.{}", files.extension))
        });
        let is_free = |place: &PathBuf| {
            !place.exists()
                || id_of(place).is_some_and(|id| old_scene.contains(&id.to_string()))
                || fs::read(place).is_ok_and(|bytes| bytes == files.model())
        };
        let place = copies
            .take_while(|_| is_copy)
            .find(is_free)
            .unwrap_or_else(|| whole.clone());
        Ok(Self {
            source: model.to_owned(),
            id: id_of(&place).unwrap_or_else(Uuid::new_v4),
            files,
            place,
            is_copy,
        })
    }

    pub fn is_used_by(&self, scene: &str) -> bool {
        scene.contains(&self.id.to_string())
    }

    /// Runs `work` in a scratch project that has only this model.
    pub fn with_loaded<T>(
        &self,
        work: impl FnOnce(&ModelResource, &ModelFiles) -> Result<T, String>,
    ) -> Result<T, Failure> {
        let path = Path::new("data").join(self.place.file_name().unwrap_or_default());
        let in_scratch = || {
            let (scratch, before) = (tempfile::tempdir()?, env::current_dir()?);
            self.write_to(&scratch.path().join(&path))?;
            self.write_id(&scratch.path().join(&path))?;
            env::set_current_dir(&scratch)?;
            // The engine's complaints would name the scratch copy.
            Log::enable_writing_to_stdout(false);
            let simulation = Simulation::new();
            let result = load(&simulation, &path).and_then(|model| work(&model, &self.files));
            env::set_current_dir(before).map(|()| result)
        };
        let no_scratch =
            |error| Failure::of_system(format!("no scratch folder can be used: {error}"));
        let unusable = |cause| Failure::of_input(format!("{}: {cause}", self.source.display()));
        in_scratch().map_err(no_scratch)?.map_err(unusable)
    }

    /// Puts it in the project. Returns the copy's path, if it needed one.
    pub fn write(&self) -> Result<Option<&Path>, Failure> {
        let write = || {
            if self.is_copy {
                self.write_to(&self.place)?;
            }
            self.write_id(&self.place)
        };
        write().map_err(|error: io::Error| {
            Failure::of_input(format!(
                "{}: cannot be written: {error}",
                self.place.display()
            ))
        })?;
        Ok(self.is_copy.then_some(&self.place))
    }

    fn write_to(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        for (name, bytes) in &self.files.textures {
            write_whole(&path.with_file_name(name), bytes)?;
        }
        write_whole(path, self.files.model())
    }

    /// A scene knows an asset by the id in its .meta file.
    fn write_id(&self, path: &Path) -> io::Result<()> {
        if id_of(path) == Some(self.id) {
            return Ok(());
        }
        let text = format!("(\n    resource_id: \"{}\",\n)", self.id);
        write_whole(&meta_of(path), text)
    }
}

/// With its folder's links followed. The file need not exist.
fn resolved(file: &Path) -> io::Result<PathBuf> {
    let file = path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file).canonicalize()?;
    Ok(folder.join(file.file_name().unwrap_or_default()))
}

/// The `data` folder that holds a file. A project may itself be in a folder of that name.
fn data_above(file: &Path, own: &Path) -> Option<PathBuf> {
    let mut folders = file.ancestors().filter(|folder| folder.ends_with("data"));
    let nearest = folders.next().filter(|_| !file.starts_with(own))?;
    (!own.starts_with(nearest) || !own.is_dir()).then(|| nearest.to_owned())
}

fn meta_of(asset: &Path) -> PathBuf {
    asset.with_added_extension(ResourceMetadata::EXTENSION)
}

fn id_of(asset: &Path) -> Option<Uuid> {
    let meta = block_on(ResourceMetadata::load_from_file_async(
        &meta_of(asset),
        &FsResourceIo,
    ));
    Some(meta.ok()?.resource_id)
}

/// The engine's FBX loader panics on some damaged files, and then never finishes.
fn load(simulation: &Simulation, path: &Path) -> Result<ModelResource, String> {
    let resources = &simulation.engine().resource_manager;
    resources.update_or_load_registry();
    let (sender, outcome) = mpsc::channel();
    let on_panic = sender.clone();
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |_| {
        let _ = on_panic.send(Err("the engine cannot make sense of it".to_owned()));
    }));
    let model = resources.request::<Model>(path);
    thread::spawn(move || sender.send(block_on(model).map_err(|error| error.to_string())));
    let model = outcome.recv().map_err(|error| error.to_string());
    panic::set_hook(usual);
    model?.map_err(|cause| match cause.contains("Export it") {
        true => cause,
        false => format!("it cannot be loaded: {cause}. Export it again, best as .glb"),
    })
}
