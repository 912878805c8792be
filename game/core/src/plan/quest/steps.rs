//! What a stage can do next, by its map.

use super::{
    atlas::{Atlas, Position},
    gains::{Gains, NeedSet, Risk},
    game::GameNode,
    stage::{lasting_delay, phase_of, GameStage, Step, PHASES},
};
use crate::{
    level::{Action, Effect, Switch, Trigger},
    math::Vec3,
    plan::{
        map::{Map, PlaceId},
        simulator::Stance,
    },
    world::NodeId,
};
use std::collections::{BTreeMap, BTreeSet};

/// The sensors that a trip must not pass through by chance. The body may be in some already.
pub(super) fn barriers(stage: &GameStage, gains: &Gains, banned: Option<GameNode>) -> Vec<NodeId> {
    let is_barrier = |trigger: &Trigger| match &trigger.effect {
        Effect::Switch(switch) => {
            let is_banned = banned == Some(stage.node(trigger.owner));
            switch.button.is_none() && (is_banned || !gains.is_gain(&switch.flag))
        }
        effect => matches!(effect, Effect::Teleporter(_) | Effect::Exit),
    };
    let live = stage.live_triggers().into_iter();
    live.filter_map(|(sensor, trigger)| is_barrier(trigger).then_some(sensor))
        .collect()
}

/// How likely a step is to lead on, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Promise {
    Idle,
    Plain,
    TowardPlate,
    OntoPlate,
    Gain,
}

/// A stage in its map.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub stage: &'a GameStage,
    pub at: &'a Position,
    pub atlas: &'a Atlas,
}

