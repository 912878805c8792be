//! Tells an earlier export from a folder that holds anything else.

use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// What an export for the desktop, the web or Android has as its program.
const PROGRAMS: [&str; 4] = [
    "executor",
    "executor.exe",
    "pkg/executor_wasm_bg.wasm",
    "executor-android.apk",
];
/// The folders of a project that an export for the web may be a copy of.
const WEB_PACKAGES: [&str; 2] = ["executor-wasm", "executor/web"];

pub(super) struct Export<'a> {
    pub project: &'a Path,
    /// The folders that are copied, from the project's root.
    pub assets: &'a [PathBuf],
    pub folder: &'a Path,
}

impl Export<'_> {
    /// A file in the folder that no export has put there, or one that cannot be looked at.
    pub fn foreign_file(&self, may_lack_program: bool) -> Option<PathBuf> {
        let folder = self.project.join(self.folder).canonicalize().ok()?;
        let has_program = PROGRAMS.iter().any(|name| folder.join(name).is_file());
        let sources = WEB_PACKAGES.iter().map(Path::new).chain([Path::new("")]);
        let mut sources = sources.chain(self.assets.iter().map(PathBuf::as_path));
        let holds_source = sources.any(|source| {
            let source = self.project.join(source).canonicalize();
            source.is_ok_and(|source| source.starts_with(&folder))
        });
        // Without a program, a copy of the assets may be a backup.
        let is_export = !holds_source && (has_program || may_lack_program);
        let mut entries = WalkDir::new(&folder).sort_by_file_name().into_iter();
        entries.find_map(|entry| match entry {
            Ok(entry) if entry.file_type().is_dir() => None,
            Ok(entry) => {
                let file = entry.path().strip_prefix(&folder).unwrap_or(entry.path());
                let is_exported = is_export && entry.depth() > 0 && self.is_exported(file, &folder);
                (!is_exported).then(|| self.folder.join(file))
            }
            Err(error) => Some(error.path().unwrap_or(&folder).to_owned()),
        })
    }

    fn is_exported(&self, file: &Path, folder: &Path) -> bool {
        let is_copy_from = |source: &str| self.project.join(source).join(file).is_file();
        let has_extension = |wanted| file.extension().is_some_and(|own| own == wanted);
        let is_in = |assets: &PathBuf| {
            let parts = assets.components();
            file.starts_with(PathBuf::from_iter(
                parts.filter(|part| *part != Component::CurDir),
            ))
        };
        if self.assets.iter().any(is_in) {
            // An asset that the project has deleted since still has its `.meta` file beside it.
            return is_copy_from("")
                || ["meta", "options", "registry"]
                    .into_iter()
                    .any(has_extension)
                || folder.join(file).with_added_extension("meta").is_file();
        }
        // The engine copies each file that has the program's name, and a game that is run keeps a log.
        let name = file.with_extension("");
        ["executor", "executor-android"]
            .iter()
            .any(|own| name == Path::new(own))
            || has_extension("log")
            || file.starts_with("pkg")
            || WEB_PACKAGES.into_iter().any(is_copy_from)
    }
}
