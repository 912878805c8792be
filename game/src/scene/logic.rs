//! What a script says that its node does in the level.

use fyrox::{
    scene::{graph::Graph, node::Node},
    script::{Script, ScriptTrait},
};
use surefoot_core::level::{Effect, Mechanism};

/// A script that only describes a part of the level, which the core plays.
pub trait Logic {
    /// On whoever is in its sensor.
    fn effect(&self, _graph: &Graph) -> Option<Effect> {
        None
    }

    fn mechanisms(&self) -> Vec<Mechanism> {
        Vec::new()
    }

    /// Changes whenever those would. It is asked on every tick.
    fn fingerprint(&self, graph: &Graph) -> u64;

    /// What is set up wrongly, each as a field's name and a remedy.
    fn faults(&self, graph: &Graph, node: &Node) -> Vec<String>;
}

/// The component of such a script.
#[derive(Clone, Copy, Debug)]
pub struct HasLogic {
    cast: fn(&Script) -> Option<&dyn Logic>,
    /// Its fingerprint when the mirror was last told to read it.
    pub seen: Option<u64>,
}

impl HasLogic {
    pub fn of<T: Logic + ScriptTrait>() -> Self {
        Self {
            cast: |script| script.cast::<T>().map(|own| own as _),
            seen: None,
        }
    }

    pub fn in_script(script: &Script) -> Option<&dyn Logic> {
        (script.query_component_ref::<Self>()?.cast)(script)
    }
}