impl<'a> Situation<'a> {
    pub fn map(self) -> &'a Map {
        self.atlas.map(self.at.chart)
    }

    pub fn can_enter(self, sensor: NodeId) -> bool {
        self.stage.solo.motion.triggers.contains(&sensor)
            || (self.map().entrances(&[sensor])).any(|place| self.at.reaches(place))
    }

    /// Whether a sensor can be entered with no step that cannot be taken back.
    pub fn can_visit(self, sensor: NodeId) -> bool {
        let (map, at) = (self.map(), self.at);
        let near = 1.5 * self.atlas.course(at.chart).scale.cell;
        let is_own = |point: Vec3| {
            let mut own = at.reached().filter(|id| at.can_return_from(*id));
            own.any(|id| map.place(id).nearest_to(point).distance(point) < near)
        };
        let sensors = [sensor];
        let entrances = map.entrances(&sensors).filter(|id| at.can_return_from(*id));
        let mut entries = entrances.filter_map(|place| map.entry(place, sensor));
        entries.any(|entry| !entry.is_fatal && is_own(entry.manoeuvre.landing.at_start))
    }

    /// The place within reach that is nearest to a point, and how far from it that is.
    pub fn place_nearest_to(self, point: Vec3) -> Option<(PlaceId, f64)> {
        let distance = |id| self.map().place(id).nearest_to(point).distance(point);
        let places = self.at.reached().map(|id| (id, distance(id)));
        places.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Those that it can get into, from the nearest.
    pub fn triggers(self) -> Vec<(NodeId, &'a Trigger)> {
        let solo = &self.stage.solo;
        let mut live = self.stage.live_triggers();
        live.retain(|(sensor, _)| self.can_enter(*sensor));
        let distance = |sensor: NodeId| {
            let middle = solo
                .world
                .get(sensor)
                .map(|solid| solid.envelope().centre());
            middle.map_or(0.0, |middle| middle.distance(solo.motion.feet))
        };
        live.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
        live
    }

    /// Whether a switch turns off what it had turned on.
    pub fn gives_back(self, switch: &Switch) -> bool {
        let is_on = self.stage.solo.state.flags.count(&switch.flag) > 0;
        switch.action == Action::Clear || switch.action == Action::Toggle && is_on
    }

    /// A step for all the gains among `triggers` that can be fetched at no cost, if there are any.
    pub fn gathering(
        self,
        triggers: &[(NodeId, &Trigger)],
        gains: &Gains,
        allowed: NeedSet,
    ) -> Option<Step> {
        let (mut chosen, mut counts) = (Vec::<[NodeId; 2]>::new(), BTreeMap::new());
        for (sensor, trigger) in triggers {
            let Effect::Switch(switch) = &trigger.effect else {
                continue;
            };
            let flag = switch.flag.as_str();
            let count = counts.entry(flag).or_insert(self.stage.raised(flag));
            let is_wanted = gains.is_gain(flag)
                && *count < gains.cap(allowed, flag)
                && (switch.action == Action::Add || *count == self.stage.raised(flag))
                && chosen.iter().all(|[_, owner]| *owner != trigger.owner);
            if is_wanted && self.can_visit(*sensor) {
                if gains.risk(flag) == Risk::Suspected {
                    return Some(Step::Gather(vec![[*sensor, trigger.owner]]));
                }
                *count += 1;
                chosen.push([*sensor, trigger.owner]);
            }
        }
        (!chosen.is_empty()).then_some(Step::Gather(chosen))
    }

    /// The map takes a barrier for a death, which it is not.
    pub fn is_deadly(self, place: PlaceId) -> bool {
        let mut entries = self.map().entries_from(place);
        self.map().is_deadly(place)
            && !entries.any(|entry| self.atlas.is_barrier(self.at.chart, entry.sensor))
    }

    fn deadly_places(self) -> impl Iterator<Item = PlaceId> + 'a {
        let comes_back = self.stage.solo.respawn.is_some();
        (self.at.reached()).filter(move |place| comes_back && self.is_deadly(*place))
    }

    pub fn death(self) -> Option<Step> {
        self.deadly_places().next().map(|_| Step::Die)
    }

    /// The owners of the mechanisms that it can stand on or hold, each with a point of it.
    pub fn supports(self) -> BTreeMap<NodeId, Vec3> {
        let (mechanisms, mut supports) = (&self.stage.solo.level.mechanisms, BTreeMap::new());
        for place in self.at.reached().map(|id| self.map().place(id)) {
            for owner in place
                .carrier()
                .map_or(&[][..], |own| mechanisms.owners_of(own))
            {
                let point = supports.entry(*owner).or_insert(None);
                if point.is_none_or(|(_, is_cramped)| is_cramped) {
                    *point = Some((place.spot.at_start, place.is_cramped()));
                }
            }
        }
        let found = supports.into_iter();
        (found.filter_map(|(owner, point)| Some((owner, point?.0)))).collect()
    }

    /// A step onto each solid that would then be gone for good.
    pub fn treads(self) -> Vec<Step> {
        let solo = &self.stage.solo;
        let trodden = BTreeSet::from_iter(solo.state.crumbling.iter().map(|(owner, _)| *owner));
        let supports = self.supports().into_iter();
        supports
            .filter(|(owner, _)| lasting_delay(solo, *owner).is_some() && !trodden.contains(owner))
            .map(|(owner, at)| Step::Tread { at, owner })
            .collect()
    }

    /// The other points at which each platform that ran in `earlier` could have been stopped.
    pub fn halts(self, earlier: &GameStage) -> Vec<Step> {
        let (solo, mut steps) = (&self.stage.solo, Vec::new());
        for &(platform, timing) in &solo.state.timings {
            let mut before = earlier.solo.state.timings.iter();
            let has_run = earlier.scene == self.stage.scene
                && before.any(|(own, timing)| *own == platform && timing.rate != 0.0);
            if has_run && phase_of(solo, platform, &timing).is_some() {
                steps.extend((0..PHASES).map(|phase| Step::Halt { platform, phase }));
            }
        }
        steps
    }

    /// A step to each part of the map that leads nowhere else, and to no death. If the game can be won
    /// from each of those, it can be from everywhere on the way to them.
    pub fn dead_ends(self) -> Vec<Step> {
        let (map, mut steps) = (self.map(), Vec::new());
        if self.at.reached().all(|id| self.at.can_return_from(id)) {
            return steps;
        }
        let mut is_seen_to = map.leading_to(self.deadly_places().chain([self.at.place]));
        for mut place in self.at.reached() {
            while !is_seen_to[place as usize] {
                let (onward, back) = (map.reached_from([place]), map.leading_to([place]));
                if let Some(further) = (0..onward.len()).find(|id| onward[*id] && !back[*id]) {
                    place = further as PlaceId;
                    continue;
                }
                let own = map.places().filter(|(id, _)| onward[*id as usize]);
                let restful =
                    own.min_by_key(|(_, own)| own.stance != Stance::Standing || own.is_cramped());
                steps.extend(restful.map(|(_, own)| Step::Go(own.spot.at_start)));
                std::iter::zip(&mut is_seen_to, back).for_each(|(seen, leads)| *seen |= leads);
            }
        }
        steps
    }
}
