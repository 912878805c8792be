//! Where an import keeps its files: a name in `data` that no other imported scene has.

use super::{
    error::ImportError,
    ids::{id_of, ids_in, ids_under},
    project::DATA,
    record::{digest_of, name_of, Record},
};
use fyrox::{
    core::uuid::Uuid,
    fxhash::FxHashSet,
    walkdir::{DirEntry, WalkDir},
};
use std::{
    cell::LazyCell,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};
use surefoot::internal::{Stamp, CLIPS_EXTENSION};
use surefoot_files::link_target;

const RECORD_ENDING: &str = ".import.lock";
/// How a record's name for a scene outside the project starts.
const ELSEWHERE: &str = "outside the project: ";
/// How many folders deep a scene is looked for outside `data`.
const DEEPEST: usize = 5;

/// The tag by which a character's prefab is known.
pub(super) const CLIPS_TAG: &str = "imported clips";

/// The scene or the prefab that an import makes.
pub(super) struct Output<'a> {
    pub path: &'a Path,
    /// The ids that it has so far.
    pub ids: FxHashSet<Uuid>,
    /// It is a prefab in `data`, and its files go beside it, among any of the user's.
    pub has_files_beside: bool,
    /// A source is outside `data`, or has to be converted.
    pub needs_copies: bool,
}

pub(super) struct Home {
    /// Where sources are copied to. The record and the clips are beside it, under its name.
    pub folder: PathBuf,
    pub record: Record,
    /// It holds the output's files, but no record of them.
    pub is_inherited: bool,
}

impl Home {
    /// The one that the output has, or else the first that is free of `NAME`, `NAME_2` and so on.
    pub fn find(parent: &Path, output: &Output) -> Result<Self, ImportError> {
        let (made, stem) = (output.name(), output.path.file_stem().unwrap_or_default());
        let homes = homes_in(parent).filter_map(|folder| Self::at(folder, output).ok());
        let mut recorded: Vec<_> = homes.filter(|home| !home.record.made.is_empty()).collect();
        recorded.sort_by_key(|home| home.record.made != made);
        let others = LazyCell::new(|| other_scenes(output.path));
        let is_free =
            |home: &Self| home.is_claimed_by(output) && !home.is_used_by_any(output, &others);
        let mut found = recorded.into_iter().find(is_free);
        let mut count = 0;
        loop {
            if let Some(mut home) = found {
                home.record.made = made;
                return Ok(home);
            }
            count += 1;
            let mut name = stem.to_owned();
            if count > 1 {
                name.push(format!("_{count}"));
            }
            found = Some(Self::at(parent.join(name), output)?);
            found.take_if(|home| !is_free(home));
        }
    }

    fn at(folder: PathBuf, output: &Output) -> Result<Self, ImportError> {
        let mut home = Self {
            folder,
            record: Record::default(),
            is_inherited: false,
        };
        match Record::read(&home.record_path())? {
            Some(record) => home.record = record,
            None => home.is_inherited = !home.ids(true).is_disjoint(&output.ids),
        }
        Ok(home)
    }

    pub fn record_path(&self) -> PathBuf {
        self.folder.with_added_extension(&RECORD_ENDING[1..])
    }

    pub fn clips_path(&self) -> PathBuf {
        self.folder.with_added_extension(CLIPS_EXTENSION)
    }

    /// The id of the copy of a model that the output used, where that is in another home.
    pub fn former_copy(&self, model: &OsStr, output: &Output) -> Option<Uuid> {
        let others = homes_in(self.folder.parent()?).filter(|folder| *folder != self.folder);
        let mut ids = others.filter_map(|folder| id_of(&folder.join(model)));
        ids.find(|id| output.needs_copies && output.ids.contains(id))
    }

    /// The id of the model that the output used before that was converted: the model itself, or a
    /// copy of it.
    pub fn unconverted(&self, model: &Path, output: &Output) -> Option<Uuid> {
        let name = model.file_name()?;
        let own = [model, &self.folder.join(name)]
            .map(id_of)
            .into_iter()
            .flatten();
        let mut ids = own.chain(self.former_copy(name, output));
        ids.find(|id| output.needs_copies && output.ids.contains(id))
    }

