//! Changes to a folder's files, which are kept in memory and then made all together or not at all.

use similar::{ChangeTag, TextDiff};
use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Draft {
    root: PathBuf,
    /// By their paths from the root.
    files: BTreeMap<PathBuf, File>,
}

struct File {
    before: Option<Vec<u8>>,
    after: Vec<u8>,
}

/// Names the file that an error is about.
pub fn about(path: &Path) -> impl Fn(io::Error) -> String + '_ {
    move |error| format!("{}: {error}", path.display())
}

impl Draft {
    pub fn of(root: &Path) -> Self {
        Self {
            root: root.into(),
            files: BTreeMap::new(),
        }
    }

    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        self.files.keys().any(|file| file.starts_with(&path)) || self.root.join(path).exists()
    }

    pub fn create(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        let (before, after) = (None, contents.into());
        self.files.insert(path.into(), File { before, after });
    }

    /// `change` gets the text with plain line ends and no byte order mark. The file keeps its own.
    pub fn edit<T>(
        &mut self,
        path: &str,
        change: impl FnOnce(&mut String) -> Result<T, String>,
    ) -> Result<T, String> {
        let whole_path = self.root.join(path);
        let refuse = |cause: &str| format!("{}: {cause}", whole_path.display());
        if !self.has(path) {
            return Err(refuse(
                "there is no such file. Give the folder of a project that fyrox-template made",
            ));
        }
        if !self.files.contains_key(Path::new(path)) {
            let after = fs::read(&whole_path).map_err(about(&whole_path))?;
            let before = Some(after.clone());
            self.files.insert(path.into(), File { before, after });
        }
        let file = self.files.get_mut(Path::new(path)).expect("just read");
        let stored = str::from_utf8(&file.after)
            .map_err(|_| refuse("this is not UTF-8 text. Save it as UTF-8"))?;
        let mut text = plain(stored);
        let answer = change(&mut text).map_err(|cause| refuse(&cause))?;
        file.after = in_style_of(stored, &text).into_bytes();
        Ok(answer)
    }

    fn changed(&self) -> impl Iterator<Item = (&PathBuf, &File)> {
        (self.files.iter()).filter(|(_, file)| file.before.as_ref() != Some(&file.after))
    }

    /// As a unified diff.
    pub fn changes(&self) -> String {
        let text = |bytes: &[u8]| plain(&String::from_utf8_lossy(bytes));
        String::from_iter(self.changed().map(|(path, file)| {
            let before = text(file.before.as_deref().unwrap_or_default());
            let (after, name) = (text(&file.after), path.to_string_lossy());
            let diff = TextDiff::from_lines(&before, &after);
            let mut diff = diff.unified_diff();
            diff.context_radius(1).header(&name, &name).to_string()
        }))
    }

    /// After a failure, every file is as it was, and no new folder is left.
    pub fn write(&self) -> Result<(), String> {
        let (mut folders, mut written) = (Vec::new(), Vec::new());
        let result = self.changed().try_for_each(|(path, file)| {
            let path = self.root.join(path);
            let missing = path.ancestors().skip(1);
            let missing = missing.filter(|folder| *folder != Path::new("") && !folder.exists());
            for folder in Vec::from_iter(missing).into_iter().rev() {
                // One such as `a/..` is there as soon as `a` is.
                if !folder.exists() {
                    fs::create_dir(folder).map_err(about(folder))?;
                    folders.push(folder.to_owned());
                }
            }
            write_file(&path, &file.after).map_err(about(&path))?;
            written.push((path, file));
            Ok::<_, String>(())
        });
        let Err(cause) = result else { return Ok(()) };
        let undo = |(path, file): &(PathBuf, &File)| match &file.before {
            Some(bytes) => write_file(path, bytes).map_err(about(path)).err(),
            None => fs::remove_file(path).map_err(about(path)).err(),
        };
        let mut stuck = Vec::from_iter(written.iter().filter_map(undo));
        let remove = |folder: &PathBuf| fs::remove_dir(folder).map_err(about(folder)).err();
        stuck.extend(folders.iter().rev().filter_map(remove));
        Err(match &stuck[..] {
            [] => format!("nothing was changed.\n{cause}"),
            _ => format!(
                "{cause}\nThese could not be put back:\n{}",
                stuck.join("\n")
            ),
        })
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path
        .metadata()
        .is_ok_and(|old| old.permissions().readonly())
    {
        return Err(io::Error::other("this file is read-only. Make it writable"));
    }
    surefoot_files::write_whole(path, bytes)?;
    #[cfg(unix)]
    if bytes.starts_with(b"#!/") {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}

pub fn plain(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK)
        .replace("\r\n", "\n")
}

/// A line that has not changed keeps its bytes, and a new one ends as the first line does.
fn in_style_of(stored: &str, text: &str) -> String {
    let body = stored.trim_start_matches(BYTE_ORDER_MARK);
    let (before, lines) = (plain(body), Vec::from_iter(body.split_inclusive('\n')));
    let has_crlf = lines.first().is_some_and(|line| line.ends_with("\r\n"));
    let [before, after] = [&before, text].map(|own| Vec::from_iter(own.split_inclusive('\n')));
    let mut styled = stored[..stored.len() - body.len()].to_owned();
    for change in TextDiff::from_slices(&before, &after).iter_all_changes() {
        match (change.tag(), change.old_index()) {
            (ChangeTag::Equal, Some(index)) => styled += lines[index],
            (ChangeTag::Insert, _) if has_crlf => styled += &change.value().replace('\n', "\r\n"),
            (ChangeTag::Insert, _) => styled += change.value(),
            _ => {}
        }
    }
    styled
}
