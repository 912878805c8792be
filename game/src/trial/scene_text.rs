//! Looks over the text of a scene, and of the files that it uses, before the engine reads them: it
//! passes over some damage in silence, and panics or hangs on some.

use super::{node_links, TrialError};
use fyrox::{
    asset::manager::ResourceManager,
    core::{uuid::Uuid, visitor::Visitor},
    fxhash::FxHashSet,
};
use std::{
    borrow::Cow,
    fs::{self, File},
    path::{Path, PathBuf},
};

const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// The text form of a file in either of the engine's formats.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    match Visitor::load_binary_from_memory(bytes) {
        Ok(visitor) => visitor.save_ascii_to_string().into(),
        Err(_) => String::from_utf8_lossy(bytes),
    }
}

/// Refuses a scene that is damaged, or that uses a damaged prefab, material or tile set. A file
/// that is gone or cut short is left to the engine, which tells of that.
pub(super) fn require_sound(text: &str, resources: &ResourceManager) -> Result<(), TrialError> {
    check(text).map_err(TrialError::new)?;
    let mut seen = FxHashSet::default();
    let mut newly_used = |text: &str| -> Vec<PathBuf> {
        let ids = text.split("[Uuid<uuid:").skip(1);
        ids.filter_map(|rest| Uuid::parse_str(rest.get(..36)?).ok())
            .filter(|id| seen.insert(*id))
            .filter_map(|id| resources.uuid_to_resource_path(id))
            .filter(|path| is_written_by_the_engine(path))
            .collect()
    };
    let mut unread = newly_used(text);
    while let Some(path) = unread.pop() {
        let Ok(bytes) = fs::read(&path) else { continue };
        let text = text_of(&bytes);
        check(&text).map_err(|fault| TrialError::new(fault).in_file(Some(&path)))?;
        unread.extend(newly_used(&text));
    }
    Ok(())
}

fn is_written_by_the_engine(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rgs")
        || File::open(path).is_ok_and(|mut file| Visitor::is_supported(&mut file))
}

fn check(text: &str) -> Result<(), String> {
    // To open it here would pass a level that neither the editor nor a game can open.
    if text.starts_with('\u{feff}') {
        return Err(
            "it starts with a byte order mark, which Fyrox cannot read. \
                    Save it as UTF-8 without one"
                .into(),
        );
    }
    let is_marker = |line: &str| CONFLICT_MARKERS.iter().any(|mark| line.starts_with(mark));
    if let Some(index) = text.lines().position(is_marker) {
        return Err(format!(
            "line {}: this is a merge conflict's marker. Keep one side, and delete the markers",
            index + 1
        ));
    }
    node_links::check(text).map_err(|fault| {
        format!("{fault}, as after a bad merge. Go back to a version of the file that is whole")
    })
}
