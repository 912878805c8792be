//! The other files that a model names: only those that it may name, with a list of what it asks for.

use super::project::{as_asset, DATA};
use fyrox::walkdir::WalkDir;
use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};
use surefoot::internal::{limits, outside};

/// What the search for a texture or a buffer found.
#[derive(Clone)]
enum Found {
    Dependency(Dependency),
    /// A file that the model may not name, by its real path.
    Forbidden(PathBuf),
    TooLarge,
    Nothing,
}

/// A texture or a buffer that a model needs.
#[derive(Clone)]
pub(super) struct Dependency {
    pub file: PathBuf,
    /// It is not where the engine would look.
    pub is_astray: bool,
}

pub(super) struct Dependencies {
    /// The real path of the model's.
    pub folder: PathBuf,
    /// The real paths of the folders whose files the model may name.
    allowed: Vec<PathBuf>,
    /// By where the engine looks for each, from the model's folder.
    asked_for: RefCell<BTreeMap<PathBuf, Found>>,
}

impl Dependencies {
    /// A model may name the files in its own folder and in those that are given. One that is among
    /// the project's assets may also name any of those, which ship already.
    pub fn of(model: &Path, allowed: &[PathBuf]) -> io::Result<Self> {
        let folder = std::path::absolute(model)?
            .with_file_name("")
            .canonicalize()?;
        let assets = as_asset(model).map(|_| PathBuf::from(DATA));
        let allowed = allowed.iter().chain(&assets).chain([&folder]);
        Ok(Self {
            allowed: allowed.flat_map(|folder| folder.canonicalize()).collect(),
            folder,
            asked_for: Default::default(),
        })
    }

    /// The file for a place in the model's folder. Elsewhere there is none, since the search from
    /// that folder goes through those above it.
    pub fn read(&self, path: &Path) -> Option<Vec<u8>> {
        let place = path.strip_prefix(&self.folder).ok();
        let place = place.filter(|place| place.iter().all(|part| part != ".."))?;
        let mut asked_for = self.asked_for.borrow_mut();
        let entry = asked_for.entry(place.to_owned());
        match entry.or_insert_with(|| self.search(&self.folder, place)) {
            Found::Dependency(part) => fs::read(&part.file).ok(),
            _ => None,
        }
    }

    /// Those that were found, by their places. Fails if one was asked for that may not be read.
    pub fn into_found(self) -> Result<BTreeMap<PathBuf, Dependency>, String> {
        let mut parts = BTreeMap::new();
        for (place, found) in self.asked_for.into_inner() {
            match found {
                Found::Dependency(part) => drop(parts.insert(place, part)),
                Found::Nothing => {}
                Found::TooLarge => return Err(limits::BYTES.refusal()),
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
        Ok(parts)
    }

    /// The very file that is named comes first. Others of its name only stand in for it.
    fn search(&self, folder: &Path, place: &Path) -> Found {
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
                Found::Dependency(_) => 0,
                Found::Forbidden(_) | Found::TooLarge => 1,
                Found::Nothing => 2,
            });
            best.unwrap_or(Found::Nothing)
        })
    }

    /// A link counts as the file that it leads to.
    fn look_at(&self, file: PathBuf, is_astray: bool) -> Found {
        match file.canonicalize().ok().filter(|real| real.is_file()) {
            None => Found::Nothing,
            Some(real)
                if real
                    .metadata()
                    .is_ok_and(|it| it.len() > limits::BYTES.most) =>
            {
                Found::TooLarge
            }
            Some(real) if self.allowed.iter().any(|folder| real.starts_with(folder)) => {
                Found::Dependency(Dependency { file, is_astray })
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
