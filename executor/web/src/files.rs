//! The engine's files, from a copy of `data/` inside the module, so that the game is one download.

use fyrox::{
    asset::{
        io::{normalize_path, ResourceIo, ResourceIoFuture},
        metadata::ResourceMetadata,
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
    },
    core::{futures::FutureExt, io::FileError},
};
use include_dir::{include_dir, Dir, File};
use std::{
    ffi::OsStr,
    future::ready,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../data");

pub struct Files;

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder
        .files()
        .chain(folder.dirs().flat_map(files_in))
        .collect()
}

fn file_at(path: &Path) -> Option<&'static File<'static>> {
    DATA.get_file(normalize_path(path).ok()?.strip_prefix("data").ok()?)
}

/// What a desktop finds by searching the folder.
fn registry() -> RegistryContainer {
    let metas = files_in(&DATA)
        .into_iter()
        .map(|file| Path::new("data").join(file.path()));
    let entry = |meta: PathBuf| {
        let read = ResourceMetadata::load_from_file_async(&meta, &Files).now_or_never()?;
        Some((read.ok()?.resource_id, meta.with_extension("")))
    };
    metas
        .filter(|path| path.extension().is_some_and(|end| end == "meta"))
        .filter_map(entry)
        .collect()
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
            return now(registry().serialize_to_string().map(String::into_bytes));
        }
        let bytes = file_at(path).map(|file| file.contents().to_vec());
        now(bytes.ok_or_else(|| io::Error::from(ErrorKind::NotFound).into()))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        normalize_path(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        file_at(path).is_some()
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
