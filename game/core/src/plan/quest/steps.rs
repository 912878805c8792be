//! What a stage can do next.

use super::{
    atlas::{Atlas, Position},
    stage::{Stage, Step},
};
use crate::{
    level::{Action, Condition, Effect, Mechanism, Solo, Switch, Trigger},
    math::Vec3,
    plan::{
        map::{Map, PlaceId},
        simulator::Stance,
    },
    world::NodeId,
};
use std::collections::BTreeSet;

/// Which flags can change where the player goes. All others can only help, so the order in which they
/// are gained is never searched.
pub(super) struct Relevance(BTreeSet<String>);

impl Relevance {
    pub fn of(solo: &Solo) -> Self {
        let (level, mut flags) = (&solo.level, BTreeSet::new());
        let mut note = |needs: &Condition, is_of_goal: bool| {
            let clauses = needs
                .0
                .iter()
                .filter(|clause| !is_of_goal || !clause.asks_for_more());
            flags.extend(clauses.map(|clause| clause.flag.clone()));
        };
        for (owner, mechanism) in level.mechanisms.iter() {
            let mut solids = level
                .mechanisms
                .colliders_of(owner)
                .filter_map(|id| solo.world.get(id).or(solo.world.absent(id)));
            match mechanism {
                Mechanism::Gate(needs) => note(needs, solids.all(|solid| solid.marks.goal)),
                Mechanism::Drive { needs, .. } | Mechanism::Lock(_, needs) => note(needs, false),
                Mechanism::Crumbling { .. } | Mechanism::Block { .. } => {}
            }
        }
        switches(solo).for_each(|(_, switch)| note(&switch.needs, false));
        for (_, switch) in switches(solo) {
            let only_gains = matches!(switch.action, Action::Set | Action::Add)
                && switch.seconds == 0.0
                && switch.spends.is_none();
            flags.extend((!only_gains).then(|| switch.flag.clone()));
            flags.extend(switch.spends.clone());
        }
        Self(flags)
    }

    pub fn is_prize(&self, trigger: &Trigger) -> bool {
        matches!(&trigger.effect, Effect::Switch(switch) if !self.0.contains(&switch.flag))
    }

    /// The sensors that a trip must not pass through by chance. The body may be in some already.
    pub fn barriers(&self, stage: &Stage, banned: NodeId) -> Vec<NodeId> {
        let is_barrier = |(sensor, trigger): &(NodeId, &Trigger)| {
            !stage.solo.motion.triggers.contains(sensor)
                && match &trigger.effect {
                    Effect::Switch(switch) => {
                        switch.button.is_none()
                            && (trigger.owner == banned || !self.is_prize(trigger))
                    }
                    effect => matches!(effect, Effect::Teleporter(_) | Effect::Exit),
                }
        };
        stage
            .live_triggers()
            .into_iter()
            .filter(is_barrier)
            .map(|(sensor, _)| sensor)
            .collect()
    }
}

/// Each with its owner, in no order.
pub(super) fn switches(solo: &Solo) -> impl Iterator<Item = (NodeId, &Switch)> {
    solo.level
        .triggers
        .iter()
        .filter_map(|(_, trigger)| match &trigger.effect {
            Effect::Switch(switch) => Some((trigger.owner, &**switch)),
            _ => None,
        })
}

/// A stage in its map.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub stage: &'a Stage,
    pub at: &'a Position,
    pub atlas: &'a Atlas,
}

