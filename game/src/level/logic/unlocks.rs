//! The script that gives a character its moves one at a time.

use super::script::{condition_fault, logic_script};
use crate::{
    moves::MoveScript,
    scene::{HasLogic, Logic},
};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    fxhash::hash64,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::level::{flag_name, Mechanism};

/// Keeps some of a character's moves from starting until a condition holds. Put it beside them.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f257")]
#[visit(optional)]
#[non_exhaustive]
pub struct Unlocks {
    /// The moves that are locked. All others are free.
    pub moves: InheritableVariable<Vec<Unlock>>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    logic: HasLogic,
}

/// One move of an [`Unlocks`].
#[derive(Clone, Debug, Default, PartialEq, Hash, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f25c")]
#[visit(optional)]
#[non_exhaustive]
pub struct Unlock {
    /// The move's name, such as `dashing` or `climbing`.
    pub name: String,
    /// The condition without which it does not start. Each entry is like `boots` or `gems >= 3`.
    pub needs: Vec<String>,
}

impl Unlock {
    /// Locks the move of this name behind a condition.
    pub fn new(
        name: impl Into<String>,
        needs: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            name: name.into(),
            needs: needs.into_iter().map(Into::into).collect(),
        }
    }
}

impl Default for Unlocks {
    fn default() -> Self {
        Self {
            moves: Default::default(),
            logic: HasLogic::of::<Self>(),
        }
    }
}

impl Logic for Unlocks {
    fn mechanisms(&self) -> Vec<Mechanism> {
        self.moves
            .iter()
            .map(|own| Mechanism::lock(&own.name, &own.needs))
            .collect()
    }

    fn fingerprint(&self, _: &Graph) -> u64 {
        hash64(&*self.moves)
    }

    fn faults(&self, _: &Graph, node: &Node) -> Vec<String> {
        let names: Vec<_> = node
            .scripts()
            .filter_map(MoveScript::of)
            .map(|script| script.info.name)
            .collect();
        let faults = self.moves.iter().flat_map(|own| {
            let unknown = (!names.contains(&flag_name(&own.name).as_str())).then(|| {
                format!("its character has no move {:?}. Add that move's script, or name one that it has: {}", own.name, if names.is_empty() { "none".into() } else { names.join(", ") })
            });
            [unknown, condition_fault(&own.needs)]
        });
        faults.flatten().collect()
    }
}

logic_script!(Unlocks);
