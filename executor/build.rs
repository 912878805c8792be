//! Copies `data/` to where the executor embeds it from.
//!
//! Embedding `data/` itself would relink the executor whenever the editor saves a scene, which it
//! does on every Play. A checkout never reads the embedded copy, so a development build refreshes
//! it only when the code changes.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::Path,
};

fn main() -> io::Result<()> {
    for watched in ["build.rs", "src", "../game"] {
        println!("cargo::rerun-if-changed={watched}");
    }
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rerun-if-changed=../data");
    }

    let copy = Path::new(&env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("data");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    let mut hasher = DefaultHasher::new();
    copy_folder(Path::new("../data"), &copy, &mut hasher)?;
    println!("cargo::rustc-env=DATA_HASH={:016x}", hasher.finish());
    Ok(())
}

fn copy_folder(from: &Path, to: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    fs::create_dir_all(to)?;
    let mut names: Vec<_> = fs::read_dir(from)?
        .map(|entry| Ok(entry?.file_name()))
        .collect::<io::Result<_>>()?;
    names.sort();
    // The engine writes its registry afresh.
    for name in names.iter().filter(|name| *name != "resources.registry") {
        let (from, to) = (from.join(name), to.join(name));
        if from.is_dir() {
            copy_folder(&from, &to, hasher)?;
        } else {
            let bytes = fs::read(&from)?;
            (&from, &bytes).hash(hasher);
            fs::write(to, bytes)?;
        }
    }
    Ok(())
}
