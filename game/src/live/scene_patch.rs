//! Makes the difference between two versions of a scene's file in the scene as it runs. What was not
//! edited plays on, and so does the player.

use super::{
    identity::{remap, Identities},
    scripts::{changed, copy_fields, fields_of},
};
use crate::{
    level::Climbable,
    prefabs::{scripts_of, slot_of},
    scripts::find_player,
};
use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    fxhash::{hash64, FxHashMap, FxHashSet},
    graph::{NodeHandleMap, SceneGraph},
    scene::{camera::Camera, graph::Graph, mesh::Mesh, node::Node, pivot::Pivot},
};

/// A scene as its file has it, with a digest of each node and all under it.
#[derive(Debug)]
pub(super) struct Version {
    graph: Graph,
    digests: FxHashMap<Handle<Node>, u64>,
}

impl Version {
    pub fn of(mut graph: Graph) -> Self {
        let nodes: Vec<_> = graph.traverse_handle_iter(graph.get_root()).collect();
        let mut digests = FxHashMap::default();
        for handle in nodes.into_iter().rev() {
            let mut visitor = Visitor::new();
            let bytes = graph[handle]
                .visit("Node", &mut visitor)
                .and_then(|()| visitor.save_binary_to_vec());
            let below: Vec<_> = graph[handle]
                .children()
                .iter()
                .map(|child| digests.get(child))
                .collect();
            let digest = hash64(&(bytes.ok(), below));
            digests.insert(handle, digest);
        }
        Self { graph, digests }
    }

    /// Whether a node of another version is here too, under the same parent.
    fn has(&self, node: &Node) -> bool {
        let own = self.graph.try_get_node(node.handle());
        own.is_ok_and(|own| {
            (own.instance_id(), own.parent()) == (node.instance_id(), node.parent())
        })
    }
}

pub(super) fn patch(live: &mut Graph, old: &Version, new: &Version, nodes: &mut Identities) {
    let player = find_player(&new.graph).unwrap_or_default();
    let mut patch = Patch {
        old,
        new,
        player,
        kept: Vec::new(),
        gone: Vec::new(),
        added: Vec::new(),
    };
    patch.compare(new.graph.get_root());
    patch.make(live, nodes);
    if *old.graph.physics.gravity != *new.graph.physics.gravity {
        *live.physics.gravity = *new.graph.physics.gravity;
    }
    if *old.graph.physics2d.gravity != *new.graph.physics2d.gravity {
        *live.physics2d.gravity = *new.graph.physics2d.gravity;
    }
}

/// Its handles are the files'.
struct Patch<'a> {
    old: &'a Version,
    new: &'a Version,
    player: Handle<Node>,
    /// Changed where they are.
    kept: Vec<Handle<Node>>,
    /// These two hold the tops of whole branches. One that is replaced is in both.
    gone: Vec<Handle<Node>>,
    added: Vec<Handle<Node>>,
}

