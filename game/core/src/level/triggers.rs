//! What each kind of sensor does to a level, and to the body that is in it.

use super::{safe_place, Body, LevelEvent, LevelState, Workspace};
use crate::{
    math::to_engine,
    motor::Scratch,
    rules::{Event, Surroundings},
    world::NodeId,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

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

    pub fn of(&self, collider: NodeId) -> &[Trigger] {
        self.0.get(&collider).map_or(&[], |all| all)
    }

    pub(super) fn pull(
        &self,
        state: &mut LevelState,
        body: &mut Body,
        around: Surroundings,
        work: &mut Workspace,
    ) {
        let id = body.rules.filter.own_body;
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
                });
            }
        }
    }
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
