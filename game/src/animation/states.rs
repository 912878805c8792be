//! Gives a state machine a state for each clip that a character knows when to play. They need no
//! transitions, since the character enters them by their names.

use super::{clip_names::clip_called, ClipNames};
use crate::moves::{MoveScript, STATE_RULES};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    generic_animation::machine::state::StateActionWrapper,
    scene::animation::{absm::prelude::*, Animation, AnimationContainer},
};
use surefoot_core::{
    animation::BodyState::{self, *},
    rules::{BodyPart, MovementState},
};

pub(super) const MAGNITUDE: &str = "Input Magnitude";
/// The layer that the moves of [`BodyPart::UpperBody`] have their states in. Its mask lists the rest.
pub const UPPER_BODY: &str = "Upper body";
/// That layer's state with no clip.
pub(super) const NO_CLIP: &str = "none";

/// Each state, its clips, and the rule by which a machine says that it has a state of its own for
/// it. Three clips are blended by the stick, and the last is the one that the state is for.
pub(super) const STATES: [(BodyState, &[&str], Option<&str>); 19] = [
    (Move, &["idle", "walk", "run"], Some("isGrounded")),
    (Sprint, &["idle", "run", "sprint"], Some("isSprinting")),
    (
        Crouch,
        &["crouch", "crouch_walk", "crouch_walk"],
        Some("isCrouching"),
    ),
    (StrafeLeft, &["idle", "strafe_left", "strafe_left"], None),
    (StrafeRight, &["idle", "strafe_right", "strafe_right"], None),
    (Back, &["idle", "back", "back"], None),
    (Jump, &["jump"], Some("isJumping")),
    (Fall, &["fall"], Some("isFalling")),
    (Land, &["land"], None),
    (Slide, &["slide"], Some("isSliding")),
    (Dash, &["dash"], Some("isDashing")),
    (Climb, &["climb"], Some("isClimbing")),
    (Ladder, &["ladder"], Some("isOnLadder")),
    (Mantle, &["mantle"], Some("isMantling")),
    (Hang, &["hang"], Some("isHanging")),
    (Shimmy, &["shimmy"], Some("isHanging")),
    (Tread, &["tread"], Some("isSwimming")),
    (Swim, &["swim"], Some("isSwimming")),
    (Dead, &["dead"], Some("isDead")),
];

/// States are laid out for the editor in rows of so many.
const COLUMNS: usize = 5;
const SPACING: Vector2<f32> = Vector2::new(240.0, 130.0);

/// The moves that show a clip of their own name. The climbers' clips are among the mover's.
pub(super) fn moves_with_clips() -> impl Iterator<Item = &'static MoveScript> {
    let climbs = |state| matches!(state, MovementState::Climbing | MovementState::Ladder);
    let all = MoveScript::all().into_iter();
    all.filter(move |script| !climbs(script.info.state))
}

/// Whether a machine declares a rule that is true while a move is on.
pub(super) fn has_rule_for(machine: &Machine, script: &MoveScript) -> bool {
    let of_state = STATE_RULES
        .iter()
        .find(|(_, state)| *state == script.info.state);
    let mut rules = of_state
        .map(|(rule, _)| *rule)
        .into_iter()
        .chain([script.parameter.as_str()]);
    rules.any(|rule| machine.parameters().get(rule).is_some())
}

/// The index of the layer in which a part of the body has its states.
pub(super) fn layer_of(machine: &Machine, part: BodyPart) -> Option<usize> {
    let mut layers = machine.layers().iter();
    layers.position(|layer| (layer.name() == UPPER_BODY) == (part == BodyPart::UpperBody))
}

/// Adds the states that have clips, and that the machine shows in no way of its own. Returns
/// whether there were any.
pub fn add_missing_states(
    machine: &mut Machine,
    clips: &AnimationContainer,
    names: &ClipNames,
) -> bool {
    let count = count_states(machine);
    let body = layer_of(machine, BodyPart::Whole).map(|index| &machine.layers()[index]);
    let is_new = body.is_none_or(|layer| layer.states().total_count() == 0);
    let has_move = body.is_some_and(|layer| layer.find_state_by_name_ref("move").is_some());
    for (state, usual_names, rule) in STATES {
        let is_due = match rule {
            _ if is_new => true,
            Some(rule) => state != Move && machine.parameters().get(rule).is_none(),
            None => has_move,
        };
        let found = usual_names
            .iter()
            .map(|usual| clip_called(clips, names.name_for(usual)));
        let found: Vec<_> = found.collect();
        // Any of its clips makes the first state, so that one of walk and run is enough.
        let own = match state {
            Move => found.iter().rev().find_map(|clip| *clip),
            _ => found[found.len() - 1],
        };
        if let Some(own) = own.filter(|own| is_due && (is_new || !is_played(machine, *own))) {
            let all: Vec<_> = found.iter().map(|clip| clip.unwrap_or(own)).collect();
            add_state(machine, BodyPart::Whole, state.into(), &all);
        }
    }
    if is_new && count_states(machine) > count {
        declare_parameters(machine);
        layer_for(machine, BodyPart::UpperBody);
    }
    for script in moves_with_clips() {
        let name = script.info.clip;
        for name in [name, &format!("{name}_left")] {
            if let Some(clip) = clip_called(clips, name).filter(|_| !has_rule_for(machine, script))
            {
                add_state(machine, script.info.clip_part, name, &[clip]);
            }
        }
    }
    count_states(machine) > count
}

