//! What a game that the editor has started does each tick.

use super::{
    identity::Identities,
    scene_patch::{patch, Version},
    trail::TrailWriter,
    tuning, Level, VARIABLE,
};
use crate::{
    character::Character,
    runtime::EditorLink,
    scripts::find_player,
    trial::{Loader, TrialError},
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{graph::Graph, node::Node, Scene},
};
use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

/// Ticks between two looks at the files.
const LOOK_EVERY: u32 = 6;

/// The game's end of the link.
#[derive(Debug)]
pub struct GameSide {
    folder: PathBuf,
    level: Level,
    trail: TrailWriter,
    playing: Option<Playing>,
    updates: u32,
}

/// One start of the level.
#[derive(Debug)]
struct Playing {
    scene: Handle<Scene>,
    player: Handle<Node>,
    ticks: u32,
    nodes: Identities,
    /// The scene's file as it was at the start, until the first change has it read as `version`.
    first_bytes: Vec<u8>,
    version: Option<Version>,
    /// The file's, when it was last read and when it was last looked at.
    stamps: [Option<(SystemTime, u64)>; 2],
    tuning: Vec<u8>,
}

fn stamp_of(file: &Path) -> Option<(SystemTime, u64)> {
    let about = file.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

impl GameSide {
    /// None unless the editor has started this game.
    pub(crate) fn from_environment() -> Option<Self> {
        let folder = PathBuf::from(std::env::var_os(VARIABLE)?);
        let report = |error: &io::Error| {
            Log::err(format!(
                "{VARIABLE} is not the editor's folder: {error}. Unset it."
            ))
        };
        Self::open(&folder).inspect_err(report).ok()
    }

    /// For the folder that a [`Tuner`](super::Tuner) was started in.
    pub fn open(folder: &Path) -> io::Result<Self> {
        Ok(Self {
            level: Level::read(folder)?,
            trail: TrailWriter::create(folder)?,
            folder: folder.to_owned(),
            playing: None,
            updates: 0,
        })
    }

    /// Whether the editor still keeps the folder. It is looked for only now and then.
    pub fn is_open(&mut self) -> bool {
        self.updates = self.updates.wrapping_add(1);
        !self.updates.is_multiple_of(LOOK_EVERY) || self.folder.join(Level::FILE).is_file()
    }

    pub(crate) fn follow(&mut self, scene: Handle<Scene>, graph: &mut Graph, loader: &Loader) {
        let path = &self.level.path;
        self.playing.take_if(|playing| playing.scene != scene);
        let playing = self.playing.get_or_insert_with(|| {
            self.trail.start_afresh();
            Playing {
                scene,
                player: Handle::NONE,
                ticks: 0,
                nodes: Identities::default(),
                stamps: [stamp_of(path); 2],
                first_bytes: fs::read(path).unwrap_or_default(),
                version: None,
                tuning: Vec::new(),
            }
        });
        if playing.ticks.is_multiple_of(LOOK_EVERY) {
            if let Err(error) = playing.take_in_scene(path, graph, loader) {
                Log::err(format!("The saved scene did not reach the game: {error}"));
            }
            let tuning = fs::read(self.folder.join(tuning::FILE)).unwrap_or_default();
            if tuning != playing.tuning {
                Log::verify(tuning::apply(&tuning, graph, &playing.nodes, loader));
                playing.tuning = tuning;
            }
            if !graph.is_valid_handle(playing.player) {
                playing.player = find_player(graph).unwrap_or_default();
            }
        }
        playing.ticks = playing.ticks.wrapping_add(1);
        if let Some(player) = graph
            .try_get_node(playing.player)
            .ok()
            .and_then(Character::of)
        {
            // The folder goes with the editor, and the game can do without it.
            let _ = self.trail.follow(player);
        }
    }
}

impl Playing {
    fn take_in_scene(
        &mut self,
        path: &Path,
        live: &mut Graph,
        loader: &Loader,
    ) -> Result<(), TrialError> {
        let ([read, seen], now) = (self.stamps, stamp_of(path));
        self.stamps[1] = now;
        // The editor writes the file in place, so it must have stopped changing.
        if now == read || now != seen {
            return Ok(());
        }
        self.stamps[0] = now;
        let version = |bytes: &[u8]| {
            Ok::<_, TrialError>(Version::of(loader.load_untouched(bytes, path)?.graph))
        };
        let new = version(&fs::read(path).map_err(TrialError::new)?)?;
        let old = self
            .version
            .take()
            .map_or_else(|| version(&self.first_bytes), Ok)?;
        patch(live, &old, &new, &mut self.nodes);
        (self.version, self.first_bytes) = (Some(new), Vec::new());
        Ok(())
    }
}

impl EditorLink for GameSide {
    fn update(&mut self, context: &mut PluginContext) -> bool {
        if !self.is_open() {
            return false;
        }
        let loader = Loader::of_parts(
            context.resource_manager,
            context.serialization_context,
            context.dyn_type_constructors,
        );
        let played = context
            .scenes
            .pair_iter_mut()
            .find(|(_, scene)| self.level.is(&scene.graph));
        if let Some((handle, scene)) = played {
            self.follow(handle, &mut scene.graph, &loader);
        }
        true
    }
}
