//! `executor import level`: a scene that can be played, from a level's model.

use crate::{
    model_asset::ModelAsset,
    outputs,
    report::{say, Failure, Status},
};
use fyrox::fxhash::FxHasher;
use std::{
    fs,
    hash::{Hash, Hasher},
    path::{Path, PathBuf},
};
use surefoot::{level_import::ImportedLevel, trial::save_scene};

/// The start of the root's tag in a scene that this wrote. The digest of the scene's text follows.
const STAMP: &str = "Imported level ";
const NO_DIGEST: &str = "0000000000000000";

#[derive(clap::Args)]
pub struct Arguments {
    /// The level: a .glb, .gltf or .fbx file. One from outside the project is copied to data/models
    model: PathBuf,
    /// The scene to write. One that has been edited since is kept, and gets the new model
    #[arg(value_name = "OUT.rgs")]
    scene: PathBuf,
}

pub fn run(Arguments { model, scene }: &Arguments) -> Result<Status, Failure> {
    let refuse = |cause: &str| Failure::of_input(format!("{}: {cause}", scene.display()));
    if !scene
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("rgs"))
    {
        return Err(refuse("a scene's name ends in .rgs. Give such a name last"));
    }
    outputs::writable(scene).map_err(|cause| refuse(&cause))?;
    let old = if scene.is_file() {
        fs::read(scene).map_err(|error| refuse(&format!("it cannot be read: {error}")))?
    } else {
        Vec::new()
    };
    let old = String::from_utf8_lossy(&old);
    let asset = ModelAsset::for_scene(model, scene, &old)?;
    let is_kept = !old.is_empty() && !is_unedited(&old);
    if is_kept && !asset.is_used_by(&old) {
        return Err(refuse(
            "this file is not an unedited import, and would be lost. \
             Give another name, or delete it first",
        ));
    }

    let (text, summary) = asset.with_loaded(|loaded, files| {
        let mut level = ImportedLevel::of(loaded, files)?;
        Ok((stamped_text(&mut level)?, level.summary))
    })?;
    if let Some(copy) = asset.write()? {
        say(format!("Copied the model to {}.", copy.display()))?;
    }
    if is_kept {
        say(format!(
            "Kept {}, which has been edited. It uses the model as it is now.",
            scene.display()
        ))?;
    } else {
        surefoot_files::write_whole(scene, text)
            .map_err(|error| refuse(&format!("cannot be written: {error}")))?;
        say(format!("{summary}\nWrote {}.", scene.display()))?;
    }
    Ok(Status::Success)
}

/// The working directory must be a scratch folder.
fn stamped_text(level: &mut ImportedLevel) -> Result<String, String> {
    let (graph, blank) = (&mut level.scene.graph, format!("{STAMP}{NO_DIGEST}"));
    let root = graph.get_root();
    graph[root].set_tag(blank.clone());
    let draft = Path::new("draft.rgs");
    save_scene(&mut level.scene, draft).map_err(|error| error.to_string())?;
    let text = fs::read_to_string(draft).map_err(|error| error.to_string())?;
    Ok(text.replacen(&blank, &format!("{STAMP}{}", digest_of(&text)), 1))
}

fn is_unedited(text: &str) -> bool {
    let digest = text
        .split_once(STAMP)
        .and_then(|(_, rest)| rest.get(..NO_DIGEST.len()));
    digest.is_some_and(|digest| digest == digest_of(&text.replacen(digest, NO_DIGEST, 1)))
}

/// Git may change line ends.
fn digest_of(text: &str) -> String {
    let mut hasher = FxHasher::default();
    text.lines().for_each(|line| line.hash(&mut hasher));
    format!("{:016x}", hasher.finish())
}
