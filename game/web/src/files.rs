//! The engine's files, from a copy of `data/` inside the module, so that the game is one download.

use fyrox::{
    asset::{
        io::{normalize_path, ResourceIo, ResourceIoFuture},
        manager::ResourceManager,
        metadata::ResourceMetadata,
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
    },
    core::{futures::FutureExt, io::FileError, SafeLock},
};
use include_dir::{Dir, File};
use std::{
    ffi::OsStr,
    future::ready,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

/// A `data` folder from `include_dir!`, as the engine's `ResourceIo`.
pub struct Files(pub &'static Dir<'static>);

/// Loads all that a level may use, and keeps it, since a browser cannot wait for a file at an exit.
pub fn request_assets(resources: &ResourceManager) {
    let registry = resources.state().resource_registry.clone();
    let assets = Vec::from_iter(registry.safe_lock().inner().values().cloned());
    let is_level =
        |path: &Path| path.starts_with("data/scenes") || path.ends_with("data/scene.rgs");
    for path in assets.iter().filter(|path| !is_level(path)) {
        std::mem::forget(resources.request_untyped(path));
    }
}

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder
        .files()
        .chain(folder.dirs().flat_map(files_in))
        .collect()
}

impl Files {
    fn file_at(&self, path: &Path) -> Option<&'static File<'static>> {
        self.0
            .get_file(normalize_path(path).ok()?.strip_prefix("data").ok()?)
    }

    /// What a desktop finds by searching the folder.
    fn registry(&self) -> RegistryContainer {
        let metas = files_in(self.0)
            .into_iter()
            .map(|file| Path::new("data").join(file.path()));
        let entry = |meta: PathBuf| {
            let read = ResourceMetadata::load_from_file_async(&meta, self).now_or_never()?;
            Some((read.ok()?.resource_id, meta.with_extension("")))
        };
        metas
            .filter(|path| path.extension().is_some_and(|end| end == "meta"))
            .filter_map(entry)
            .collect()
    }
}

fn read_only() -> Result<(), FileError> {
    Err(io::Error::from(ErrorKind::ReadOnlyFilesystem).into())
}

fn now<'a, T: 'a>(value: T) -> ResourceIoFuture<'a, T> {
    Box::pin(ready(value))
}

type Done<'a> = ResourceIoFuture<'a, Result<(), FileError>>;

impl ResourceIo for Files {
    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        if path.ends_with(ResourceRegistry::DEFAULT_PATH) {
            return now(self
                .registry()
                .serialize_to_string()
                .map(String::into_bytes));
        }
        let bytes = self.file_at(path).map(|file| file.contents().to_vec());
        now(bytes.ok_or_else(|| io::Error::from(ErrorKind::NotFound).into()))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        normalize_path(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.file_at(path).is_some()
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        now(self.exists_sync(path))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }

    fn is_dir<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, bool> {
        now(false)
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn can_write(&self) -> bool {
        false
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Done<'a> {
        now(read_only())
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        read_only()
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        now(read_only())
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        now(read_only())
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Done<'a> {
        now(read_only())
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }
}
