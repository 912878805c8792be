//! Writes a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

/// How the name of a file starts and ends until it is whole.
const DRAFT_PREFIX: &str = ".surefoot-";
const DRAFT_SUFFIX: &str = ".tmp";

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Writes a file whole or not at all: a crash or a full disk leaves the old one as it was. A link
/// is followed, and a pipe or a device is written to, not replaced.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if !old.is_file() => return fs::write(path, contents),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let path = link_target(path)?;
    let folder = path.parent().unwrap_or(&path);
    remove_drafts(folder);
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, locked_draft)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(contents.as_ref())?;
    draft.as_file().sync_data()?;
    draft.persist(path)?;
    Ok(())
}

/// The absolute path that a link leads to, whether or not a file is there. Any other path leads to itself.
pub fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.with_file_name("").join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::new(
        ErrorKind::InvalidInput,
        "its links go round in a circle",
    ))
}

/// Removes the drafts that killed programs left in a folder. A living one holds the lock on its own.
pub fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_draft = name.starts_with(DRAFT_PREFIX)
            && name.ends_with(DRAFT_SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if let Some(Ok(draft)) = is_draft.then(|| File::open(entry.path())) {
            if draft.try_lock().is_ok() {
                // One that stays does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// The library's own way of creating it would make it private to the user.
fn locked_draft(path: &Path) -> io::Result<File> {
    let draft = File::create_new(path)?;
    // Where there are no locks, no draft is ever removed.
    let _ = draft.lock();
    match path.exists() {
        true => Ok(draft),
        // Another program removed it before it was locked. This has the library try another name.
        false => Err(ErrorKind::AlreadyExists.into()),
    }
}
