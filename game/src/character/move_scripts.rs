//! Keeps a character's moves in step with the scripts beside it.

use crate::moves::MoveScript;
use fyrox::{core::uuid::Uuid, scene::node::Node};
use surefoot_core::rules::{Moves, Rules};

/// Each of the other scripts on a character's node, in order, with the move that it gives.
#[derive(Debug, Default)]
pub(crate) struct MoveScripts(Vec<(Uuid, Option<&'static MoveScript>)>);

impl MoveScripts {
    #[inline]
    pub fn retune(&mut self, rules: &mut Rules, node: &Node) {
        if node.script_count() > 1 && !self.take_in_fields(&mut rules.moves, node) {
            self.read(rules, node);
        }
    }

    /// False where the scripts are no longer the same.
    fn take_in_fields(&self, moves: &mut Moves, node: &Node) -> bool {
        let mut known = self.0.iter();
        let is_same = node.scripts().all(|script| {
            let entry = known.next().filter(|(id, _)| *id == script.id());
            if let Some((_, Some(kind))) = entry {
                (kind.put)(script, moves);
            }
            entry.is_some()
        });
        is_same && known.next().is_none()
    }

    #[cold]
    fn read(&mut self, rules: &mut Rules, node: &Node) {
        rules.moves = Moves::default();
        let kinds = node.scripts().map(|script| {
            (
                script.id(),
                MoveScript::of(script).filter(|kind| kind.suits(&rules.mover)),
            )
        });
        self.0 = kinds.collect();
        self.take_in_fields(&mut rules.moves, node);
    }

    pub fn kinds(&self) -> impl Iterator<Item = &'static MoveScript> + '_ {
        self.0.iter().filter_map(|(_, kind)| *kind)
    }
}
