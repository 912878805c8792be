//! Writing files.

use std::{io, io::Write, path::Path};

/// Writes a file whole or not at all: a crash or a full disk leaves the old one as it was.
pub(crate) fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new().make_in(folder.unwrap_or(Path::new(".")), |path| {
        std::fs::File::create_new(path)
    })?;
    draft.write_all(contents.as_ref())?;
    draft.persist(path)?;
    Ok(())
}
