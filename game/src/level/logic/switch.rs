//! The script of keys, levers, buttons and pressure plates.

use super::script::{condition_fault, logic_script};
use crate::scene::{HasLogic, Logic, Mark};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    fxhash::hash64,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;
use strum_macros::{AsRefStr, EnumString, VariantNames};
use surefoot_core::{
    level::{self, checked_flag_name, flag_name, Action, Condition, Effect},
    math::limited,
    rules::{Buttons, MoveButton},
};

/// A sensor that changes one [flag](crate::Flags): a key, a lever, a button or a pressure plate.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f253")]
#[visit(optional)]
#[non_exhaustive]
pub struct Switch {
    /// The name of the flag that it changes.
    pub flag: InheritableVariable<String>,
    /// What it does to the flag.
    pub action: InheritableVariable<SwitchAction>,
    /// Empty, it acts on being entered. Otherwise it acts on a press of this button inside it, such as `use`.
    pub button: InheritableVariable<String>,
    /// The flag goes back this many seconds after it last acted. Zero is never.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub seconds: InheritableVariable<f32>,
    /// A flag of which it needs one, and uses that up when it changes its own: a lock for small keys.
    pub spends: InheritableVariable<String>,
    /// A condition, without which it does nothing. Each entry is like `key`, `!alarm` or `gems >= 3`.
    pub needs: InheritableVariable<Vec<String>>,
    /// The goal is not meant to be reached without it. The level check reports a way to do so.
    pub required: InheritableVariable<bool>,
    /// Which characters work it.
    pub who: InheritableVariable<WorkedBy>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    logic: HasLogic,
}

/// What a [`Switch`] does to its flag.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f25a")]
#[non_exhaustive]
pub enum SwitchAction {
    /// Turns it on.
    #[default]
    Set,
    /// Turns it off.
    Clear,
    /// Turns it on if it is off, and off if it is on.
    Toggle,
    /// Adds one to it, once, as a pickup does.
    Add,
    /// Adds one to it for as long as a character or a block is in the sensor.
    Hold,
}

/// Which characters work a [`Switch`].
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f25b")]
#[non_exhaustive]
pub enum WorkedBy {
    /// Only one that a player controls.
    #[default]
    Player,
    /// Any character.
    Anyone,
}

const ACTIONS: [(SwitchAction, Action); 5] = [
    (SwitchAction::Set, Action::Set),
    (SwitchAction::Clear, Action::Clear),
    (SwitchAction::Toggle, Action::Toggle),
    (SwitchAction::Add, Action::Add),
    (SwitchAction::Hold, Action::Hold),
];

impl SwitchAction {
    pub(crate) fn of(action: Action) -> Self {
        ACTIONS[action as usize].0
    }
}

impl Switch {
    /// Whether any switch of a scene is worked by the `use` button.
    pub fn has_lever(graph: &Graph) -> bool {
        let mut switches = graph
            .linear_iter()
            .filter_map(|node| node.try_get_script::<Self>());
        switches.any(|switch| {
            switch
                .button
                .trim()
                .eq_ignore_ascii_case(MoveButton::USE.name)
        })
    }
}

impl Default for Switch {
    fn default() -> Self {
        Self {
            flag: Default::default(),
            action: Default::default(),
            button: Default::default(),
            seconds: Default::default(),
            spends: Default::default(),
            needs: Default::default(),
            required: Default::default(),
            who: Default::default(),
            mark: Mark::Trigger,
            logic: HasLogic::of::<Self>(),
        }
    }
}

impl Logic for Switch {
    fn effect(&self, _: &Graph) -> Option<Effect> {
        let switch = level::Switch {
            action: ACTIONS[*self.action as usize].1,
            seconds: limited(*self.seconds, 0.0, 3600.0),
            needs: Condition::of(&self.needs),
            is_required: *self.required,
            is_for_anyone: *self.who == WorkedBy::Anyone,
            ..Default::default()
        };
        Some(Effect::Switch(Arc::new(switch.naming([
            &self.flag,
            &self.button,
            &self.spends,
        ]))))
    }

    fn fingerprint(&self, _: &Graph) -> u64 {
        let names = [&*self.flag, &*self.button, &*self.spends];
        hash64(&(
            names,
            &*self.needs,
            *self.action,
            self.seconds.to_bits(),
            *self.required,
            *self.who,
        ))
    }

    fn faults(&self, _: &Graph, _: &Node) -> Vec<String> {
        let name = |field, name: &str| {
            checked_flag_name(name)
                .err()
                .map(|fault| format!("in {field}, {fault}"))
        };
        let button = flag_name(&self.button);
        let is_button =
            ["", "jump"].contains(&button.as_str()) || Buttons::named(&button) != Buttons::NONE;
        let faults = [
            match self.flag.trim() {
                "" => Some("it has no flag to change. Give it a name, such as \"key\"".into()),
                flag => name("flag", flag),
            },
            name("spends", &self.spends).filter(|_| !self.spends.trim().is_empty()),
            (!is_button).then(|| {
                format!(
                    "there is no button {button:?}. Write \"use\", or the name of a move's button"
                )
            }),
            condition_fault(&self.needs),
        ];
        faults.into_iter().flatten().collect()
    }
}

logic_script!(Switch);