impl<'a> Situation<'a> {
    pub fn map(self) -> &'a Map {
        self.atlas.map(self.at.chart)
    }

    pub fn can_enter(self, sensor: NodeId) -> bool {
        self.stage.solo.motion.triggers.contains(&sensor)
            || self
                .map()
                .entrances(&[sensor])
                .any(|place| self.at.is_reached[place as usize])
    }

    /// Whether a sensor can be entered with no step that cannot be taken back.
    pub fn can_visit(self, sensor: NodeId) -> bool {
        let (map, at) = (self.map(), self.at);
        map.entrances(&[sensor]).any(|place| {
            let is_safe = map
                .entry(place, sensor)
                .is_some_and(|entry| !entry.is_fatal);
            is_safe && at.is_reached[place as usize] && at.leads_back[place as usize]
        })
    }

    /// Those that it can get into, from the nearest.
    pub fn triggers(self) -> Vec<(Step, NodeId, &'a Trigger)> {
        let solo = &self.stage.solo;
        let mut live = self.stage.live_triggers();
        live.retain(|(sensor, _)| self.can_enter(*sensor));
        let distance = |sensor: &NodeId| {
            solo.world.get(*sensor).map_or(0.0, |solid| {
                solid.envelope().centre().distance(solo.motion.feet)
            })
        };
        live.sort_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)));
        let with_step = |(sensor, trigger): (NodeId, &'a Trigger)| {
            (
                Step::Enter {
                    sensor,
                    owner: trigger.owner,
                },
                sensor,
                trigger,
            )
        };
        live.into_iter().map(with_step).collect()
    }

    fn places(self) -> impl Iterator<Item = PlaceId> + 'a {
        (0..)
            .zip(&self.at.is_reached)
            .filter(|(_, is_reached)| **is_reached)
            .map(|(id, _)| id)
    }

    /// Pushes, and a wait.
    pub fn other_steps(self) -> Vec<Step> {
        let solo = &self.stage.solo;
        let mut steps = Vec::new();
        for (block, _, solid) in solo.level.mechanisms.blocks(&solo.world) {
            let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| solid.pose.rotation * axis);
            let level = axes.into_iter().filter(|axis| {
                axis.dot(solo.motion.tilt.up()).abs() < 0.5 && !(solid.is_2d && axis.z.abs() > 0.5)
            });
            steps.extend(
                level
                    .flat_map(|axis| [axis, -axis])
                    .map(|way| Step::Push { block, way }),
            );
        }
        steps.extend((!solo.state.timers.is_empty()).then_some(Step::Wait));
        steps
    }

    /// The map takes a barrier for a death, which it is not.
    fn deadly_places(self) -> impl Iterator<Item = PlaceId> + 'a {
        let (map, barriers) = (self.map(), self.atlas.barriers(self.at.chart));
        self.places().filter(move |place| {
            map.is_deadly(*place)
                && !map
                    .entries_from(*place)
                    .any(|entry| barriers.contains(&entry.sensor))
        })
    }

    pub fn death(self) -> Option<Step> {
        (self.stage.solo.respawn.is_some() && self.deadly_places().next().is_some())
            .then_some(Step::Die)
    }

    /// A step onto each solid that would then be gone for good.
    pub fn treads(self) -> Vec<Step> {
        let (solo, mut steps) = (&self.stage.solo, Vec::new());
        let mut owners = BTreeSet::from_iter(solo.state.crumbling.iter().map(|(owner, _)| *owner));
        for place in self.places() {
            let ground = self.map().place(place).carrier();
            for &owner in ground.map_or(&[][..], |ground| solo.level.mechanisms.owners_of(ground)) {
                if self.stage.crumbles_for_good(owner) && owners.insert(owner) {
                    steps.push(Step::Tread { place, owner });
                }
            }
        }
        steps
    }

    /// A step to each part of the map that leads nowhere else, and to no death. If the game can be won
    /// from each of those, it can be from everywhere on the way to them.
    pub fn dead_ends(self) -> Vec<Step> {
        let map = self.map();
        let can_die = self
            .deadly_places()
            .filter(|_| self.stage.solo.respawn.is_some());
        let (mut is_seen_to, mut steps) =
            (map.leading_to(can_die.chain([self.at.place])), Vec::new());
        for mut place in self.places() {
            if is_seen_to[place as usize] {
                continue;
            }
            loop {
                let (onward, back) = (map.reached_from([place]), map.leading_to([place]));
                let Some(further) = (0..onward.len()).find(|id| onward[*id] && !back[*id]) else {
                    let own = (0..)
                        .zip(&onward)
                        .filter(|(_, is_in)| **is_in)
                        .map(|(id, _)| id);
                    let restful = own.min_by_key(|id| {
                        map.place(*id).stance != Stance::Standing || map.place(*id).is_cramped()
                    });
                    steps.push(Step::Go(restful.unwrap_or(place)));
                    is_seen_to
                        .iter_mut()
                        .zip(back)
                        .for_each(|(seen, leads)| *seen |= leads);
                    break;
                };
                place = further as PlaceId;
            }
        }
        steps
    }
}
