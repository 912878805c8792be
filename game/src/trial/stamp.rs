//! Tells a scene that a command wrote from one that has been edited since.

use fyrox::{
    core::visitor::{error::VisitError, Visitor},
    fxhash::FxHasher,
    scene::Scene,
};
use std::hash::{Hash, Hasher};

const NO_DIGEST: &str = "0000000000000000";

/// The start of the root's tag in a scene that a command wrote. The digest of its text follows.
#[derive(Clone, Copy)]
pub struct Stamp(&'static str);

impl Stamp {
    pub const IMPORTED_LEVEL: Self = Self("Imported level ");
    pub const TRIAL: Self = Self("Solids of a trial ");

    /// The scene's text, which is yet to be [`Self::sealed`].
    pub fn text_of(self, scene: &mut Scene) -> Result<String, VisitError> {
        let root = scene.graph.get_root();
        scene.graph[root].set_tag(self.with(NO_DIGEST));
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor)?;
        Ok(visitor.save_ascii_to_string())
    }

    pub fn sealed(self, text: &str) -> String {
        text.replacen(&self.with(NO_DIGEST), &self.with(&digest_of(text)), 1)
    }

    pub fn is_in(self, text: &str) -> bool {
        text.contains(self.0)
    }

    pub fn is_unbroken(self, text: &str) -> bool {
        let digest = text
            .split_once(self.0)
            .and_then(|(_, rest)| rest.get(..NO_DIGEST.len()));
        digest.is_some_and(|digest| digest == digest_of(&text.replacen(digest, NO_DIGEST, 1)))
    }

    fn with(self, digest: &str) -> String {
        format!("{}{digest}", self.0)
    }
}

/// Git may change line ends.
fn digest_of(text: &str) -> String {
    let mut hasher = FxHasher::default();
    text.lines().for_each(|line| line.hash(&mut hasher));
    format!("{:016x}", hasher.finish())
}
