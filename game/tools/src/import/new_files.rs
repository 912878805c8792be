//! The files that an import adds to the project. They are gathered first and
//! written last, so that a failure leaves nothing.

use super::{
    error::ImportError,
    home::Home,
    ids::{id_for, id_of, ids_in_project, meta_of, meta_text},
    kinds::is_texture,
    project::{as_asset, DATA},
    record::{digest_of, name_of, Record},
    source::Source,
};
use fyrox::{core::uuid::Uuid, fxhash::FxHashSet};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};
use surefoot_files::{remove_drafts, write_whole};

/// Beside `data`, so that it does not ship.
const BACKUPS: &str = "import-backups";

pub(super) struct NewFiles {
    pub home: Home,
    /// The record as it is to be once all is written.
    next: Record,
    /// The assets that have no `.meta` file yet.
    new_ids: BTreeMap<PathBuf, Uuid>,
    taken_ids: Option<FxHashSet<Uuid>>,
    /// The digest of what the import has for each of its own files.
    offered: BTreeMap<PathBuf, String>,
    files: Vec<(PathBuf, Vec<u8>)>,
    pub copies: Vec<PathBuf>,
    /// What became of files that the user has or may have changed.
    pub notes: Vec<String>,
}

impl NewFiles {
    /// `unrecorded` are the files that an earlier import wrote with no record.
    pub fn new(mut home: Home, unrecorded: &[PathBuf]) -> Self {
        unrecorded.iter().for_each(|file| home.record.inherit(file));
        Self {
            next: home.record.clone(),
            home,
            new_ids: BTreeMap::new(),
            taken_ids: None,
            offered: BTreeMap::new(),
            files: Vec::new(),
            copies: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// For a file whose contents have the user's edits in them.
    pub fn add(&mut self, path: &Path, contents: impl Into<Vec<u8>>) {
        self.files.push((path.to_owned(), contents.into()));
    }

    /// The same for a scene, which is an asset if it is in `data`.
    pub fn add_scene(&mut self, path: &Path, text: String) {
        if let Some(asset) = as_asset(path) {
            self.id_of(&asset);
        }
        self.add(path, text);
    }

    /// The id by which scenes know an asset. One that has none is given one.
    pub fn id_of(&mut self, asset: &Path) -> Uuid {
        id_of(asset).unwrap_or_else(|| {
            let taken = self.taken_ids.get_or_insert_with(ids_in_project);
            let new_id = || id_for(&name_of(asset), taken);
            *self.new_ids.entry(asset.to_owned()).or_insert_with(new_id)
        })
    }

    /// Returns what a later run is to read for a file of clips. A game does not load it.
    pub fn take_in_clips(&mut self, source: &Source) -> Result<PathBuf, ImportError> {
        match as_asset(&source.path).filter(|_| source.converted.is_some()) {
            Some(asset) => Ok(asset),
            None => self.take_in_model(source),
        }
    }

    /// Returns a model's path as an asset. One from elsewhere is copied in, and its textures and
    /// buffers go where the engine will look for them.
    pub fn take_in_model(&mut self, source: &Source) -> Result<PathBuf, ImportError> {
        let to = self.home.folder.join(source.copy_name());
        let model = match (&source.converted, as_asset(&source.path)) {
            (Some(_), Some(asset)) if name_of(&asset) == name_of(&to) => {
                let cause = "its unpacked copy would take its place. Move it to another folder";
                return Err(ImportError::about(&source.path, cause));
            }
            (Some(bytes), _) => self.put(bytes.clone(), &to, false)?,
            (None, Some(asset)) => asset,
            (None, None) => self.copy(&source.path, &to, false)?,
        };
        self.id_of(&model);
        for (place, part) in &source.parts {
            let is_in_place = !source.needs_copy() && !part.is_astray;
            let asset = match as_asset(&part.file).filter(|_| is_in_place) {
                Some(asset) => asset,
                None => self.copy(
                    &part.file,
                    &model.with_file_name("").join(place),
                    is_texture(place),
                )?,
            };
            if is_texture(place) {
                self.id_of(&asset);
            }
        }
        Ok(model)
    }

    fn copy(&mut self, file: &Path, to: &Path, may_differ: bool) -> Result<PathBuf, ImportError> {
        let bytes = fs::read(file).map_err(|error| {
            ImportError::about(file, format!("cannot be read: {}", error.kind()))
        })?;
        self.put(bytes, to, may_differ)
    }

    fn put(&mut self, bytes: Vec<u8>, to: &Path, may_differ: bool) -> Result<PathBuf, ImportError> {
        let to = PathBuf::from(name_of(to));
        if self.add_own(&to, bytes, may_differ)? {
            self.copies.push(to.clone());
        }
        Ok(to)
    }

    /// For a file that is the import's alone. Returns whether it is to be written. The user's own
    /// version of one that `may_differ` stays for as long as the import has nothing new for it.
    pub fn add_own(
        &mut self,
        path: &Path,
        bytes: Vec<u8>,
        may_differ: bool,
    ) -> Result<bool, ImportError> {
        let refuse = |cause: &str| Err(ImportError::about(path, cause));
        let digest = digest_of(&bytes);
        match self.offered.insert(path.to_owned(), digest.clone()) {
            Some(other) if other == digest => return Ok(false),
            Some(_) => {
                return refuse("two different files would be copied here. Rename one of them")
            }
            None => {}
        }
        let old = match fs::read(path) {
            Ok(old) => Some((digest_of(&old), old)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return refuse(&format!("cannot be read: {}", error.kind())),
        };
        let record = &self.home.record;
        match old {
            Some((same, _)) if same == digest => {
                if record.lists(path) || self.home.is_inherited {
                    self.next.set(path, &digest);
                }
                return Ok(false);
            }
            Some((old, _)) if record.has(path, &old) => {}
            Some((_, old)) if record.is_unknown(path) => self.back_up(path, old),
            Some(_) if may_differ && record.has(path, &digest) => {
                let note = format!("{} is kept as you changed it", path.display());
                self.notes.push(note);
                return Ok(false);
            }
            Some(_) if record.lists(path) => {
                return refuse(
                    "this has been changed since it was imported, and would be replaced. \
                     Move it away or delete it first",
                )
            }
            Some(_) => {
                return refuse(
                    "no import of this name wrote this file, and it would be replaced. \
                     Move it away or delete it first",
                )
            }
            None => {}
        }
        self.home.record.add(path, &digest);
        self.next.set(path, &digest);
        self.add(path, bytes);
        Ok(true)
    }

    fn back_up(&mut self, path: &Path, bytes: Vec<u8>) {
        let inside = path.strip_prefix(DATA).unwrap_or(path);
        let mut places = (1..).map(|count: u32| format!("{BACKUPS}/{count}/{}", name_of(inside)));
        let is_free = |place: &String| fs::read(place).map_or(true, |other| other == bytes);
        let place = places.find(is_free).unwrap_or_default();
        self.notes.push(format!(
            "no record tells whether you had changed {}, so the old one is in {place}",
            path.display()
        ));
        self.add(Path::new(&place), bytes);
    }

    /// If one cannot be written, the others are put back as they were.
    pub fn write(self) -> Result<(), ImportError> {
        let record = |record: &Record| (self.home.record_path(), record.to_toml().into_bytes());
        let meta = |(asset, id): (&PathBuf, &Uuid)| (meta_of(asset), meta_text(*id).into_bytes());
        // The first record allows for a kill at any point. A `.meta` file comes before its asset, or
        // a running editor would give that another id.
        let files: Vec<_> = [record(&self.home.record)]
            .into_iter()
            .chain(self.new_ids.iter().map(meta))
            .chain(self.files)
            .chain([record(&self.next)])
            .collect();
        let mut written: Vec<(&Path, Option<Vec<u8>>)> = Vec::new();
        for (path, contents) in &files {
            let old = fs::read(path).ok();
            if old.as_deref().map(digest_of) == Some(digest_of(contents)) {
                continue;
            }
            let result = fs::create_dir_all(folder_of(path));
            if let Err(error) = result.and_then(|()| write_whole(path, contents)) {
                written.into_iter().rev().for_each(put_back);
                let cause = format!("cannot be written: {}", error.kind());
                return Err(ImportError::about(path, cause));
            }
            written.push((path, old));
        }
        let paths = files
            .iter()
            .map(|(path, _)| path)
            .chain(self.offered.keys());
        let folders: BTreeSet<_> = paths.map(|path| folder_of(path)).collect();
        folders.iter().for_each(|folder| remove_drafts(folder));
        Ok(())
    }
}

fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file).with_file_name("")
}

/// Nothing more can be done for one that fails again.
fn put_back((path, old): (&Path, Option<Vec<u8>>)) {
    let _ = match old {
        Some(old) => write_whole(path, old),
        None => surefoot_files::link_target(path).and_then(fs::remove_file),
    };
}
