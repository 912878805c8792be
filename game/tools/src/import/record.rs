//! The list of the files that an import wrote, with a digest of each. Only those are replaced by
//! the next one, and only while they are as it wrote them.

use super::{error::ImportError, toml_file};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};
use surefoot_core::portable::Digest;

const HEADING: &str = "# The files that an import wrote. It replaces only these, and only while they are unchanged.\n\
                       # Commit this file, and leave it as it is.\n";

/// In place of the digest of a file that was imported with no record. The user may have changed it.
const UNKNOWN: &str = "unknown";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    /// The scene or the prefab that was made.
    pub made: String,
    /// While an import is under way, a file has its old digest and its new one.
    #[serde(default)]
    files: BTreeMap<String, BTreeSet<String>>,
}

impl Record {
    pub fn read(path: &Path) -> Result<Option<Self>, ImportError> {
        let remedy = "Take it from version control again, or delete it";
        Ok(toml_file::read(path, remedy)?.map(|(record, _)| record))
    }

    pub fn to_toml(&self) -> String {
        let text = toml::to_string(self).expect("a record holds only text");
        format!("{HEADING}{text}")
    }

    pub fn lists(&self, file: &Path) -> bool {
        self.files.contains_key(&name_of(file))
    }

    /// Whether an import wrote what has this digest to the file.
    pub fn has(&self, file: &Path, digest: &str) -> bool {
        let digests = self.files.get(&name_of(file));
        digests.is_some_and(|digests| digests.contains(digest))
    }

    pub fn is_unknown(&self, file: &Path) -> bool {
        self.has(file, UNKNOWN)
    }

    /// For a file that was imported with no record.
    pub fn inherit(&mut self, file: &Path) {
        let unknown = || [UNKNOWN.into()].into();
        self.files.entry(name_of(file)).or_insert_with(unknown);
    }

    pub fn add(&mut self, file: &Path, digest: &str) {
        let digests = self.files.entry(name_of(file)).or_default();
        digests.insert(digest.into());
    }

    pub fn set(&mut self, file: &Path, digest: &str) {
        self.files.insert(name_of(file), [digest.into()].into());
    }
}

/// A path as it is written on every system.
pub(super) fn name_of(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Git may change the line ends of a text.
pub(super) fn digest_of(bytes: &[u8]) -> String {
    let digest = match std::str::from_utf8(bytes) {
        Ok(text) => Digest::default().with(text.replace("\r\n", "\n").as_bytes()),
        Err(_) => Digest::default().with(bytes),
    };
    format!("{:016x}", digest.value())
}
