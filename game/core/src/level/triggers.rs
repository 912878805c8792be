//! What each kind of sensor does to a level, and to the body that is in it.

use super::{
    safe_place,
    switch::{Action, Switch},
    Body, LevelEvent, LevelState, Workspace,
};
use crate::{
    math::{to_engine, Vec3},
    motor::Scratch,
    rules::{Event, Intent, Surroundings},
    world::NodeId,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    /// The node that it is known by: the sensor, or a body that may have several.
    pub owner: NodeId,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Checkpoint,
    Goal,
    Collectible,
    Switch(Arc<Switch>),
    /// With the place that it puts the feet at.
    Teleporter(Vec3),
    Exit,
}

/// A body's stay in a sensor, in one tick.
#[derive(Clone, Copy)]
struct Visit {
    sensor: NodeId,
    is_new: bool,
}

/// What each sensor does.
#[derive(Clone, Debug, Default)]
pub struct Triggers(FxHashMap<NodeId, SmallVec<[Trigger; 1]>>);

impl Triggers {
    pub fn set(&mut self, collider: NodeId, triggers: impl IntoIterator<Item = Trigger>) {
        let triggers = SmallVec::from_iter(triggers);
        if triggers.is_empty() {
            self.0.remove(&collider);
        } else {
            self.0.insert(collider, triggers);
        }
    }

    /// Each sensor's, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Trigger)> {
        self.0
            .iter()
            .flat_map(|(sensor, all)| all.iter().map(|one| (*sensor, one)))
    }

    pub fn of(&self, collider: NodeId) -> &[Trigger] {
        self.0.get(&collider).map_or(&[], |all| all)
    }

    pub(super) fn pull(
        &self,
        state: &mut LevelState,
        (body, intent): (&mut Body, &Intent),
        around: Surroundings,
        work: &mut Workspace,
    ) {
        let (id, errand) = (body.rules.filter.own_body, body.requests.errand);
        // A body that arrives in a teleporter is not sent on until it has left it.
        let mut may_be_sent = !body.requests.is_sent;
        for event in &work.outcome.events {
            let (Event::TriggerEntered { collider } | Event::TriggerStayed { collider }) = *event
            else {
                continue;
            };
            let visit = Visit {
                sensor: collider,
                is_new: matches!(event, Event::TriggerEntered { .. }),
            };
            for &Trigger { owner, ref effect } in self.of(collider) {
                let mut is_first = || body.is_player && state.note_progress(owner, id);
                work.events.extend(match effect {
                    Effect::Goal => is_first().then_some(LevelEvent::GoalReached(owner)),
                    Effect::Collectible => is_first().then_some(LevelEvent::Collected(owner)),
                    Effect::Checkpoint => admit(body, owner, visit, around, &mut work.scratch),
                    Effect::Switch(switch) => {
                        let is_errand = owner == errand;
                        let visit = Visit {
                            is_new: visit.is_new || is_errand,
                            ..visit
                        };
                        work.has_changed_state = true;
                        let is_worked = (body.is_player || switch.is_for_anyone || is_errand)
                            && is_worked(switch, [owner, id], visit, intent, state);
                        (is_worked && switch.work(owner, state))
                            .then_some(LevelEvent::Switched(owner))
                    }
                    Effect::Teleporter(target) => {
                        let is_sent = visit.is_new && std::mem::take(&mut may_be_sent);
                        is_sent
                            .then(|| body.requests.send_to(*target))
                            .map(|()| LevelEvent::Teleported(owner))
                    }
                    Effect::Exit => (body.is_player && visit.is_new && may_be_sent)
                        .then_some(LevelEvent::ExitReached(owner)),
                });
            }
        }
    }
}

/// Whether a body in a switch works it in this tick. `pair` is the two of them.
fn is_worked(
    switch: &Switch,
    pair: [NodeId; 2],
    visit: Visit,
    intent: &Intent,
    state: &mut LevelState,
) -> bool {
    let is_plate = switch.action == Action::Hold;
    let Some(button) = &switch.button else {
        return visit.is_new || is_plate;
    };
    let was_down = state.pressing.remove(&pair) && !visit.is_new;
    let is_down = intent.is_held(button);
    state.pressing.extend(is_down.then_some(pair));
    intent.is_pressed(button) || is_down && (is_plate || !was_down)
}

/// Has a body come back at a checkpoint.
fn admit(
    body: &mut Body,
    checkpoint: NodeId,
    visit: Visit,
    around: Surroundings,
    scratch: &mut Scratch,
) -> Option<LevelEvent> {
    let (respawn, sensor) = (body.respawn.as_mut()?, around.world.get(visit.sensor)?);
    // Where two overlap, the one entered last holds.
    let known = respawn.memory.checkpoint;
    if !visit.is_new && ![NodeId::NONE, checkpoint].contains(&known) {
        return None;
    }
    let (scene, fall_limit) = ((around.world, around.clock), respawn.lowest_height());
    let (Ok(place) | Err(place)) = safe_place(body.rules, scene, scratch, sensor, fall_limit);
    respawn.memory.place = Some(to_engine(place));
    respawn.memory.checkpoint = checkpoint;
    (known != checkpoint).then_some(LevelEvent::CheckpointReached(checkpoint))
}
