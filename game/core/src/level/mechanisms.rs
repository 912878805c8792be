//! The parts of a level that flags, time and bodies change, and the colliders that each one has.

use super::flags::{flag_name, Clause, Condition};
use crate::{math::limited, rules::MoveId, world::NodeId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq)]
pub enum Mechanism {
    /// Its colliders are there only while the condition holds.
    Gate(Condition),
    /// In seconds. With `returns` of zero it is gone for good.
    Crumbling { delay: f64, returns: f64 },
    /// A platform that runs only while the condition holds, or that `stays` at its last stop.
    Drive { needs: Condition, stays: bool },
    /// A box that slides at this speed when it is walked into.
    Block { speed: f64 },
    /// On a body: a move that starts only while the condition holds.
    Lock(MoveId, Condition),
}

impl Mechanism {
    /// In metres a second.
    pub const USUAL_BLOCK_SPEED: f32 = 2.0;

    pub fn crumbling(delay: f32, returns: f32) -> Self {
        let [delay, returns] = [delay, returns].map(|seconds| limited(seconds, 0.0, 3600.0));
        Self::Crumbling { delay, returns }
    }

    /// None for a platform that always runs.
    pub fn drive(needs: &[String], stays: bool) -> Option<Self> {
        let needs = Condition::of(needs);
        (stays || !needs.0.is_empty()).then_some(Self::Drive { needs, stays })
    }

    /// Its condition, which is empty for one that does not go by flags.
    pub fn needs(&self) -> &[Clause] {
        match self {
            Self::Gate(needs) | Self::Drive { needs, .. } | Self::Lock(_, needs) => &needs.0,
            Self::Crumbling { .. } | Self::Block { .. } => &[],
        }
    }

    pub fn lock(name: &str, needs: &[String]) -> Self {
        Self::Lock(MoveId::of(&flag_name(name)), Condition::of(needs))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mechanisms {
    by_owner: BTreeMap<NodeId, Vec<Mechanism>>,
    /// For a collider, the owners that it is on or under.
    owners: FxHashMap<NodeId, SmallVec<[NodeId; 2]>>,
    /// The same, as an owner and a collider.
    colliders: BTreeSet<[NodeId; 2]>,
    /// The world may not show them as they are.
    pub(super) has_changed: bool,
}

impl Mechanisms {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_owner.is_empty()
    }

    /// Returns whether the node has become an owner, or is one no more.
    pub fn set(&mut self, owner: NodeId, mechanisms: Vec<Mechanism>) -> bool {
        let was_owner = !self.on(owner).is_empty();
        if self.on(owner) != mechanisms {
            self.has_changed = true;
            self.by_owner.remove(&owner);
            self.by_owner
                .extend((!mechanisms.is_empty()).then_some((owner, mechanisms)));
        }
        was_owner == self.on(owner).is_empty()
    }

    pub fn set_owners(&mut self, collider: NodeId, owners: impl IntoIterator<Item = NodeId>) {
        let owners = SmallVec::from_iter(owners);
        if self.owners_of(collider) == &owners[..] {
            return;
        }
        self.has_changed = true;
        for owner in self.owners.remove(&collider).into_iter().flatten() {
            self.colliders.remove(&[owner, collider]);
        }
        self.colliders
            .extend(owners.iter().map(|owner| [*owner, collider]));
        self.owners
            .extend((!owners.is_empty()).then_some((collider, owners)));
    }

    pub fn on(&self, owner: NodeId) -> &[Mechanism] {
        self.by_owner.get(&owner).map_or(&[], |all| all)
    }

    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Mechanism)> {
        self.by_owner
            .iter()
            .flat_map(|(owner, all)| all.iter().map(|one| (*owner, one)))
    }

    pub fn owners(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.by_owner.keys().copied()
    }

    pub fn owners_of(&self, collider: NodeId) -> &[NodeId] {
        self.owners.get(&collider).map_or(&[], |all| all)
    }

    pub fn colliders_of(&self, owner: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let pairs = self.colliders.range([owner, NodeId::NONE]..);
        pairs.map_while(move |[own, collider]| (*own == owner).then_some(*collider))
    }
}
