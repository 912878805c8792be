//! Refuses an output file before the work that it is to hold.

use super::{output_kind::OutputKind, report::Failure};
use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

/// Each output that is given must be writable, and be neither an input, another output nor a file
/// of another kind.
pub fn check<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = (OutputKind, &'a Option<PathBuf>)>,
) -> Result<(), Failure> {
    let inputs: Vec<_> = inputs.into_iter().flat_map(Path::canonicalize).collect();
    let mut taken = Vec::new();
    for (kind, output) in outputs {
        let Some(output) = output else { continue };
        let refuse = |cause: &str| Failure::of_input(format!("{}: {cause}", output.display()));
        let file = writable(output).map_err(|cause| refuse(&cause))?;
        if inputs.contains(&file) {
            return Err(refuse("this is an input. Give the output another name"));
        }
        if taken.contains(&file) {
            return Err(refuse("two outputs would go here. Give one another name"));
        }
        require_kind(&file, kind).map_err(|cause| refuse(&cause))?;
        taken.push(file);
    }
    Ok(())
}

/// With the output's name forgotten, the first input is taken for it.
fn require_kind(file: &Path, kind: OutputKind) -> Result<(), String> {
    if !file.is_file() {
        return Ok(());
    }
    let (option, name) = (kind.option(), kind.name());
    match kind.may_replace(file) {
        Ok(true) => Ok(()),
        Ok(false) => Err(format!(
            "{option} would replace this file, which is not {name}. \
             Put the output's own name after {option}, or delete this file first"
        )),
        Err(error) => Err(format!(
            "{option} would replace this file, which cannot be read: {}. Give another name",
            error.kind()
        )),
    }
}

/// Returns the file's one true path, whether or not it exists yet.
fn writable(file: &Path) -> Result<PathBuf, String> {
    match file.metadata() {
        Ok(old) if old.is_dir() => return Err("this is a folder. Give a file's name".into()),
        Ok(old) if old.permissions().readonly() => {
            return Err("this file is read-only. Give another name".into())
        }
        // A pipe or a device is written to where it is.
        Ok(old) if !old.is_file() => return Ok(file.to_owned()),
        _ => {}
    }
    let in_folder = || {
        let file = surefoot_files::link_target(file)?;
        let folder = file.parent().unwrap_or(&file).canonicalize()?;
        tempfile::tempfile_in(&folder)?;
        Ok(folder.join(file.file_name().unwrap_or_default()))
    };
    in_folder().map_err(|error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => "cannot be written: its folder does not exist. Make it first".into(),
        kind => format!("cannot be written: {kind}. Give a name in another folder"),
    })
}

pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    surefoot_files::write_whole(file, contents).map_err(|error| {
        Failure::of_input(format!(
            "{}: cannot be written: {}",
            file.display(),
            error.kind()
        ))
    })
}
