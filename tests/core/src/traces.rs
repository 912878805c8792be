//! A hash of each trial's trace, which must be the same on every machine. `tests/wasm` plays the
//! same trials in WebAssembly.

use surefoot_core::{
    portable::Digest,
    trial::{BarePlay, TrialFile},
};

/// Of every bit of the body's place and speed in each tick. None for a trial that needs the engine.
pub fn hash_of(text: &str) -> Option<u64> {
    let file: TrialFile = toml::from_str(text).ok()?;
    let mut play = BarePlay::start(&file).ok()?;
    let mut digest = Digest::default();
    for intent in file.intents() {
        digest = digest.with(play.tick(intent).state_name.as_bytes());
        let motion = &play.motion;
        for vector in [
            motion.feet,
            motion.velocity,
            motion.facing,
            motion.tilt.up(),
        ] {
            // Adding zero turns -0 into 0.
            digest = (vector + 0.0)
                .to_array()
                .iter()
                .fold(digest, |digest, part| digest.with(&part.to_le_bytes()));
        }
    }
    Some(digest.value())
}

#[test]
fn every_trace_has_its_known_hash() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .unwrap();
    let lines = ["tests/trials", "tests/found"]
        .into_iter()
        .flat_map(crate::files_in)
        .filter_map(|path| {
            let hash = hash_of(&std::fs::read_to_string(&path).unwrap())?;
            Some(format!(
                "{hash:016x} {}\n",
                path.strip_prefix(root)
                    .unwrap()
                    .to_string_lossy()
                    .replace('\\', "/")
            ))
        });
    let (lines, path): (Vec<_>, _) = (lines.collect(), root.join("trace-hashes.txt"));
    if std::env::var_os("SUREFOOT_NEW_HASHES").is_some() {
        std::fs::write(&path, lines.concat()).unwrap();
    }
    let known = std::fs::read_to_string(path).unwrap();
    let changed: Vec<_> = lines
        .iter()
        .filter(|line| !known.contains(line.trim()))
        .collect();
    assert!(
        changed.is_empty() && lines.len() == known.lines().count() && lines.len() > 200,
        "If these were meant to change, run the test with SUREFOOT_NEW_HASHES=1: {changed:#?}"
    );
}