pub(super) fn count_states(machine: &Machine) -> u32 {
    let layers = machine.layers().iter();
    layers.map(|layer| layer.states().total_count()).sum()
}

/// For transitions that the user may add.
fn declare_parameters(machine: &mut Machine) {
    let rules = STATES.iter().filter_map(|(.., rule)| *rule);
    for rule in rules.chain(["isMoving"]) {
        machine.set_parameter(rule, Parameter::Rule(rule == "isGrounded"));
    }
}

fn is_played(machine: &Machine, clip: Handle<Animation>) -> bool {
    let mut nodes = machine.layers().iter().flat_map(|it| it.nodes().iter());
    nodes.any(|node| matches!(node, PoseNode::PlayAnimation(play) if play.animation == clip))
}

fn layer_for(machine: &mut Machine, part: BodyPart) -> &mut MachineLayer {
    let index = layer_of(machine, part).unwrap_or_else(|| {
        let mut layer = MachineLayer::new();
        let index = if part == BodyPart::UpperBody {
            layer.set_name(UPPER_BODY);
            let rest = layer.add_state(State::new(NO_CLIP, Handle::NONE));
            layer.set_entry_state(rest);
            machine.layers().len()
        } else {
            layer.set_name("Body");
            0
        };
        machine.insert_layer(index, layer);
        index
    });
    &mut machine.layers_mut()[index]
}

fn add_state(machine: &mut Machine, part: BodyPart, name: &str, clips: &[Handle<Animation>]) {
    if layer_for(machine, part)
        .find_state_by_name_ref(name)
        .is_some()
    {
        return;
    }
    let is_blend = clips.len() > 1;
    if is_blend && machine.parameters().get(MAGNITUDE).is_none() {
        machine.set_parameter(MAGNITUDE, Parameter::SamplingPoint(Vector2::zeros()));
    }
    let layer = layer_for(machine, part);
    let position = free_place(layer);
    let handle = layer.add_state(State::new(name, Handle::NONE));
    if layer.active_state() == handle && layer.entry_state().is_none() {
        layer.set_entry_state(handle);
    }
    let mut add = |mut node: PoseNode, column: f32, row: usize| {
        (node.parent_state, node.position) =
            (handle, Vector2::new(300.0 * column, 90.0 * row as f32));
        layer.add_node(node)
    };
    let play = |(row, clip): (usize, &_)| add(PoseNode::make_play_animation(*clip), 0.0, row);
    let plays: Vec<_> = clips.iter().enumerate().map(play).collect();
    let root = match plays[..] {
        [still, slow, fast] => add(blend_by_stick([still, slow, fast]), 1.0, 1),
        _ => plays[0],
    };
    let state = layer.state_mut(handle);
    (state.root, state.position) = (root, position);
    if !is_blend {
        let actions = [StateAction::EnableAnimation, StateAction::RewindAnimation];
        let action = |make: fn(_) -> _| StateActionWrapper(make(clips[0]));
        state.on_enter_actions = actions.map(action).into();
    }
}

/// The first place of a grid that no state is near.
fn free_place(layer: &MachineLayer) -> Vector2<f32> {
    let place = |index: usize| {
        Vector2::new((index % COLUMNS) as f32, (index / COLUMNS) as f32).component_mul(&SPACING)
    };
    let is_free = |place: &Vector2<f32>| {
        let mut states = layer.states().iter();
        !states.any(|state| (state.position - place).abs() < 0.9 * SPACING)
    };
    (0..).map(place).find(is_free).unwrap_or_default()
}

fn blend_by_stick([still, slow, fast]: [Handle<PoseNode>; 3]) -> PoseNode {
    // Points on one line give no pose, so a fourth is added, and all lie above the sample.
    let points = [
        (0.0, 0.2, still),
        (0.5, 0.2, slow),
        (1.0, 0.2, fast),
        (0.5, 1.0, slow),
    ];
    let point = |(x, y, pose_source)| BlendSpacePoint {
        position: Vector2::new(x, y),
        pose_source,
    };
    let mut blend = BlendSpace::default();
    blend.set_sampling_parameter(MAGNITUDE.into());
    blend.set_x_axis_name(MAGNITUDE.into());
    blend.set_y_axis_name("Unused".into());
    blend.set_points(points.map(point).into());
    PoseNode::BlendSpace(blend)
}
