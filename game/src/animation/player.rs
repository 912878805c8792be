//! Plays a character's state machine in the engine's place. The engine works out the pose of every
//! state in every tick, and cannot interrupt a transition.

use super::{
    gestures::Gesture,
    mixer::{Blend, Mixer},
    playback::advance,
    sources::{gather, Source},
    switching::{active_state, follow_transitions},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{
            absm::{AnimationBlendingStateMachine, LayerMask, Machine, State},
            Animation, AnimationContainer,
        },
        base::{Base, Property, PropertyValue},
        graph::Graph,
        node::Node,
    },
};
use surefoot_core::math::limited;

/// Marks a machine's node that a character has disabled. A copy or a saved game has it too.
const TAKEN: &str = "Played by its character";

/// A clip with less weight than this is not sampled.
const LEAST_WEIGHT: f32 = 1e-3;
/// What a switch may add to a joint's acceleration, as a share of the most that its clips have.
const ADDED_ACCELERATION: f64 = 0.8;
/// The seconds between the poses of a far model.
const FAR_INTERVAL: f64 = 0.1;

/// How often a model is posed. Its machine, its clips' times and their signals go on in every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    #[default]
    Full,
    Far,
    /// No camera sees it, or something else has its bones. It is not posed.
    Unseen,
}

/// A machine that the user has disabled stays still, and one with nodes under it is left to the
/// engine, as they would be disabled with it.
pub(super) fn can_take_over(node: &Base) -> bool {
    node.is_enabled() && node.children().is_empty()
}

/// Returns whether a character plays this machine from now on.
pub(super) fn take_over(node: &mut Node) -> bool {
    let is_marked = || node.find_first_property_ref(TAKEN).is_some();
    if !can_take_over(node) {
        return is_marked();
    }
    if !is_marked() {
        node.properties.push(Property {
            name: TAKEN.into(),
            value: PropertyValue::U8(1),
        });
    }
    node.set_enabled(false);
    true
}

pub(super) fn hand_back(node: &mut Node) {
    if node.find_first_property_ref(TAKEN).is_some() {
        node.properties.retain(|property| property.name != TAKEN);
        node.set_enabled(true);
    }
}

#[derive(Debug, Default)]
pub(super) struct MachinePlayer {
    /// In this tick, and in the last.
    sources: [Vec<Source>; 2],
    states: Vec<Handle<State>>,
    /// The gesture's clip and its time, in the last tick.
    gesture: Option<(Handle<Animation>, f32)>,
    /// Of a switch that has not been posed yet: whether the first layer has a part in it, and its least seconds.
    switch: Option<(bool, f64)>,
    /// The clips of the last pose.
    seen: Vec<Handle<Animation>>,
    /// Seconds played, from a start that differs among characters.
    clock: f64,
    mixer: Mixer,
}

impl MachinePlayer {
    pub fn new(machine: Handle<Node>) -> Self {
        Self {
            // So that a far crowd is not all posed in one tick.
            clock: (f64::from(machine.index()) * 0.618).fract(),
            ..Self::default()
        }
    }

    /// The pose of the first layer, or only of another, is about to jump.
    pub fn note_switch(&mut self, is_whole: bool, least_seconds: f64) {
        let (was_whole, before) = self.switch.unwrap_or_default();
        self.switch = Some((is_whole || was_whole, least_seconds.max(before)));
    }

    /// The next pose does not follow from the last.
    pub fn cut(&mut self) {
        self.mixer.inertializer.cut();
    }