    /// Those of the assets that an import may replace.
    fn ids(&self, with_copies: bool) -> FxHashSet<Uuid> {
        let copies = with_copies.then(|| ids_under(&self.folder));
        let clips = id_of(&self.clips_path());
        copies.into_iter().flatten().chain(clips).collect()
    }

    fn is_claimed_by(&self, output: &Output) -> bool {
        let (made, name) = (&self.record.made, output.name());
        // Scenes outside the project cannot be searched for, so they are known only by a record.
        let is_in_sight = !made.starts_with(ELSEWHERE) && !name.starts_with(ELSEWHERE);
        let is_vacant = || {
            let is_empty = fs::read_dir(&self.folder)
                .map_or(!self.folder.exists(), |mut files| files.next().is_none());
            output.has_files_beside || is_empty && !self.clips_path().exists()
        };
        let ids = self.ids(output.needs_copies);
        let is_used = self.is_inherited || !ids.is_disjoint(&output.ids);
        *made == name || is_in_sight && is_used || made.is_empty() && is_vacant()
    }

    /// Whether another imported level or character has one of its assets, as one does that was
    /// renamed or copied. Any other scene follows the import, as it would a prefab, unless it has
    /// its own times in the clips.
    fn is_used_by_any(
        &self,
        output: &Output,
        others: &LazyCell<Vec<OtherScene>, impl FnOnce() -> Vec<OtherScene>>,
    ) -> bool {
        let (ids, clips) = (self.ids(output.needs_copies), id_of(&self.clips_path()));
        !ids.is_empty()
            && others.iter().any(|scene| {
                scene.is_imported && !scene.ids.is_disjoint(&ids)
                    || clips.is_some_and(|id| scene.ids.contains(&id))
            })
    }
}

impl Output<'_> {
    /// As a record has it. That ships, so it does not spell out a path outside the project.
    pub fn name(&self) -> String {
        let real = real_path(self.path);
        let under = |folder: &str| {
            real.strip_prefix(Path::new(folder).canonicalize().ok()?)
                .ok()
        };
        match (under(DATA), under(".")) {
            (Some(asset), _) => name_of(&Path::new(DATA).join(asset)),
            (_, Some(file)) => name_of(file),
            _ => format!("{ELSEWHERE}{}", digest_of(name_of(&real).as_bytes())),
        }
    }
}

/// The file need not exist.
fn real_path(file: &Path) -> PathBuf {
    let real = || {
        let file = link_target(file).ok()?;
        Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
    };
    real().unwrap_or_else(|| file.to_owned())
}

/// Each folder, and each name that has a record.
fn homes_in(parent: &Path) -> impl Iterator<Item = PathBuf> + '_ {
    let entries = WalkDir::new(parent).min_depth(1).max_depth(1);
    let entries = entries.sort_by_file_name().into_iter().flatten();
    entries.filter_map(move |entry| {
        let name = entry.file_name().to_str()?;
        let folder = name.strip_suffix(RECORD_ENDING);
        Some(parent.join(folder.or(entry.path().is_dir().then_some(name))?))
    })
}

struct OtherScene {
    is_imported: bool,
    ids: FxHashSet<Uuid>,
}

/// All the project's scenes but `output`.
fn other_scenes(output: &Path) -> Vec<OtherScene> {
    // Builds, exports and other projects hold copies of scenes.
    let is_searched = |entry: &DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        let is_apart = name.starts_with('.') || ["target", DATA].contains(&&*name);
        entry.depth() == 0 || !is_apart && !path.join(DATA).is_dir()
    };
    let others = WalkDir::new(".").max_depth(DEEPEST).into_iter();
    let assets = WalkDir::new(DATA).follow_links(true).into_iter();
    let output = real_path(output);
    assets
        .chain(others.filter_entry(is_searched))
        .flatten()
        .map(DirEntry::into_path)
        .filter(|file| file.extension().is_some_and(|kind| kind == "rgs") && file.is_file())
        .filter(|scene| real_path(scene) != output)
        .filter_map(|scene| fs::read_to_string(scene).ok())
        .map(|text| OtherScene {
            is_imported: Stamp::IMPORTED_LEVEL.is_in(&text) || text.contains(CLIPS_TAG),
            ids: ids_in(&text),
        })
        .collect()
}
