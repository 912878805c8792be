//! Shows the moves that a state machine has no rule for: by their clips, over the nearest state that it has.

use super::{playback::play_to, root_motion::read_move};
use crate::moves::{MoveScript, STATE_RULES};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{
            absm::{AnimationBlendingStateMachine, Machine, MachineLayer, PoseNode, State},
            Animation, AnimationContainer, AnimationPlayer,
        },
        graph::Graph,
        node::Node,
    },
};
use surefoot_core::{
    rules::{Mode, Motion, MoveClip, MoveId, MoveKind, MovementState},
    tilt::Tilt,
};

/// The layer is in the machine only while it shows.
const LAYER: &str = "Surefoot: a move's clip";
/// How long it takes to come and to go, in seconds.
const FADE_TIME: f64 = 0.1;

#[derive(Debug)]
struct Entry {
    id: MoveId,
    name: &'static str,
    clip: Handle<Animation>,
    /// The clip whose name ends in `_left`, for a negative `Pace`.
    left: Handle<Animation>,
    has_rule: bool,
}

impl Entry {
    fn is_on(&self, motion: &Motion) -> bool {
        motion.taken_by().is_none_or(|id| id == self.id) && motion.moves.is_on(self.id)
    }
}

#[derive(Debug)]
pub(super) struct MoveClips {
    /// The moves that have a clip or lack a rule. Those that take the body over come first.
    entries: Vec<Entry>,
    showing: Option<&'static str>,
    has_layer: bool,
}

impl MoveClips {
    pub fn find(machine: &Machine, clips: Option<&AnimationContainer>) -> Self {
        let named = |name: &str| Some(clips?.find_by_name_ref(name)?.0);
        let mut scripts = MoveScript::all();
        // The climbers' clips are among the mover's.
        scripts.retain(|script| {
            !matches!(
                script.info.state,
                MovementState::Climbing | MovementState::Ladder
            )
        });
        scripts.sort_by_key(|script| script.info.kind == MoveKind::Modifies);
        let entries = scripts.into_iter().map(|script| {
            let of_state = STATE_RULES
                .iter()
                .find(|(_, state)| *state == script.info.state);
            let rules = [
                Some(script.parameter.as_str()),
                of_state.map(|(rule, _)| *rule),
            ];
            Entry {
                id: MoveId::of(script.info.name),
                name: script.info.clip,
                clip: named(script.info.clip).unwrap_or_default(),
                left: named(&format!("{}_left", script.info.clip)).unwrap_or_default(),
                has_rule: rules
                    .into_iter()
                    .flatten()
                    .any(|rule| machine.parameters().get(rule).is_some()),
            }
        });
        Self {
            entries: entries
                .filter(|entry| entry.clip.is_some() || !entry.has_rule)
                .collect(),
            showing: None,
            has_layer: machine.find_layer_by_name_ref(LAYER).is_some(),
        }
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle<Animation>> + '_ {
        self.entries
            .iter()
            .flat_map(|entry| [entry.clip, entry.left])
            .filter(|clip| clip.is_some())
    }

    pub fn root_motion(
        &self,
        graph: &Graph,
        tilt: Tilt,
        clips: Option<&AnimationContainer>,
    ) -> Vec<(MoveId, MoveClip)> {
        let read = |entry: &Entry| {
            Some((
                entry.id,
                read_move(graph, tilt, clips?.try_get(entry.clip).ok()?),
            ))
        };
        self.entries.iter().filter_map(read).collect()
    }

    /// Whether the machine knows nothing of the move that has the body.
    pub fn has_no_rule(&self, motion: &Motion) -> bool {
        let is_it = |id| {
            self.entries
                .iter()
                .any(|entry| entry.id == id && !entry.has_rule)
        };
        motion.taken_by().is_some_and(is_it)
    }

