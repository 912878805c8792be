//! Changes in the inspector, from the editor's scene to the game's.

use super::{
    identity::Identities,
    scripts::{changed, copy_fields, fields_of, Fields},
    Level,
};
use crate::{
    character::Character,
    prefabs::{scripts_of, slot_of, ScriptKey},
    trial::Loader,
};
use fyrox::{
    core::{
        pool::Handle,
        uuid::Uuid,
        visitor::{prelude::*, VisitorFlags},
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{base::SceneNodeId, graph::Graph, node::Node},
    script::Script,
};
use std::{
    io,
    path::{Path, PathBuf},
};
use surefoot_files::write_whole;

pub(super) const FILE: &str = "tuning.bin";

/// Some fields of one script. The file has the whole script after each.
#[derive(Clone, Debug, Default, Visit)]
struct Change {
    node: Handle<Node>,
    id: SceneNodeId,
    script: Uuid,
    /// How many scripts of its type come before it.
    before: u32,
    fields: Vec<String>,
}

/// The editor's side: it watches the scripts of characters, of cameras and of the selection.
pub struct Tuner {
    folder: PathBuf,
    seen: FxHashMap<(Handle<Node>, ScriptKey), Fields>,
    /// All since the game started, since it may start its level again.
    changes: Vec<(Change, Script)>,
}

impl Tuner {
    /// For a play of the scene at `path`, which is under `root` in `graph`.
    pub fn start(
        folder: &Path,
        path: &Path,
        graph: &Graph,
        root: Handle<Node>,
    ) -> io::Result<Self> {
        Level::write(folder, path, &graph[root])?;
        let mut tuner = Self {
            folder: folder.to_owned(),
            seen: FxHashMap::default(),
            changes: Vec::new(),
        };
        tuner.look(graph, &[])?;
        Ok(tuner)
    }

    /// Sends what has changed since the last look.
    pub fn look(&mut self, graph: &Graph, selected: &[Handle<Node>]) -> io::Result<()> {
        let mut has_news = false;
        for (handle, node) in graph
            .pair_iter()
            .filter(|(_, node)| node.script_count() > 0)
        {
            let is_watched =
                selected.contains(&handle) || node.is_camera() || Character::of(node).is_some();
            for (key, _, script) in scripts_of(node) {
                if !is_watched && !self.seen.contains_key(&(handle, key)) {
                    continue;
                }
                let fields = fields_of(script);
                let old = self.seen.insert((handle, key), fields.clone());
                let names = old.map(|old| changed(&old, &fields)).unwrap_or_default();
                if !names.is_empty() {
                    self.note(node, key, names, script);
                    has_news = true;
                }
            }
        }
        if !has_news {
            return Ok(());
        }
        write_whole(
            &self.folder.join(FILE),
            self.bytes()
                .map_err(|error| io::Error::other(error.to_string()))?,
        )
    }

    fn note(
        &mut self,
        node: &Node,
        (id, before): ScriptKey,
        mut fields: Vec<String>,
        script: &Script,
    ) {
        let is_same = |change: &Change| {
            (change.node, change.script, change.before as usize) == (node.handle(), id, before)
        };
        for (earlier, _) in self.changes.extract_if(.., |(change, _)| is_same(change)) {
            fields.extend(earlier.fields);
        }
        fields.sort();
        fields.dedup();
        let change = Change {
            node: node.handle(),
            id: node.instance_id(),
            script: id,
            before: before as u32,
            fields,
        };
        self.changes.push((change, script.clone()));
    }

    fn bytes(&mut self) -> Result<Vec<u8>, VisitError> {
        let mut visitor = Visitor::new();
        // An instance leaves out what it inherits, as after a field is reverted.
        visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
        let mut changes: Vec<_> = self
            .changes
            .iter()
            .map(|(change, _)| change.clone())
            .collect();
        changes.visit("Changes", &mut visitor)?;
        for (index, (_, script)) in self.changes.iter_mut().enumerate() {
            script.visit(&format!("Script{index}"), &mut visitor)?;
        }
        visitor.save_binary_to_vec()
    }
}

/// The game's side. A node or a script that the game does not have yet comes with the next save.
pub(super) fn apply(
    bytes: &[u8],
    live: &mut Graph,
    nodes: &Identities,
    loader: &Loader,
) -> VisitResult {
    let mut visitor = loader.visitor_of(bytes)?;
    let mut changes: Vec<Change> = Vec::new();
    changes.visit("Changes", &mut visitor)?;
    for (index, change) in changes.iter().enumerate() {
        let node = nodes.find(live, change.node, change.id);
        let slot =
            node.and_then(|node| slot_of(&live[node], (change.script, change.before as usize)));
        if let Some(own) = node
            .zip(slot)
            .and_then(|(node, slot)| live[node].script_mut(slot))
        {
            let mut tuned = own.clone();
            tuned.visit(&format!("Script{index}"), &mut visitor)?;
            copy_fields(&change.fields, &tuned, own, nodes);
        }
    }
    Ok(())
}
