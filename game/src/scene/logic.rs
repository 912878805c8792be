//! What a script says that its node does in the level.

use fyrox::{
    scene::{graph::Graph, node::Node},
    script::{Script, ScriptTrait},
};
use std::sync::Arc;
use surefoot_core::level::{
    checked_flag_name, Action, Condition, Effect, Mechanism, Switch, AS_DECLARED,
};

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
        match script.query_component_ref::<Self>() {
            Some(own) => (own.cast)(script),
            None => Some(script.query_component_ref::<DeclaredEffect>()?),
        }
    }
}

/// What a script of your own does to a flag once the player has entered its sensor. The level check
/// plans with it as with a [`Switch`](crate::Switch). In play it does nothing: your script does the work.
///
/// Make it a component of a script that is on a sensor, or on that sensor's body.
///
/// ```
/// # use fyrox::core::type_traits::prelude::*;
/// use surefoot::DeclaredEffect;
///
/// #[derive(ComponentProvider)]
/// struct BossArena {
///     #[component(include)]
///     declared: DeclaredEffect,
/// }
///
/// let declared = DeclaredEffect::sets("boss_dead").needing(["sword"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeclaredEffect {
    flag: String,
    action: Action,
    needs: Vec<String>,
    is_required: bool,
}

impl DeclaredEffect {
    /// It can turn a flag on.
    pub fn sets(flag: &str) -> Self {
        Self::of(flag, Action::Set)
    }

    /// It can turn a flag off.
    pub fn clears(flag: &str) -> Self {
        Self::of(flag, Action::Clear)
    }

    /// It can add one to a flag, once.
    pub fn adds(flag: &str) -> Self {
        Self::of(flag, Action::Add)
    }

    fn of(flag: &str, action: Action) -> Self {
        Self {
            flag: flag.into(),
            action,
            ..Self::default()
        }
    }

    /// Only while a condition holds. Each entry is like `key`, `!alarm` or `gems >= 3`.
    #[must_use]
    pub fn needing(mut self, needs: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.needs.extend(needs.into_iter().map(Into::into));
        self
    }

    /// The goal is not meant to be reached without it.
    #[must_use]
    pub fn required(mut self) -> Self {
        self.is_required = true;
        self
    }
}

impl Logic for DeclaredEffect {
    fn effect(&self, _: &Graph) -> Option<Effect> {
        let switch = Switch {
            action: self.action,
            needs: Condition::of(&[&self.needs[..], &[AS_DECLARED.into()]].concat()),
            is_required: self.is_required,
            ..Switch::default()
        };
        (!self.flag.is_empty())
            .then(|| Effect::Switch(Arc::new(switch.naming([&self.flag, "", ""]))))
    }

    fn fingerprint(&self, _: &Graph) -> u64 {
        0
    }

    fn faults(&self, _: &Graph, _: &Node) -> Vec<String> {
        let name = checked_flag_name(&self.flag)
            .err()
            .filter(|_| !self.flag.is_empty());
        let faults = name.into_iter().chain(Condition::parse(&self.needs).err());
        faults
            .map(|fault| format!("in its DeclaredEffect, {fault}"))
            .collect()
    }
}
