//! A new character's state machine. It is the same for every model, since every role has a clip, so
//! a later import leaves the user's edits to it alone.

use super::roles::Role::{self, *};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    generic_animation::machine::state::StateActionWrapper,
    scene::animation::{absm::prelude::*, Animation},
};

const MAGNITUDE: &str = "Input Magnitude";

/// Each state's name, its clips, and when it is shown. Three clips are blended by the stick.
/// In a condition `!` is not, `|` is or, and a space is and, which comes last.
const STATES: [(&str, &[Role], &str); 16] = [
    (
        "move",
        &[Idle, Walk, Run],
        "isGrounded !isCrouching !isSprinting|!isMoving",
    ),
    (
        "sprint",
        &[Idle, Run, Sprint],
        "isGrounded !isCrouching isSprinting isMoving",
    ),
    (
        "crouch",
        &[Crouch, CrouchWalk, CrouchWalk],
        "isCrouching isGrounded|isJumping|isFalling",
    ),
    ("land", &[Land], "isGrounded !isCrouching !isMoving"),
    ("jump", &[Jump], "isJumping !isCrouching"),
    ("slide", &[Slide], "isSliding"),
    ("dash", &[Dash], "isDashing"),
    ("climb", &[Climb], "isClimbing"),
    ("ladder", &[Ladder], "isOnLadder"),
    ("mantle", &[Mantle], "isMantling"),
    ("hang", &[Hang], "isHanging !isMoving"),
    ("shimmy", &[Shimmy], "isHanging isMoving"),
    ("tread", &[Tread], "isSwimming !isMoving"),
    ("swim", &[Swim], "isSwimming isMoving"),
    ("dead", &[Dead], "isDead"),
    ("fall", &[Fall], ""),
];

/// Fyrox has no transition from any state. So `fall` leads to all, and every state leads to it when
/// its own condition ends and none of these short cuts applies. The first that applies is taken.
const SHORT_CUTS: [(&str, &str); 15] = [
    (
        "move",
        "sprint crouch jump slide dash climb ladder tread swim dead",
    ),
    ("sprint", "move crouch jump dash"),
    ("crouch", "move sprint jump"),
    ("land", "crouch jump"),
    ("jump", "land move sprint dash climb ladder"),
    ("slide", "move"),
    ("dash", "move sprint"),
    ("climb", "move jump mantle"),
    ("ladder", "move jump"),
    ("mantle", "move"),
    ("hang", "shimmy mantle"),
    ("shimmy", "hang mantle"),
    ("tread", "swim move mantle"),
    ("swim", "tread move mantle"),
    ("dead", "move"),
];

/// Seconds. A transition cannot be cut short, so none is long.
const QUICK: f32 = 0.08;
const SMOOTH: f32 = 0.15;

pub(super) fn machine(clip: impl Fn(Role) -> Handle<Animation>) -> Machine {
    let mut machine = Machine::new();
    machine.set_parameter(MAGNITUDE, Parameter::SamplingPoint(Vector2::zeros()));
    let conditions = STATES
        .iter()
        .flat_map(|(.., when)| when.split([' ', '|', '!']));
    for rule in conditions.filter(|rule| !rule.is_empty()) {
        machine.set_parameter(rule, Parameter::Rule(rule == "isGrounded"));
    }
    let layer = &mut machine.layers_mut()[0];
    layer.set_name("Body");
    let states: Vec<_> = (0..STATES.len())
        .map(|index| add_state(layer, index, &clip))
        .collect();
    layer.set_entry_state(states[0]);

    let index = |name| {
        STATES
            .iter()
            .position(|state| state.0 == name)
            .expect("a state's name")
    };
    let when = |name| condition(STATES[index(name)].2);
    let mut link = |from, to, condition| {
        let time = if ["jump", "land", "dash"].contains(&to) {
            QUICK
        } else {
            SMOOTH
        };
        let (name, [from, to]) = (
            format!("{from} to {to}"),
            [from, to].map(|name| states[index(name)]),
        );
        let mut transition = Transition::new(&name, from, to, time, "");
        transition.set_condition(condition);
        layer.add_transition(transition);
    };
    let is_over = or(
        LogicNode::IsAnimationEnded(clip(Land)),
        condition("isMoving"),
    );
    link("land", "move", and(condition("isGrounded"), is_over));
    link("fall", "land", when("land"));
    for (from, short_cuts) in SHORT_CUTS {
        short_cuts
            .split(' ')
            .for_each(|to| link(from, to, when(to)));
        link(from, "fall", not(when(from)));
        if from != "land" {
            link("fall", from, when(from));
        }
    }
    machine
}

