//! Which flags only ever help, and the sets of flags that a search may be held to.

use super::game::{GameNode, QuestScene};
use crate::{
    level::{Action, Clause, Effect, Level, Mechanism, Switch},
    world::{NodeId, World},
};
use std::collections::{BTreeMap, BTreeSet};

/// A set of [`Need`]s, with a bit for each.
pub(super) type NeedSet = u128;
pub(super) const EVERYTHING: NeedSet = NeedSet::MAX;
pub const MOST_NEEDS: u32 = NeedSet::BITS;

/// That a flag has been raised to a count, whatever has been spent of it since.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub flag: String,
    pub count: u32,
}

/// What raising a flag may cost, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Risk {
    /// It opens doors and unlocks moves.
    None,
    /// It brings solids in or moves them, so the map is asked whether a way is lost.
    Watched,
    /// The same, but it is raised alone, as a way was lost when it was raised with others.
    Suspected,
    /// It can be lost, or can lose something else. It is no gain.
    Real,
}

pub(super) struct Gains {
    /// For each flag that a switch changes.
    risks: BTreeMap<String, Risk>,
    /// In order, so that each flag's counts are together and rise.
    pub needs: Vec<Need>,
    /// What gains bring in that has been found to be in nobody's way.
    pub tried_obstacles: BTreeSet<GameNode>,
}

impl Gains {
    pub fn of(scenes: &[QuestScene]) -> Self {
        let all = || scenes.iter().flat_map(|scene| scene.solo.level.switches());
        let mut gains = Self {
            risks: BTreeMap::new(),
            needs: Vec::new(),
            tried_obstacles: BTreeSet::new(),
        };
        let mut counts = BTreeMap::<&str, BTreeSet<u32>>::new();
        for (_, switch) in all() {
            gains.risks.entry(switch.flag.clone()).or_insert(Risk::None);
            gains.raise_risk(&switch.flag, risk_of_switch(switch));
            counts.entry(&switch.flag).or_default();
        }
        for scene in scenes {
            for (clause, risk) in clauses(&scene.solo.level, &scene.solo.world) {
                gains.raise_risk(&clause.flag, risk);
                if let Some(counts) = counts.get_mut(clause.flag.as_str()) {
                    counts.extend(clause.thresholds());
                }
            }
        }
        for (flag, mut counts) in counts {
            let spenders = all().filter(|(_, switch)| switch.spends.as_deref() == Some(flag));
            counts.extend(1..=spenders.count() as u32);
            counts.extend(counts.is_empty().then_some(1));
            gains.needs.extend(counts.into_iter().map(|count| Need {
                flag: flag.into(),
                count,
            }));
        }
        gains
    }

    pub fn risk(&self, flag: &str) -> Risk {
        self.risks.get(flag).copied().unwrap_or(Risk::None)
    }

    pub fn is_gain(&self, flag: &str) -> bool {
        self.risk(flag) < Risk::Real
    }

    pub fn has_switch_for(&self, flag: &str) -> bool {
        self.risks.contains_key(flag)
    }

    /// Returns whether it was lower.
    pub fn raise_risk(&mut self, flag: &str, risk: Risk) -> bool {
        let known = self.risks.get_mut(flag).filter(|known| **known < risk);
        known.map(|known| *known = risk).is_some()
    }

    /// Those past the size of a set are always allowed.
    pub fn listed(&self) -> impl Iterator<Item = (NeedSet, &Need)> {
        (0..NeedSet::BITS).map(|bit| 1 << bit).zip(&self.needs)
    }

    /// The highest count to which a flag may be raised.
    pub fn cap(&self, allowed: NeedSet, flag: &str) -> u32 {
        let mut cap = 0;
        for (bit, need) in self.listed().filter(|(_, need)| need.flag == flag) {
            if allowed & bit == 0 {
                return cap;
            }
            cap = need.count;
        }
        u32::MAX
    }

    pub fn set_of(&self, flag: &str) -> NeedSet {
        let own = self.listed().filter(|(_, need)| need.flag == flag);
        own.map(|(bit, _)| bit).sum()
    }

    /// The highest count of each flag in a set.
    pub fn spelled(&self, set: NeedSet) -> Vec<Need> {
        let own = self.listed().filter(|(bit, _)| set & bit != 0);
        let highest = BTreeMap::from_iter(own.map(|(_, need)| (&need.flag, need)));
        highest.into_values().cloned().collect()
    }
}

/// A lever that toggles is a gain that can be given back, which exploring tries by itself.
pub(super) fn risk_of_switch(switch: &Switch) -> Risk {
    let only_raises = match switch.action {
        Action::Set | Action::Add => true,
        Action::Toggle => switch.button.is_some(),
        Action::Clear | Action::Hold => false,
    };
    if only_raises && switch.seconds == 0.0 && switch.spends.is_none() {
        Risk::None
    } else {
        Risk::Real
    }
}

/// Each clause of a level, with what a rise of its flag may cost there.
pub(super) fn clauses<'a>(level: &'a Level, world: &World) -> Vec<(&'a Clause, Risk)> {
    let unless = |is_safe, risk| if is_safe { risk } else { Risk::Real };
    let mut all = Vec::new();
    for (_, switch) in level.switches() {
        all.extend(switch.needs.0.iter().map(|clause| {
            let is_safe = clause.asks_for_more() || clause.flag == switch.flag;
            (clause, unless(is_safe, Risk::None))
        }));
    }
    for (owner, mechanism) in level.mechanisms.iter() {
        for clause in mechanism.needs() {
            let risk = match mechanism {
                Mechanism::Gate(_) => risk_at_gate(level, world, owner, clause),
                Mechanism::Drive { stays: true, .. } => Risk::Watched,
                Mechanism::Drive { .. } => unless(clause.asks_for_more(), Risk::Watched),
                _ => unless(clause.asks_for_more(), Risk::None),
            };
            all.push((clause, risk));
        }
    }
    all
}

fn risk_at_gate(level: &Level, world: &World, owner: NodeId, clause: &Clause) -> Risk {
    let colliders = level.mechanisms.colliders_of(owner);
    let solids = colliders.filter_map(|id| world.get(id).or(world.absent(id)));
    let risks = solids.map(|solid| {
        let marks = solid.marks;
        let changes_body = marks.ladder || marks.water || marks.gravity;
        let mut triggers = level.triggers.of(solid.collider).iter();
        let is_of_use = triggers.any(|trigger| match &trigger.effect {
            Effect::Switch(switch) => switch.flag != clause.flag,
            effect => *effect != Effect::Collectible,
        });
        match (clause.asks_for_more(), clause.asks_for_less()) {
            (true, _) if marks.hazard => Risk::Real,
            (true, _) if !marks.sensor || changes_body => Risk::Watched,
            (true, _) => Risk::None,
            (_, true) if !changes_body && !is_of_use => Risk::None,
            _ => Risk::Real,
        }
    });
    risks.max().unwrap_or(Risk::None)
}
