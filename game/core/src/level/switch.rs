//! A sensor that changes a flag: a key, a lever, a button or a pressure plate.

use super::{
    flags::{flag_name, Condition},
    state::{LevelState, Timer},
};
use crate::{rules::Buttons, world::NodeId};
use serde::{Deserialize, Serialize};

/// The flag that a switch needs if it only stands for a game's own script. Only the check turns it on.
pub const AS_DECLARED: &str = "surefoot.as_declared";

/// What a switch does to its flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    #[default]
    #[serde(alias = "Set")]
    Set,
    #[serde(alias = "Clear")]
    Clear,
    #[serde(alias = "Toggle")]
    Toggle,
    #[serde(alias = "Add")]
    Add,
    #[serde(alias = "Hold")]
    Hold,
}

/// The fields of a `Switch` script, which describes each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Switch {
    pub flag: String,
    pub action: Action,
    pub button: Option<String>,
    pub seconds: f64,
    pub spends: Option<String>,
    pub needs: Condition,
    pub is_required: bool,
    pub is_for_anyone: bool,
}

impl Switch {
    /// Takes the names as they were typed. Where `button` or `spends` is blank there is none.
    #[must_use]
    pub fn naming(self, [flag, button, spends]: [&str; 3]) -> Self {
        let given = |name| Some(flag_name(name)).filter(|name| !name.is_empty());
        Self {
            flag: flag_name(flag),
            button: given(button),
            spends: given(spends),
            ..self
        }
    }

    /// The name under which an [`Intent`](crate::rules::Intent) presses its button, if it has one.
    pub fn button_to_press(&self) -> Option<&'static str> {
        let name = self.button.as_deref()?;
        (Buttons::named(name).names().pop()).or((name == "jump").then_some("jump"))
    }

    /// Whether a block can hold it down.
    pub fn is_plate(&self) -> bool {
        self.action == Action::Hold && self.button.is_none()
    }

    fn is_ready(&self, owner: NodeId, state: &LevelState) -> bool {
        !self.flag.is_empty() && self.needs.holds(&state.flags) && !state.used.contains(&owner)
    }

    /// The index of its timer, and the count that it would give its flag.
    fn outcome(&self, owner: NodeId, state: &LevelState) -> (Option<usize>, u32) {
        let mut timers = state.timers.iter();
        let running = timers.position(|timer| timer.switch == owner && timer.flag == self.flag);
        let count = state.flags.count(&self.flag);
        let next = match self.action {
            Action::Set => count.max(1),
            Action::Clear => 0,
            Action::Toggle => (count == 0).into(),
            Action::Hold if running.is_some() => count,
            Action::Add | Action::Hold => count.saturating_add(1),
        };
        (running, next)
    }

    /// What [`Self::work`] would return.
    pub fn would_work(&self, owner: NodeId, state: &LevelState) -> bool {
        self.is_ready(owner, state)
            && self.outcome(owner, state).1 != state.flags.count(&self.flag)
            && (self.spends.iter()).all(|price| state.flags.count(price) > 0)
    }

    /// Acts for the switch on `owner`, if it can. Returns whether its flag has changed.
    pub fn work(&self, owner: NodeId, state: &mut LevelState) -> bool {
        if !self.is_ready(owner, state) {
            return false;
        }
        let ((running, next), count) = (self.outcome(owner, state), state.flags.count(&self.flag));
        if next == count {
            if let Some(running) = running {
                state.timers[running].seconds_left = self.seconds;
            }
            return false;
        }
        if let Some(price) = &self.spends {
            let Some(left) = state.flags.count(price).checked_sub(1) else {
                return false;
            };
            state.flags.set(price, left);
        }
        state.flags.set(&self.flag, next);
        if self.action == Action::Add {
            state.used.insert(owner);
        }
        let is_toggled_back = running
            .map(|running| state.timers.remove(running))
            .is_some()
            && self.action == Action::Toggle;
        if !is_toggled_back && (self.seconds > 0.0 || self.action == Action::Hold) {
            state.timers.push(Timer {
                switch: owner,
                flag: self.flag.clone(),
                seconds_left: self.seconds,
                earlier: (!matches!(self.action, Action::Add | Action::Hold)).then_some(count),
            });
        }
        true
    }
}

impl LevelState {
    /// Takes back each change whose time is up. One with no time left outlasts a tick, in which a
    /// plate is pressed again.
    pub fn run_timers(&mut self, dt: f64) {
        let flags = &mut self.flags;
        self.timers.retain_mut(|timer| {
            let is_running = timer.seconds_left >= 0.0;
            timer.seconds_left -= dt;
            if !is_running {
                let less = flags.count(&timer.flag).saturating_sub(1);
                flags.set(&timer.flag, timer.earlier.unwrap_or(less));
            }
            is_running
        });
    }
}
