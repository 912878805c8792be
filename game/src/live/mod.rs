//! The link between the editor and a game that it has started: a folder, which an environment
//! variable names. Changes go one way through it, and the path that is played comes back.

mod game_side;
mod identity;
mod scene_patch;
mod scripts;
mod trail;
mod tuning;

pub use game_side::GameSide;
pub use trail::Trail;
pub use tuning::Tuner;

use fyrox::{core::uuid::Uuid, graph::SceneGraph, scene::node::Node};
use serde::{Deserialize, Serialize};
use std::{
    io,
    path::{Path, PathBuf},
};

/// Holds the folder's path.
pub const VARIABLE: &str = "SUREFOOT_LIVE";

/// Which scene is played.
#[derive(Debug, Serialize, Deserialize)]
struct Level {
    path: PathBuf,
    /// Its root's instance id, which tells it from the game's other scenes.
    root: Uuid,
}

impl Level {
    const FILE: &str = "level.json";

    fn write(folder: &Path, path: &Path, root: &Node) -> io::Result<()> {
        let level = Self {
            path: std::path::absolute(path)?,
            root: root.instance_id().0,
        };
        std::fs::write(folder.join(Self::FILE), serde_json::to_vec(&level)?)
    }

    fn read(folder: &Path) -> io::Result<Self> {
        Ok(serde_json::from_slice(&std::fs::read(
            folder.join(Self::FILE),
        )?)?)
    }

    fn is(&self, graph: &fyrox::scene::graph::Graph) -> bool {
        graph
            .try_get_node(graph.get_root())
            .is_ok_and(|root| root.instance_id().0 == self.root)
    }
}
