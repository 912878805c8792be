//! The files that a model names outside its own folder. An import that is allowed to take one puts
//! its copy under `outside`, beside the model's, so that no two models share it.

use std::path::{Path, PathBuf};

const FOLDER: &str = "outside";
const ROOT: &str = "root";
/// A count of `..` follows.
const UP: &str = "up";

/// Where the copy of a file belongs, from the model's folder. There is none for a name that stays
/// in that folder. `name` has `/` between its parts.
pub(super) fn place_of(name: &str) -> Option<PathBuf> {
    let is_uri = name
        .get(..5)
        .is_some_and(|scheme| scheme.eq_ignore_ascii_case("file:"));
    let name = if is_uri { &name[5..] } else { name };
    let name = name.strip_prefix("//localhost").unwrap_or(name);
    let (mut ups, mut parts) = (0, Vec::new());
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." => ups += usize::from(parts.pop().is_none()),
            _ => parts.push(part),
        }
    }
    // A drive, or the scheme of an address. On Windows a part with a colon replaces the path so far.
    let has_colon = parts.iter().any(|part| part.contains(':'));
    let start = if name.starts_with('/') || has_colon {
        ROOT.into()
    } else if ups > 0 {
        format!("{UP}{ups}")
    } else {
        return None;
    };
    let rest = parts.join("/").replace(':', "");
    Some(format!("{FOLDER}/{start}/{rest}").into())
}

/// The name that has this place: an absolute one, or one that starts with `..`.
pub fn name_at(place: &Path) -> Option<PathBuf> {
    let mut parts = place.strip_prefix(FOLDER).ok()?.iter();
    let start = match parts.next()?.to_str()? {
        ROOT if cfg!(windows) => format!("{}:/", parts.next()?.to_str()?),
        ROOT => "/".into(),
        up => "../".repeat(up.strip_prefix(UP)?.parse::<u8>().ok()?.into()),
    };
    Some(Path::new(&start).join(parts.as_path()))
}

/// The file at a place that `..` leads to from a folder of the project, unless that is above the
/// project.
pub(super) fn in_project(folder: &Path, place: &Path) -> Option<PathBuf> {
    let name = name_at(place).filter(|name| name.starts_with("..") && folder.is_relative())?;
    let ups = name.iter().take_while(|part| *part == "..").count();
    let rest: PathBuf = name.iter().skip(ups).collect();
    Some(folder.ancestors().nth(ups)?.join(rest))
}
