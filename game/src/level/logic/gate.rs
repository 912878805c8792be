//! Parts of a level that come and go.

use super::script::{condition_fault, logic_script};
use crate::scene::{HasLogic, Logic};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    fxhash::hash64,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::level::{Condition, Mechanism};

/// What is on and under its node is there, drawn and solid, only while a condition holds: a door, a
/// bridge, a ladder, water, a hazard or a goal.
///
/// It disables the node and enables it again. A solid that would appear inside a body waits until that has left.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f251")]
#[visit(optional)]
#[non_exhaustive]
pub struct Gate {
    /// The condition, all of whose entries must hold. Each is like `key`, `!alarm` or `gems >= 3`. A
    /// locked door needs `!key`.
    pub needs: InheritableVariable<Vec<String>>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    logic: HasLogic,
}

impl Default for Gate {
    fn default() -> Self {
        Self {
            needs: Default::default(),
            logic: HasLogic::of::<Self>(),
        }
    }
}

impl Logic for Gate {
    fn mechanisms(&self) -> Vec<Mechanism> {
        vec![Mechanism::Gate(Condition::of(&self.needs))]
    }

    fn fingerprint(&self, _: &Graph) -> u64 {
        hash64(&*self.needs)
    }

    fn faults(&self, _: &Graph, _: &Node) -> Vec<String> {
        Vec::from_iter(condition_fault(&self.needs))
    }
}

logic_script!(Gate);

/// The solids on and under its node go a while after a character first stands or climbs on one.
///
/// It disables the node, and enables it again when they come back.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f252")]
#[visit(optional)]
#[non_exhaustive]
pub struct Crumbling {
    /// The seconds from the first step on it until it goes. The default is 0.6.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub delay: InheritableVariable<f32>,
    /// The seconds for which it is gone. Zero is for good, through deaths too. The default is 3.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub returns: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    logic: HasLogic,
}

impl Default for Crumbling {
    fn default() -> Self {
        Self {
            delay: 0.6.into(),
            returns: 3.0.into(),
            logic: HasLogic::of::<Self>(),
        }
    }
}

impl Logic for Crumbling {
    fn mechanisms(&self) -> Vec<Mechanism> {
        vec![Mechanism::crumbling(*self.delay, *self.returns)]
    }

    fn fingerprint(&self, _: &Graph) -> u64 {
        hash64(&[self.delay.to_bits(), self.returns.to_bits()])
    }

    fn faults(&self, _: &Graph, _: &Node) -> Vec<String> {
        Vec::new()
    }
}

logic_script!(Crumbling);
