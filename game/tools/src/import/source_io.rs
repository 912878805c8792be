//! The files as an import sees them: only those that the model may name, never written, and with a
//! list of those that it asks for.

use super::{
    has_extension,
    project::{as_asset, DATA},
};
use fyrox::{
    asset::io::{ResourceIo, ResourceIoFuture},
    core::{io::FileError, parking_lot::Mutex},
    walkdir::WalkDir,
};
use std::{
    collections::BTreeMap,
    ffi::OsStr,
    future::ready,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};
use surefoot::internal::outside;

/// The kinds of texture that the engine loads.
const PICTURES: [&str; 9] = [
    "jpg", "jpeg", "tga", "gif", "bmp", "png", "tiff", "tif", "dds",
];

/// What the search for a texture or a buffer found.
#[derive(Clone)]
pub(super) enum Found {
    Part(Part),
    /// A file that the model may not name, by its real path.
    Forbidden(PathBuf),
    Nothing,
}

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
    /// The real paths of the folders whose files the model may name.
    allowed: Vec<PathBuf>,
    /// What is given as the model's contents.
    pub bytes: Mutex<Vec<u8>>,
    /// By where the engine looks for each, from the model's folder.
    pub asked_for: Mutex<BTreeMap<PathBuf, Found>>,
}

impl SourceIo {
    /// A model may name the files in its own folder and in those that are given. One that is among
    /// the project's assets may also name any of those, which ship already.
    pub fn new(model: &Path, allowed: &[PathBuf]) -> io::Result<Self> {
        let folder = std::path::absolute(model)?
            .with_file_name("")
            .canonicalize()?;
        let assets = as_asset(model).map(|_| PathBuf::from(DATA));
        let allowed = allowed.iter().chain(&assets).chain([&folder]);
        Ok(Self {
            allowed: allowed.flat_map(|folder| folder.canonicalize()).collect(),
            model: folder.join(model.file_name().unwrap_or_default()),
            bytes: Default::default(),
            asked_for: Default::default(),
        })
    }

    fn find(&self, path: &Path) -> Option<PathBuf> {
        let folder = self.model.parent()?;
        let is_the_engines = path
            .extension()
            .is_some_and(|kind| kind == "options" || kind == "meta");
        // The engine asks in the folders above too, but the search from the model's has been there.
        let place = path
            .strip_prefix(folder)
            .ok()
            .filter(|place| !is_the_engines && place.iter().all(|part| part != ".."));
        let found = match place {
            Some(place) => {
                let mut asked_for = self.asked_for.lock();
                let entry = asked_for.entry(place.to_owned());
                entry.or_insert_with(|| self.search(folder, place)).clone()
            }
            None => self.look_at(path.to_owned(), false),
        };
        match found {
            Found::Part(part) => Some(part.file),
            _ => None,
        }
    }

    /// The very file that is named comes first. Others of its name only stand in for it.
    fn search(&self, folder: &Path, place: &Path) -> Found {
        // An FBX file has only textures, so any other file that it names is none of its business.
        let is_kind = |kind: &&str| has_extension(place, kind);
        if has_extension(&self.model, "fbx") && !PICTURES.iter().any(is_kind) {
            return Found::Nothing;
        }
        let outside = outside::name_at(place);
        let named = outside
            .iter()
            .map(|name| self.look_at(folder.join(name), name.is_absolute()));
        let named = [self.look_at(folder.join(place), false)]
            .into_iter()
            .chain(named)
            .find(|found| !matches!(found, Found::Nothing));
        named.unwrap_or_else(|| {
            let above = folder.ancestors().skip(1);
            let above = above.map(|above| self.look_at(above.join(place), false));
            let below = namesakes(folder, place).map(|file| self.look_at(file, true));
            let best = above.chain(below).min_by_key(|found| match found {
                Found::Part(_) => 0,
                Found::Forbidden(_) => 1,
                Found::Nothing => 2,
            });
            best.unwrap_or(Found::Nothing)
        })
    }

    /// A link counts as the file that it leads to.
    fn look_at(&self, file: PathBuf, is_astray: bool) -> Found {
        match file.canonicalize().ok().filter(|real| real.is_file()) {
            None => Found::Nothing,
            Some(real) if self.allowed.iter().any(|folder| real.starts_with(folder)) => {
                Found::Part(Part { file, is_astray })
            }
            Some(real) => Found::Forbidden(real),
        }
    }
}

/// Exporters leave textures in a folder below the model's, and Windows lets their case differ.
fn namesakes<'a>(folder: &Path, place: &'a Path) -> impl Iterator<Item = PathBuf> + 'a {
    let name = place.file_name().unwrap_or_default();
    let files = WalkDir::new(folder).max_depth(2).sort_by_file_name();
    let files = files.into_iter().flatten();
    files
        .filter(move |file| file.file_name().eq_ignore_ascii_case(name))
        .map(|file| file.into_path())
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
            let file = self.find(path).ok_or(ErrorKind::NotFound.into());
            file.and_then(std::fs::read).map_err(FileError::Io)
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
