//! Keeps a character's moves in step with the scripts beside it.

use crate::{
    moves::MoveScript,
    scene::{Footprint, Lines},
};
use fyrox::{core::uuid::Uuid, scene::base::Base};
use surefoot_core::rules::{Moves, Rules};

/// Each of the other scripts on a character's node, in order, with the move that it gives.
#[derive(Debug, Default)]
pub(crate) struct MoveScripts {
    scripts: Vec<(Uuid, Option<&'static MoveScript>)>,
    /// Where all that is read of them lies, if that is news.
    pub new_lines: Option<Box<Lines>>,
}

impl MoveScripts {
    #[inline]
    pub fn retune(&mut self, rules: &mut Rules, node: &Base) {
        if node.script_count() > 1 && !self.take_in_fields(&mut rules.moves, node) {
            self.read(rules, node);
        }
    }

    /// False where the scripts are no longer the same.
    fn take_in_fields(&self, moves: &mut Moves, node: &Base) -> bool {
        let mut known = self.scripts.iter();
        let is_same = node.scripts().all(|script| match known.next() {
            Some((_, Some(kind))) => !kind.is_retired() && (kind.put)(script, moves),
            Some((id, None)) => *id == script.id(),
            None => false,
        });
        is_same && known.next().is_none()
    }

    #[cold]
    fn read(&mut self, rules: &mut Rules, node: &Base) {
        rules.moves = Moves::default();
        let kinds = node.scripts().map(|script| {
            (
                script.id(),
                MoveScript::of(script).filter(|kind| kind.suits(&rules.mover)),
            )
        });
        self.scripts = kinds.collect();
        self.take_in_fields(&mut rules.moves, node);
        let scripts = node
            .scripts()
            .flat_map(|script| [Footprint::of(script), Footprint::of(&**script)]);
        let moves = rules
            .moves
            .records()
            .flat_map(|(entry, settings)| [Footprint::of(entry), Footprint::of(settings)]);
        let all = scripts
            .chain(moves)
            .chain(self.scripts.iter().map(Footprint::of));
        self.new_lines = Some(Box::new(all.collect()));
    }

    pub fn kinds(&self) -> impl Iterator<Item = &'static MoveScript> + '_ {
        self.scripts.iter().filter_map(|(_, kind)| *kind)
    }
}
