//! Flags that nothing sets, and flags that nothing needs.

use fyrox::scene::{graph::Graph, node::Node};
use std::collections::BTreeMap;
use surefoot::{
    internal::{HasLogic, MoveScript},
    Exit, Finding, MovingPlatform,
};
use surefoot_core::level::{Condition, Effect, Mechanism};

/// For each flag, the first node that changes it and the first that reads it, with their scenes.
#[derive(Default)]
struct Uses<'a> {
    changed: BTreeMap<String, (usize, &'a Node)>,
    read: BTreeMap<String, (usize, &'a Node)>,
    /// The number of the scene that is being read.
    scene: usize,
}

impl<'a> Uses<'a> {
    fn note_read(&mut self, node: &'a Node, flags: impl IntoIterator<Item = String>) {
        for flag in flags {
            self.read.entry(flag).or_insert((self.scene, node));
        }
    }

    fn note(&mut self, graph: &Graph, node: &'a Node) {
        let flags_of =
            |needs: &Condition| Vec::from_iter(needs.0.iter().map(|clause| clause.flag.clone()));
        for logic in node.scripts().filter_map(HasLogic::in_script) {
            if let Some(Effect::Switch(switch)) = logic.effect(graph) {
                self.changed
                    .entry(switch.flag.clone())
                    .or_insert((self.scene, node));
                // The check itself asks for one that is required.
                let required = switch.is_required.then(|| switch.flag.clone());
                self.note_read(
                    node,
                    flags_of(&switch.needs)
                        .into_iter()
                        .chain(switch.spends.clone())
                        .chain(required),
                );
            }
            for mechanism in logic.mechanisms() {
                if let Mechanism::Gate(needs) | Mechanism::Lock(_, needs) = &mechanism {
                    self.note_read(node, flags_of(needs));
                }
            }
        }
        for platform in node.try_get_scripts::<MovingPlatform>() {
            self.note_read(node, flags_of(&Condition::of(&platform.needs)));
        }
    }
}

/// Each with the number of its scene. There are none where a script of the game's own may use the
/// flags too, or where another scene may and `graphs` are not the whole game.
pub fn findings(graphs: &[&Graph], is_whole_game: bool) -> Vec<(usize, Finding)> {
    let nodes = graphs.iter().flat_map(|graph| graph.linear_iter());
    if nodes.flat_map(|node| node.scripts()).any(|script| {
        script.cast::<Exit>().is_some() && !is_whole_game
            || script.assembly_name() != "surefoot" && MoveScript::of(script).is_none()
    }) {
        return Vec::new();
    }
    let mut uses = Uses::default();
    for (scene, graph) in graphs.iter().enumerate() {
        uses.scene = scene;
        graph.linear_iter().for_each(|node| uses.note(graph, node));
    }
    let sides = [
        (
            &uses.read,
            &uses.changed,
            "needs",
            "no Switch sets. Add one, or mend the name",
        ),
        (
            &uses.changed,
            &uses.read,
            "changes",
            "nothing needs. Name it in the needs of a Gate, or mend the name",
        ),
    ];
    let mut findings = Vec::new();
    for (own, other, verb, fault) in sides {
        let alone = own
            .iter()
            .filter(|(flag, _)| !flag.is_empty() && !other.contains_key(*flag));
        findings.extend(alone.map(|(flag, (scene, node))| {
            let message = format!(
                "\"{}\" {verb} the flag {flag:?}, which {fault}.",
                node.name()
            );
            (*scene, Finding::about(node, message))
        }));
    }
    findings
}