impl Patch<'_> {
    fn compare(&mut self, handle: Handle<Node>) {
        let (old, new) = (self.old, self.new);
        if old.digests.get(&handle) == new.digests.get(&handle) {
            return;
        }
        if !old.has(&new.graph[handle]) {
            return self.added.push(handle);
        }
        if !self.can_stay(handle) {
            self.gone.push(handle);
            return self.added.push(handle);
        }
        self.kept.push(handle);
        let children = old.graph[handle].children().iter().copied();
        self.gone
            .extend(children.filter(|child| !new.has(&old.graph[*child])));
        new.graph[handle]
            .children()
            .iter()
            .for_each(|child| self.compare(*child));
    }

    /// Anything else is made anew, since scripts and the physics build on a node as it starts.
    fn can_stay(&self, handle: Handle<Node>) -> bool {
        let (before, graph) = (&self.old.graph[handle], &self.new.graph);
        let node = &graph[handle];
        let is_group = |node: &Node| node.cast::<Pivot>().is_some() && node.script_count() == 0;
        let lens = |node: &Node| Some(node.cast::<Camera>()?.projection().clone());
        handle == graph.get_root()
            || is_group(node) && is_group(before)
            || lens(node).is_some() && lens(node) == lens(before)
            || self.player.is_some()
                && graph
                    .find_up(self.player, &mut |above| above.handle() == handle)
                    .is_some()
    }

    fn make(self, live: &mut Graph, nodes: &mut Identities) {
        let (old, new) = (&self.old.graph, &self.new.graph);
        let find = |live: &Graph, nodes: &Identities, node: &Node| {
            nodes.find(live, node.handle(), node.instance_id())
        };
        let mut removed = FxHashMap::default();
        for top in &self.gone {
            let branch = old.traverse_iter(*top);
            removed.extend(
                branch.filter_map(|(handle, node)| Some((handle, find(live, nodes, node)?))),
            );
            if let Some(top) = removed.get(top).filter(|top| live.is_valid_handle(**top)) {
                live.remove_node(*top);
            }
        }

        let (mut copies, mut successors) = (FxHashSet::default(), NodeHandleMap::default());
        for top in &self.added {
            let mut open = vec![*top];
            while let Some(handle) = open.pop() {
                let Some(parent) = new
                    .try_get_node(new[handle].parent())
                    .ok()
                    .and_then(|parent| find(live, nodes, parent))
                else {
                    continue;
                };
                let copy = live.add_node(copy_of(new, handle));
                live.link_nodes(copy, parent);
                nodes.0.insert(handle, copy);
                if let Some(before) = removed.get(&handle) {
                    successors.insert(*before, copy);
                }
                copies.insert(copy);
                open.extend(new[handle].children().iter().rev());
            }
        }
        for (handle, node) in live.pair_iter_mut() {
            if copies.contains(&handle) {
                nodes.translate(node);
            } else if !successors.inner().is_empty() {
                remap(&successors, node);
            }
        }

        for handle in self.kept {
            if let Some(own) = find(live, nodes, &new[handle]) {
                update(
                    &mut live[own],
                    &old[handle],
                    &new[handle],
                    handle == self.player,
                    nodes,
                );
            }
        }
    }
}

/// Without its links. The engine's copy drops a mesh's bones.
fn copy_of(graph: &Graph, handle: Handle<Node>) -> Node {
    let mut copy = graph.copy_single_node(handle);
    if let Some((copy, mesh)) = copy.cast_mut::<Mesh>().zip(graph[handle].cast::<Mesh>()) {
        copy.set_surfaces(mesh.surfaces().to_vec());
    }
    copy
}

/// Sets only what the edit changed: the game may have changed the rest.
fn update(own: &mut Node, old: &Node, new: &Node, is_player: bool, nodes: &Identities) {
    if old.local_transform().matrix() != new.local_transform().matrix() && !is_player {
        own.set_local_transform(new.local_transform().clone());
    }
    if old.visibility() != new.visibility() {
        own.set_visibility(new.visibility());
    }
    if old.is_enabled() != new.is_enabled() {
        own.set_enabled(new.is_enabled());
    }
    for (key, _, script) in scripts_of(new) {
        match slot_of(old, key).and_then(|slot| old.script(slot)) {
            Some(before) => {
                let names = changed(&fields_of(before), &fields_of(script));
                if let Some(own) = slot_of(own, key).and_then(|slot| own.script_mut(slot)) {
                    copy_fields(&names, script, own, nodes);
                }
            }
            None => {
                let mut script = script.clone();
                nodes.translate(&mut script);
                // The engine adds only a script whose type is known here, but swaps in any.
                own.add_script(Climbable::default());
                let slot = own.script_count() - 1;
                if let Some(stand_in) = own.script_mut(slot) {
                    *stand_in = script;
                }
            }
        }
    }
    for (key, ..) in scripts_of(old)
        .into_iter()
        .rev()
        .filter(|(key, ..)| slot_of(new, *key).is_none())
    {
        slot_of(own, key).inspect(|slot| own.remove_script(*slot));
    }
}
