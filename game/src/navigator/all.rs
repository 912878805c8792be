//! A tick of all the navigators of a scene. They are steered together, so that many can share the cores.

use super::{
    steering::{Level, Steering},
    NavigationEvent, NavigationStatus, Navigator,
};
use crate::{character::Character, runtime::SceneState, scene::handle_of};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    avoidance::Agent,
    plan::{Company, Helm, Pilot},
    rules::Intent,
    world::NodeId,
};

pub(super) struct Navigators<'a> {
    pub graph: &'a mut Graph,
    /// A script that is running is not on its node.
    pub running: Option<(Handle<Node>, &'a mut Navigator)>,
}

/// A navigator's steering, while that is taken out of its script.
struct Taken {
    handle: Handle<Node>,
    steering: Steering,
    status: NavigationStatus,
    /// None where the character is left to others.
    intent: Option<Intent>,
}

impl Navigators<'_> {
    fn get(&self, handle: Handle<Node>) -> Option<&Navigator> {
        match &self.running {
            Some((running, navigator)) if *running == handle => Some(navigator),
            _ => self.graph.try_get_node(handle).ok()?.try_get_script(),
        }
    }

    pub fn get_mut(&mut self, handle: Handle<Node>) -> Option<&mut Navigator> {
        match &mut self.running {
            Some((running, navigator)) if *running == handle => Some(navigator),
            _ => self
                .graph
                .try_get_node_mut(handle)
                .ok()?
                .try_get_script_mut(),
        }
    }

    /// Makes the input of some nodes' characters for the next tick, once all have moved in this one.
    pub fn steer(
        &mut self,
        nodes: &[Handle<Node>],
        shared: &mut SceneState,
    ) -> Vec<NavigationEvent> {
        if nodes.is_empty() {
            return Vec::new();
        }
        let running = self
            .running
            .as_ref()
            .map_or((Handle::NONE, None), |(handle, own)| {
                (*handle, own.pilot().filter(|_| *own.avoids_others))
            });
        let mut traffic = std::mem::take(&mut shared.traffic);
        traffic.renew(agents_of(self.graph, shared, running));
        shared.traffic = traffic;
        let mut taken = Vec::with_capacity(nodes.len());
        taken.extend(
            nodes
                .iter()
                .filter_map(|handle| self.take(*handle, shared.dt)),
        );
        self.make_intents(&mut taken, shared);
        taken
            .into_iter()
            .filter_map(|taken| self.put_back(taken))
            .collect()
    }

    fn take(&mut self, handle: Handle<Node>, dt: f64) -> Option<Taken> {
        let so_far = Character::of(self.graph.try_get_node(handle).ok()?)?.shifts_so_far();
        let navigator = self.get_mut(handle)?;
        let shifts = navigator.shifts.value.get_or_insert_default();
        shifts.move_along(&mut navigator.place.value, so_far);
        navigator.go_on_with_patrol(dt);
        Some(Taken {
            handle,
            status: navigator.status(),
            steering: std::mem::take(&mut navigator.steering.0),
            intent: None,
        })
    }

    fn make_intents(&self, taken: &mut [Taken], shared: &mut SceneState) {
        let mut under_way = Vec::with_capacity(taken.len());
        under_way.extend(taken.iter_mut().filter_map(|taken| {
            let (orders, place) = (
                self.get(taken.handle)?.orders(),
                (&*self.graph, taken.handle),
            );
            let heading = taken
                .steering
                .prepare(orders, place, shared, &mut taken.intent)?;
            Some((taken, heading))
        }));
        let (mirror, traffic, is_exact) = (&shared.mirror, &shared.traffic, shared.maps.is_exact());
        let (maps, dispatcher, next_search) = shared.maps.parts();
        let mut helms = Vec::from_iter(under_way.iter_mut().map(|(taken, heading)| {
            let (character, kept) = (heading.character, &maps[heading.map].shared);
            let id = taken.handle.index();
            Helm {
                pilot: taken.steering.pilot_mut(),
                rules: heading.rules,
                motion: &character.motion,
                neighbourhood: character
                    .number()
                    .and_then(|number| mirror.characters.last_neighbourhood(number)),
                map: kept.map(),
                floor: kept.course().floor,
                company: heading
                    .orders
                    .avoids_others
                    .then_some(Company { traffic, id }),
            }
        }));
        let intents = dispatcher.steer(&mut helms, mirror.surroundings(shared.dt));
        for ((taken, heading), intent) in under_way.into_iter().zip(intents) {
            let level = Level {
                mirror,
                state: &shared.level_state,
                dt: shared.dt,
                is_exact,
            };
            let kept = &mut maps[heading.map].shared;
            let intent = taken
                .steering
                .finish(&heading, intent, level, kept, next_search);
            taken.intent = Some(taken.steering.facing(&heading, intent, self.graph));
        }
    }

    fn put_back(&mut self, taken: Taken) -> Option<NavigationEvent> {
        let (handle, status) = (taken.handle, taken.steering.status);
        let errand = taken.steering.switch_in_hand().unwrap_or(NodeId::NONE);
        self.get_mut(handle)?.steering.0 = taken.steering;
        let character = Character::of_mut(self.graph.try_get_node_mut(handle).ok()?)?;
        if taken.intent.is_some() {
            (character.steered, character.requests.errand) = (taken.intent, errand);
        }
        let has_ended = matches!(status, NavigationStatus::Arrived | NavigationStatus::NoWay);
        (has_ended && status != taken.status).then_some(NavigationEvent {
            character: handle,
            status,
        })
    }
}

/// Each living character of a scene. A script that is running is not on its node, so its pilot is given.
pub(crate) fn agents_of<'a>(
    graph: &'a Graph,
    shared: &'a SceneState,
    running: (Handle<Node>, Option<&'a Pilot>),
) -> impl Iterator<Item = Agent> + 'a {
    shared
        .mirror
        .characters
        .colliders()
        .filter_map(move |collider| {
            let handle = graph.try_get_node(handle_of(collider)).ok()?.parent();
            let node = graph.try_get_node(handle).ok()?;
            let character = Character::of(node).filter(|character| !character.motion.is_inert())?;
            let navigator = node
                .try_get_script::<Navigator>()
                .filter(|navigator| *navigator.avoids_others);
            let pilot = if handle == running.0 {
                running.1
            } else {
                navigator.and_then(Navigator::pilot)
            };
            Some(Agent::new(
                handle.index(),
                character.rules()?,
                &character.motion,
                pilot.map(Pilot::signal),
                shared.dt,
            ))
        })
}