    /// The clips' names of the moves that are on, and that the machine has no rule for.
    pub fn without_rules<'a>(
        &'a self,
        motion: &'a Motion,
    ) -> impl Iterator<Item = &'static str> + 'a {
        let entries = self.entries.iter();
        entries
            .filter(|entry| !entry.has_rule && entry.is_on(motion))
            .map(|entry| entry.name)
    }

    /// The name of the clip that is played over the machine's states.
    pub fn showing(&self) -> Option<&'static str> {
        self.showing
    }

    pub fn show(
        &mut self,
        graph: &mut Graph,
        (machine, player): (Handle<Node>, Handle<AnimationPlayer>),
        motion: &Motion,
        dt: f64,
    ) {
        if motion.moves.is_blank() && !self.has_layer {
            return;
        }
        let is_on = |entry: &&Entry| entry.clip.is_some() && entry.is_on(motion);
        let entry = self.entries.iter().find(is_on);
        let layered = entry.filter(|entry| !entry.has_rule);
        let is_new =
            std::mem::replace(&mut self.showing, layered.map(|entry| entry.name)) != self.showing;
        let handle_of = |entry: &Entry| {
            if motion.climb_rate < 0.0 && entry.left.is_some() {
                entry.left
            } else {
                entry.clip
            }
        };
        if let (Some(entry), Ok(player)) = (entry, graph.try_get_mut(player)) {
            let clips = player.animations_mut().get_value_mut_silent();
            let progress = motion.moves.progress.filter(|(id, _)| *id == entry.id);
            match (clips.try_get_mut(handle_of(entry)), progress) {
                (Ok(clip), Some((_, share))) => seek(clip, share),
                (Ok(clip), None) if is_new && layered.is_some() => {
                    _ = clip.set_speed(1.0).set_enabled(true).rewind()
                }
                _ => {}
            }
        }
        let node = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(machine);
        if let (Ok(node), true) = (node, self.has_layer || layered.is_some()) {
            let machine = node.machine_mut().get_value_mut_silent();
            self.has_layer = fade(machine, layered.map(handle_of), (dt / FADE_TIME) as f32);
        }
    }
}

fn seek(clip: &mut Animation, share: f64) {
    let before = (clip.time_position() - clip.time_slice().start) / clip.length();
    play_to(
        clip.set_loop(false),
        share,
        (share - f64::from(before)).max(0.0),
    );
}

/// Brings the layer in with a clip, or out with none. Returns whether the machine has it then.
fn fade(machine: &mut Machine, clip: Option<Handle<Animation>>, step: f32) -> bool {
    if machine.find_layer_by_name_ref(LAYER).is_none() {
        let mut layer = MachineLayer::new();
        let node = layer.add_node(PoseNode::make_play_animation(Handle::NONE));
        let state = layer.add_state(State::new("move", node));
        layer.set_entry_state(state);
        layer.set_name(LAYER);
        layer.set_weight(0.0);
        machine.add_layer(layer);
    }
    let Some((index, layer)) = machine.find_by_name_mut(LAYER) else {
        return false;
    };
    if let (Some(PoseNode::PlayAnimation(play)), Some(clip)) =
        (layer.nodes_mut().iter_mut().next(), clip)
    {
        play.animation = clip;
    }
    let weight = layer.weight() + if clip.is_some() { step } else { -step };
    layer.set_weight(weight.min(1.0));
    if weight <= 0.0 {
        machine.remove_layer(index);
    }
    weight > 0.0
}

/// Of the states that every machine is told of, the one that is most like what a move is doing.
pub(super) fn nearest_state(motion: &Motion, is_2d: bool) -> MovementState {
    match (motion.state(), motion.mode) {
        (MovementState::GroundSliding, _) => MovementState::Sliding,
        (MovementState::Vaulting, _) => MovementState::Jumping,
        (MovementState::WallRunning, _) | (_, Mode::Ground(_)) => MovementState::Grounded,
        (_, Mode::Ladder(_)) => MovementState::Ladder,
        (_, Mode::Hold(_)) if is_2d => MovementState::WallSliding,
        (_, Mode::Hold(_)) => MovementState::Climbing,
        _ if motion.momentum.y > 0.0 => MovementState::Jumping,
        _ => MovementState::Falling,
    }
}
