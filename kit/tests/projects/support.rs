//! Runs the program, and looks at what it has left.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use walkdir::WalkDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_surefoot-kit");

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The folder that these tests were built in.
pub fn build_folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

/// Returns all that the command printed.
#[track_caller]
pub fn assert_exits(command: &mut Command, status: i32, says: &str) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{command:?}: {printed}");
    assert!(printed.contains(says), "{says:?} is not in: {printed}");
    printed
}

#[track_caller]
pub fn dev(folder: impl AsRef<Path>, arguments: &[&str], status: i32, says: &str) -> String {
    let mut command = Command::new(PROGRAM);
    command.arg("--checkout").arg(checkout());
    command.arg("--build-folder").arg(build_folder());
    assert_exits(command.args(arguments).current_dir(folder), status, says)
}

/// By their paths from the folder. A folder has no text.
pub fn files_under(folder: impl AsRef<Path>) -> BTreeMap<PathBuf, Option<String>> {
    let name = |file: &Path| file.strip_prefix(&folder).unwrap().to_owned();
    let text = |file: &Path| Some(String::from_utf8_lossy(&fs::read(file).ok()?).into_owned());
    let files = WalkDir::new(&folder).into_iter().flatten();
    files
        .map(|file| (name(file.path()), text(file.path())))
        .collect()
}

#[track_caller]
pub fn replace_in(file: impl AsRef<Path>, from: &str, to: &str) {
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains(from), "{from:?} is not in: {text}");
    fs::write(file, text.replacen(from, to, 1)).unwrap();
}
