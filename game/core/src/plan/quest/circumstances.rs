//! A body in a level that is being played, and the switch that is likeliest to open its way.
//!
//! A game in play has one map, of the level as it is. So this does not search: it takes the nearest
//! switch that can only help, and another kind only when there is none.

use super::gains::{clauses, risk_of_switch, Risk};
use crate::{
    level::{Action, Effect, Level, LevelState, Switch},
    math::Vec3,
    plan::map::Map,
    rules::{Motion, Rules, Surroundings},
    world::NodeId,
};
use rustc_hash::FxHashMap;

/// A body in a level that is being played, and what it may do there.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    pub level: &'a Level,
    pub state: &'a LevelState,
    pub around: Surroundings<'a>,
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub motion: &'a Motion,
    pub is_player: bool,
    /// It works the player's switches too, where they open its way.
    pub fetches_keys: bool,
    pub pushes_blocks: bool,
    /// The game must wait for a thread that is late.
    pub is_exact: bool,
}

impl Circumstances<'_> {
    /// Whether it may work a switch to open its way.
    pub(super) fn may_work(&self, switch: &Switch) -> bool {
        self.is_player || self.fetches_keys || switch.is_for_anyone
    }

    pub(super) fn middle_of(&self, sensor: NodeId) -> Option<Vec3> {
        let solid = self
            .around
            .world
            .get(sensor)
            .or(self.around.world.absent(sensor))?;
        Some(solid.envelope().centre())
    }

    /// Each switch that it may work and that something goes by, with what that may cost.
    fn useful_switches(&self) -> Vec<([NodeId; 2], Risk)> {
        let switches =
            self.level
                .triggers
                .iter()
                .filter_map(|(sensor, trigger)| match &trigger.effect {
                    Effect::Switch(switch) => Some(([sensor, trigger.owner], &**switch)),
                    _ => None,
                });
        let (switches, clauses) = (
            Vec::from_iter(switches),
            clauses(self.level, self.around.world),
        );
        let risk_of = |switch: &Switch| {
            let uses = clauses
                .iter()
                .filter(|(clause, _)| clause.flag == switch.flag);
            let is_price = switches
                .iter()
                .any(|(_, own)| own.spends.as_ref() == Some(&switch.flag));
            let gives_back =
                switch.action == Action::Toggle && self.state.flags.count(&switch.flag) > 0;
            let risk = uses
                .map(|(_, risk)| *risk)
                .max()
                .or(is_price.then_some(Risk::None))?;
            Some(if gives_back {
                Risk::Real
            } else {
                risk.max(risk_of_switch(switch))
            })
        };
        let allowed = switches.iter().filter(|([_, owner], switch)| {
            self.may_work(switch) && switch.would_work(*owner, self.state)
        });
        allowed
            .filter_map(|(pair, switch)| Some((*pair, risk_of(switch)?)))
            .collect()
    }

    /// The sensor to try next on the way to `end`, and its owner.
    pub(super) fn best(
        &self,
        end: Vec3,
        is_wanted: impl Fn(NodeId, Risk) -> bool,
    ) -> Option<[NodeId; 2]> {
        let mut all = self.useful_switches();
        let teleporters = self
            .level
            .triggers
            .iter()
            .filter_map(|(sensor, trigger)| match trigger.effect {
                Effect::Teleporter(target) => Some(([sensor, trigger.owner], target)),
                _ => None,
            });
        let teleporters = Vec::from_iter(teleporters);
        if all.is_empty() && teleporters.is_empty() {
            return None;
        }
        let (map, (start, _)) = (self.map, self.map.ground_nearest_to(self.motion.feet)?);
        let (costs, leads_back) = (
            FxHashMap::from_iter(map.costs_from(start)),
            map.leading_to([start]),
        );
        // A teleporter is of use if it leads nearer to something than walking does.
        let aims = all
            .iter()
            .filter_map(|([sensor, _], _)| self.middle_of(*sensor))
            .chain([end]);
        let aims = Vec::from_iter(aims.map(|aim| {
            let distances = costs
                .keys()
                .map(|id| map.place(*id).nearest_to(aim).distance(aim));
            (aim, distances.fold(f64::MAX, f64::min))
        }));
        let leads_on = |target: Vec3| {
            let is_reached = (map.ground_nearest_to(target))
                .is_some_and(|(id, at)| costs.contains_key(&id) && at.distance(target) < 1.0);
            !is_reached
                && aims
                    .iter()
                    .any(|(aim, gap)| *gap > 2.0 && target.distance(*aim) < *gap + 10.0)
        };
        all.extend(
            teleporters
                .into_iter()
                .filter(|(_, target)| leads_on(*target))
                .map(|(pair, _)| (pair, Risk::Real)),
        );
        let ranked = all
            .into_iter()
            .filter(|([sensor, _], risk)| is_wanted(*sensor, *risk))
            .filter_map(|(pair, risk)| {
                let sensors = [pair[0]];
                let ways = map
                    .entrances(&sensors)
                    .filter_map(|id| Some((!leads_back[id as usize], costs.get(&id)?.to_bits())));
                let (is_one_way, cost) = ways.min()?;
                // Of locks that spend a key, the one that is nearest to the end is likeliest to be on the way.
                let left = self.middle_of(pair[0])?.distance(end).to_bits();
                Some((is_one_way, (risk == Risk::Real).then_some(left), cost, pair))
            });
        ranked.min().map(|(.., pair)| pair)
    }
}
