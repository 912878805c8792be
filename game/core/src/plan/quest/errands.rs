//! Sends a pilot that has no way to its destination to a switch or a teleporter, and then on again.
//!
//! A game in play has one map, of the level as it is. So this does not search: it takes the nearest
//! switch that can only help, and another kind only when there is none.

use super::gains::{clauses, risk_of_switch, Risk};
use crate::{
    level::{Action, Effect, Flags, Level, LevelState, Switch},
    math::Vec3,
    plan::{
        map::Map,
        navigation::{Destination, Pilot, Status},
    },
    rules::{Intent, Motion, Surroundings},
    world::NodeId,
};
use rustc_hash::FxHashMap;

/// The seconds that a map in play takes to show a change.
const TIME_TO_MAP: f64 = 0.6;

/// A body in a level that is being played.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    pub level: &'a Level,
    pub state: &'a LevelState,
    pub around: Surroundings<'a>,
    pub map: &'a Map,
    pub motion: &'a Motion,
    /// Others work only the switches that are for anyone.
    pub is_player: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Errands {
    /// The sensor that it goes to, and that sensor's owner.
    current: Option<[NodeId; 2]>,
    /// Each sensor that it has set out for, with the flags at the time.
    tried: Vec<(NodeId, Flags)>,
    /// The seconds for which a pilot with no way is not yet believed.
    patience: f64,
    /// The flags, and the map's count of links, when it last found nothing to do.
    stumped: Option<(Flags, usize)>,
}

impl Errands {
    /// Where the pilot is to go in place of its destination.
    pub fn detour(&self) -> Option<Destination> {
        self.current.map(|[sensor, _]| Destination::Sensor(sensor))
    }

    /// Call it once the pilot has made a tick's `intent`. It may press a button in that. Returns how
    /// the whole trip to `destination` stands.
    pub fn attend(
        &mut self,
        pilot: &mut Pilot,
        destination: Destination,
        intent: &mut Intent,
        now: Circumstances,
    ) -> Status {
        if let Some([sensor, owner]) = self.current {
            let (mut own, is_inside) = (
                now.level.triggers.of(sensor).iter(),
                now.motion.triggers.contains(&sensor),
            );
            let is_live = own.any(|trigger| match &trigger.effect {
                Effect::Switch(switch) if trigger.owner == owner => {
                    let button = switch.button_to_press().filter(|_| is_inside);
                    *intent = button.map_or(*intent, |name| intent.with_press(name));
                    switch.would_work(owner, now.state)
                }
                effect => matches!(effect, Effect::Teleporter(_)),
            });
            if is_inside || !is_live || matches!(pilot.status(), Status::NoWay | Status::Arrived) {
                (self.current, self.patience) = (None, TIME_TO_MAP);
                pilot.set_out_for(destination);
            }
            return Status::Moving;
        }
        let was_waiting = self.patience > 0.0;
        self.patience -= now.around.dt;
        if pilot.status() == Status::Arrived {
            self.tried.clear();
        }
        if pilot.status() != Status::NoWay {
            return pilot.status();
        } else if was_waiting && self.patience <= 0.0 {
            pilot.set_out_for(destination);
        } else if !was_waiting {
            self.current = self.choose(destination, now);
            let Some(detour) = self.detour() else {
                return Status::NoWay;
            };
            pilot.set_out_for(detour);
        }
        Status::Moving
    }

    fn choose(&mut self, destination: Destination, now: Circumstances) -> Option<[NodeId; 2]> {
        let (flags, links) = (&now.state.flags, now.map.size()[1]);
        if self
            .stumped
            .as_ref()
            .is_some_and(|(own, count)| own == flags && *count == links)
        {
            return None;
        }
        let end = match destination {
            Destination::Point { at, .. } => at,
            Destination::Sensor(sensor) => now.middle_of(sensor).unwrap_or(now.motion.feet),
            Destination::Away { .. } | Destination::Place(_) => return None,
        };
        let is_new = |sensor: NodeId| {
            !self
                .tried
                .iter()
                .any(|(own, then)| *own == sensor && then == flags)
        };
        let chosen = now.best(end, is_new);
        match chosen {
            Some([sensor, _]) => self.tried.push((sensor, flags.clone())),
            None => self.stumped = Some((flags.clone(), links)),
        }
        chosen
    }
}

impl Circumstances<'_> {
    fn middle_of(&self, sensor: NodeId) -> Option<Vec3> {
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
            (self.is_player || switch.is_for_anyone) && switch.would_work(*owner, self.state)
        });
        allowed
            .filter_map(|(pair, switch)| Some((*pair, risk_of(switch)?)))
            .collect()
    }

    /// The sensor to try next on the way to `end`, and its owner.
    fn best(&self, end: Vec3, is_new: impl Fn(NodeId) -> bool) -> Option<[NodeId; 2]> {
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
            .filter(|([sensor, _], _)| is_new(*sensor))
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