    /// Takes the transitions that apply, and moves the active states' clips on.
    pub fn advance(&mut self, machine: &mut Machine, clips: &mut AnimationContainer, dt: f64) {
        self.states.resize(machine.layers().len(), Handle::NONE);
        for index in 0..self.states.len() {
            let seconds = follow_transitions(machine, index, clips);
            let active = active_state(&machine.layers()[index]);
            if std::mem::replace(&mut self.states[index], active) != active {
                self.note_switch(
                    index == 0,
                    seconds.map_or(0.0, |seconds| limited(seconds, 0.0, 60.0)),
                );
            }
        }
        self.sources.swap(0, 1);
        gather(machine, &mut self.sources[0]);
        let [now, before] = &self.sources;
        let differ = |layers: usize| {
            let [now, before] = [now, before].map(|all| {
                let own = all.iter().filter(move |it| it.layer < layers);
                own.map(|it| it.clip)
            });
            !now.eq(before)
        };
        if differ(usize::MAX) {
            now.iter().for_each(|it| self.mixer.forget(it.clip));
            self.note_switch(differ(1), 0.0);
        }
        let now = &self.sources[0];
        for (place, source) in now.iter().enumerate() {
            let is_first = now[..place].iter().all(|other| other.clip != source.clip);
            match clips.try_get_mut(source.clip) {
                Ok(clip) if is_first && clip.is_enabled() => advance(clip, dt as f32),
                _ => {}
            }
        }
    }

    /// Whether a pose is due in this tick.
    pub fn is_due(&mut self, detail: Detail, dt: f64) -> bool {
        let before = self.clock;
        self.clock += dt;
        if detail == Detail::Full {
            return true;
        }
        self.cut();
        let count = |time: f64| (time / FAR_INTERVAL).floor();
        detail == Detail::Far && (count(before) != count(self.clock) || self.switch.is_some())
    }

    /// `gesture` comes with the bones that it leaves alone.
    pub fn pose(
        &mut self,
        graph: &mut Graph,
        (machine, clips): (Handle<Node>, &AnimationContainer),
        gesture: Option<(&Gesture, Option<&LayerMask>)>,
        dt: f64,
    ) -> Option<()> {
        let playing = gesture.and_then(|(gesture, _)| gesture.playing);
        let goes_on = match (std::mem::replace(&mut self.gesture, playing), playing) {
            (Some((before, from)), Some((clip, to))) => before == clip && from <= to,
            (before, now) => before == now,
        };
        if !goes_on {
            self.note_switch(false, 0.0);
        }
        let node = graph.try_get_of_type::<AnimationBlendingStateMachine>(machine);
        let layers = node.ok()?.machine().layers();
        let of_states = self.sources[0].iter().filter_map(|source| {
            let layer = layers.get(source.layer)?;
            let clip = clips.try_get(source.clip).ok()?;
            let blend = Blend {
                layer: source.layer + 1,
                // The engine gives the first layer's weight no meaning.
                layer_weight: [1.0, layer.weight().min(1.0)][source.layer.min(1)],
                weight: source.weight,
                mask: Some(layer.mask()).filter(|mask| !mask.inner().is_empty()),
            };
            (clip.is_enabled() && blend.weight * blend.layer_weight > LEAST_WEIGHT)
                .then(|| ((source.clip, clip), clip.time_position(), blend))
        });
        let of_gesture = playing.and_then(|(handle, time)| {
            let blend = Blend {
                layer: layers.len() + 1,
                layer_weight: 1.0,
                weight: 1.0,
                mask: gesture?.1,
            };
            Some(((handle, clips.try_get(handle).ok()?), time, blend))
        });
        let before = self.seen.len();
        for (clip, time, blend) in of_states.chain(of_gesture) {
            self.mixer.add(graph, clip, time, &blend);
            self.seen.push(clip.0);
        }
        if let Some(switch) = self.switch.take() {
            self.start_switch(clips, switch);
        }
        self.seen.drain(..before);
        self.mixer.finish(graph, dt);
        Some(())
    }

    fn start_switch(&mut self, clips: &AnimationContainer, (is_whole, least_seconds): (bool, f64)) {
        if !self.mixer.inertializer.has_shown() {
            return;
        }
        let seen = self.seen.iter();
        let seen = seen.filter_map(|clip| Some((*clip, clips.try_get(*clip).ok()?)));
        let each = seen.map(|clip| self.mixer.acceleration_of(clip));
        let acceleration = ADDED_ACCELERATION * each.fold(0.0, f64::max);
        self.mixer.switch(is_whole, acceleration, least_seconds);
    }
}
