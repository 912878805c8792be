//! Tells a node's scripts apart, whatever others it has gained or lost.

use fyrox::{core::uuid::Uuid, scene::node::Node, script::Script};

/// A script's type, and how many of that type come before it on its node.
pub(crate) type ScriptKey = (Uuid, usize);

/// Each script of a node, with its key and its slot.
pub(crate) fn scripts_of(node: &Node) -> Vec<(ScriptKey, usize, &Script)> {
    let mut found: Vec<(ScriptKey, usize, &Script)> = Vec::new();
    for (slot, script) in
        (0..node.script_count()).filter_map(|slot| Some((slot, node.script(slot)?)))
    {
        let before = found
            .iter()
            .filter(|(key, ..)| key.0 == script.id())
            .count();
        found.push(((script.id(), before), slot, script));
    }
    found
}

pub(crate) fn slot_of(node: &Node, key: ScriptKey) -> Option<usize> {
    scripts_of(node)
        .into_iter()
        .find(|(own, ..)| *own == key)
        .map(|(_, slot, _)| slot)
}
