//! The files as an import sees them: anywhere on the disk, never written, and with a list of those
//! that a model asks for.

use fyrox::{
    asset::io::{ResourceIo, ResourceIoFuture},
    core::{io::FileError, parking_lot::Mutex},
    walkdir::WalkDir,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsStr,
    future::ready,
    path::{Path, PathBuf},
};

/// A texture or a buffer that a model needs.
#[derive(Clone)]
pub(super) struct Part {
    pub file: PathBuf,
    /// It is not where the engine would look.
    pub is_astray: bool,
}

pub(super) struct SourceIo {
    /// An absolute path.
    pub model: PathBuf,
    /// What is given as the model's contents.
    pub bytes: Mutex<Vec<u8>>,
    /// By the name that the model has for each, from its own folder.
    pub parts: Mutex<BTreeMap<PathBuf, Part>>,
    pub asked_for: Mutex<BTreeSet<PathBuf>>,
}

impl SourceIo {
    /// The engine asks for a name in the model's folder, and then in each one above.
    fn find(&self, path: &Path) -> Option<PathBuf> {
        let folder = self.model.parent()?;
        let name = folder
            .ancestors()
            .find_map(|above| path.strip_prefix(above).ok())?;
        if path.extension().is_some_and(|kind| kind == "options") {
            return None;
        }
        if path.starts_with(folder) {
            self.asked_for.lock().insert(name.to_owned());
        }
        let usual = folder
            .ancestors()
            .map(|above| above.join(name))
            .find(|file| file.is_file());
        let part = Part {
            is_astray: usual.is_none(),
            file: usual.or_else(|| astray(folder, name.file_name()?))?,
        };
        self.parts.lock().insert(name.to_owned(), part.clone());
        Some(part.file)
    }
}

/// Exporters leave textures in a folder below the model's, and Windows lets their case differ.
fn astray(folder: &Path, name: &OsStr) -> Option<PathBuf> {
    let files = WalkDir::new(folder).max_depth(2).sort_by_file_name();
    let mut files = files.into_iter().flatten();
    let file =
        files.find(|file| file.file_name().eq_ignore_ascii_case(name) && file.path().is_file());
    Some(file?.into_path())
}

type Done<'a> = ResourceIoFuture<'a, Result<(), FileError>>;

fn refusal() -> Result<(), FileError> {
    Err(FileError::Custom("an import only reads its sources".into()))
}

impl ResourceIo for SourceIo {
    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        let bytes = if path == self.model {
            Ok(self.bytes.lock().clone())
        } else {
            let file = self.find(path).unwrap_or_else(|| path.to_owned());
            std::fs::read(file).map_err(FileError::Io)
        };
        Box::pin(ready(bytes))
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Done<'a> {
        Box::pin(ready(refusal()))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        refusal()
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        refusal()
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        Box::pin(ready(refusal()))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Done<'a> {
        Box::pin(ready(refusal()))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        refusal()
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        Box::pin(ready(refusal()))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        path == self.model || self.find(path).is_some()
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(path.is_dir()))
    }
}