fn add_state(
    layer: &mut MachineLayer,
    index: usize,
    clip: impl Fn(Role) -> Handle<Animation>,
) -> Handle<State> {
    let (name, roles, _) = STATES[index];
    let handle = layer.add_state(State::new(name, Handle::NONE));
    let mut add = |mut node: PoseNode, column: f32, row: usize| {
        (node.parent_state, node.position) =
            (handle, Vector2::new(300.0 * column, 90.0 * row as f32));
        layer.add_node(node)
    };
    let play =
        |(row, role): (usize, &Role)| add(PoseNode::make_play_animation(clip(*role)), 0.0, row);
    let plays: Vec<_> = roles.iter().enumerate().map(play).collect();
    let root = match plays[..] {
        [still, slow, fast] => {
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
            add(PoseNode::BlendSpace(blend), 1.0, 1)
        }
        _ => plays[0],
    };
    let state = layer.state_mut(handle);
    state.root = root;
    // A ring, with `fall` in its middle.
    let angle = std::f32::consts::TAU * index as f32 / (STATES.len() - 1) as f32;
    let reach = if name == "fall" { 0.0 } else { 1.0 };
    state.position = Vector2::new(600.0 * angle.cos(), 400.0 * angle.sin()) * reach;
    let one_offs = roles.iter().filter(|role| !role.loops());
    let rewind = |role: &Role| StateActionWrapper(StateAction::RewindAnimation(clip(*role)));
    state.on_enter_actions = one_offs.map(rewind).collect();
    handle
}

fn condition(text: &str) -> LogicNode {
    let rule = |name: &str| match name.strip_prefix('!') {
        Some(name) => not(LogicNode::Parameter(name.into())),
        None => LogicNode::Parameter(name.into()),
    };
    let any = |part: &str| part.split('|').map(rule).reduce(or);
    text.split(' ')
        .filter_map(any)
        .reduce(and)
        .unwrap_or_default()
}

fn not(node: LogicNode) -> LogicNode {
    LogicNode::Not(NotNode { lhs: node.into() })
}

fn and(left: LogicNode, right: LogicNode) -> LogicNode {
    let (lhs, rhs) = (left.into(), right.into());
    LogicNode::And(AndNode { lhs, rhs })
}

fn or(left: LogicNode, right: LogicNode) -> LogicNode {
    let (lhs, rhs) = (left.into(), right.into());
    LogicNode::Or(OrNode { lhs, rhs })
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::animation::AnimationContainer;

    #[test]
    fn every_state_leads_to_the_one_that_the_rules_ask_for() {
        let mut clips = AnimationContainer::new();
        let mut clip = Animation::default();
        clip.set_loop(false);
        let clip = clips.add(clip);
        let original = machine(|_| clip);
        for (rules, expected) in [
            ("isGrounded", "move"),
            ("isGrounded isSprinting", "move"),
            ("isGrounded isSprinting isMoving", "sprint"),
            ("isFalling isCrouching", "crouch"),
            ("isJumping isSprinting isMoving", "jump"),
            ("isSliding isCrouching", "slide"),
            ("isDashing", "dash"),
            ("isClimbing isMoving", "climb"),
            ("isOnLadder", "ladder"),
            ("isMantling", "mantle"),
            ("isHanging", "hang"),
            ("isHanging isMoving", "shimmy"),
            ("isSwimming", "tread"),
            ("isSwimming isMoving", "swim"),
            ("isDead", "dead"),
            ("isFalling", "fall"),
            ("isGliding", "fall"),
        ] {
            for (start, state) in original.layers()[0].states().pair_iter() {
                let mut machine = original.clone();
                machine.layers_mut()[0].set_entry_state(start);
                machine.set_parameter("isGrounded", Parameter::Rule(false));
                for rule in rules.split(' ') {
                    machine.set_parameter(rule, Parameter::Rule(true));
                }
                for _ in 0..12 {
                    machine.evaluate_pose(&mut clips, 0.05);
                }
                let layer = &machine.layers()[0];
                let reached = layer.states().try_borrow(layer.active_state());
                assert_eq!(
                    reached.ok().map(|state| &*state.name),
                    Some(expected),
                    "{rules}, from {}",
                    state.name
                );
            }
        }
    }
}
