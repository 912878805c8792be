//! The files that an import adds to the project, which is the working directory. They are gathered
//! first and written last, so that a failure leaves nothing.

use super::{
    source::{has_extension, Source},
    ImportError,
};
use fyrox::{
    asset::{
        io::{normalize_path, FsResourceIo},
        metadata::ResourceMetadata,
    },
    core::{futures::executor::block_on, uuid::Uuid},
};
use std::{
    fs,
    path::{Path, PathBuf},
};
use surefoot_files::write_whole;

/// The only folder in which the engine finds assets.
pub(super) const DATA: &str = "data";

/// A file's path from the project's root, if it is among the assets. It need not exist.
pub(super) fn as_asset(file: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(file)
        .ok()?
        .parent()?
        .canonicalize()
        .ok()?;
    let inside = folder
        .strip_prefix(Path::new(DATA).canonicalize().ok()?)
        .ok()?;
    normalize_path(Path::new(DATA).join(inside).join(file.file_name()?)).ok()
}

pub(super) struct NewFiles {
    /// Where files from outside the project are copied to.
    folder: PathBuf,
    files: Vec<(PathBuf, Vec<u8>)>,
    /// Files that an earlier import copied in, which may be replaced.
    pub earlier_copies: Vec<PathBuf>,
    pub copies: Vec<PathBuf>,
}

impl NewFiles {
    pub fn new(folder: PathBuf, earlier_copies: Vec<PathBuf>) -> Self {
        Self {
            folder,
            files: Vec::new(),
            earlier_copies,
            copies: Vec::new(),
        }
    }

    pub fn add(&mut self, path: &Path, contents: impl Into<Vec<u8>>) {
        self.files.push((path.to_owned(), contents.into()));
    }

    /// The id by which scenes know an asset. One that has none is given one.
    pub fn id_of(&mut self, asset: &Path) -> Uuid {
        let meta = asset.with_added_extension(ResourceMetadata::EXTENSION);
        let known = block_on(ResourceMetadata::load_from_file_async(&meta, &FsResourceIo));
        known.map(|meta| meta.resource_id).unwrap_or_else(|_| {
            let id = Uuid::new_v4();
            // Before its file, or a running editor would give that another id.
            let text = format!("(\n    resource_id: \"{id}\",\n)");
            self.files.insert(0, (meta, text.into()));
            id
        })
    }

    /// A file of clips needs none of its textures, but a glTF file does not load without them.
    pub fn take_in_clips(&mut self, source: &Source) -> Result<PathBuf, ImportError> {
        if has_extension(&source.path, "fbx") {
            self.take_in(&source.path)
        } else {
            self.take_in_model(source)
        }
    }

    /// Returns a file's path as an asset. One from elsewhere is copied in.
    fn take_in(&mut self, file: &Path) -> Result<PathBuf, ImportError> {
        as_asset(file).map_or_else(
            || {
                self.copy(
                    file,
                    &self.folder.join(file.file_name().unwrap_or_default()),
                )
            },
            Ok,
        )
    }

    /// The same for a model, whose textures and buffers go where the engine will look for them.
    pub fn take_in_model(&mut self, source: &Source) -> Result<PathBuf, ImportError> {
        let model = self.take_in(&source.path)?;
        let is_moved = as_asset(&source.path).is_none();
        for (name, part) in &source.parts {
            if is_moved || part.is_astray || as_asset(&part.file).is_none() {
                self.copy(&part.file, &model.with_file_name("").join(name))?;
            }
        }
        Ok(model)
    }

    fn copy(&mut self, file: &Path, to: &Path) -> Result<PathBuf, ImportError> {
        let ups = to
            .components()
            .filter(|part| part.as_os_str() == "..")
            .count();
        let tidy = (2 * ups < to.components().count()).then(|| normalize_path(to).ok());
        let to = tidy
            .flatten()
            .filter(|to| to.starts_with(DATA))
            .ok_or_else(|| {
                ImportError::about(
                    file,
                    "the model looks for this too far from itself. Export the two into one folder",
                )
            })?;
        let bytes = fs::read(file).map_err(|error| {
            ImportError::about(file, format!("cannot be read: {}", error.kind()))
        })?;
        let is_other =
            fs::read(&to).is_ok_and(|old| old != bytes) && !self.earlier_copies.contains(&to);
        if is_other
            || self
                .files
                .iter()
                .any(|(path, other)| *path == to && *other != bytes)
        {
            let cause = format!(
                "its copy would replace another file, {}. Rename one of them",
                to.display()
            );
            return Err(ImportError::about(file, cause));
        }
        self.add(&to, bytes);
        self.copies.push(to.clone());
        Ok(to)
    }

    /// If one cannot be written, the others are put back as they were.
    pub fn write(self) -> Result<(), ImportError> {
        let mut written: Vec<(&Path, Option<Vec<u8>>)> = Vec::new();
        for (path, contents) in &self.files {
            let old = fs::read(path).ok();
            if old.as_ref() == Some(contents) {
                continue;
            }
            let folder = path.parent().filter(|folder| folder.starts_with(DATA));
            let result = folder
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| write_whole(path, contents));
            if let Err(error) = result {
                for (path, old) in written {
                    // Nothing more can be done for one that fails again.
                    let _ = old.map_or_else(|| fs::remove_file(path), |old| write_whole(path, old));
                }
                return Err(ImportError::about(
                    path,
                    format!("cannot be written: {}", error.kind()),
                ));
            }
            written.push((path, old));
        }
        Ok(())
    }
}
