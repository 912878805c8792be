//! The states that the heroes' machines have for the moves, with the parameters set by hand.

use crate::{playground::Playground, side_on::script};
use fyrox::{
    core::algebra::Vector2,
    scene::animation::{absm::prelude::*, AnimationContainer, AnimationPlayer},
};
use surefoot::SpriteAnimator;

/// The rules that are true, and the state that they lead to.
type Case = (&'static str, &'static str);

const IN_BOTH: [Case; 10] = [
    ("isGrounded isCrouching", "crouch"),
    ("isJumping isCrouching", "crouch"),
    ("isFalling isCrouching isMoving", "crouch"),
    ("isGrounded isSprinting isMoving", "sprint"),
    ("isJumping isSprinting isMoving", "jump"),
    ("isFalling", "fall"),
    ("isDashing isCrouching isMoving", "dash"),
    ("isSwimming isCrouching", "tread"),
    ("isSwimming isMoving", "swim"),
    ("isOnLadder isCrouching", "ladder"),
];

fn machine_of(prefab: &str) -> (Machine, AnimationContainer) {
    let mut playground = Playground::empty();
    playground.add_prefab(prefab);
    let nodes = || playground.scene.graph.linear_iter();
    let machine = nodes().find_map(|node| node.cast::<AnimationBlendingStateMachine>());
    let player = nodes().find_map(|node| node.cast::<AnimationPlayer>());
    (
        (**machine.unwrap().machine()).clone(),
        (**player.unwrap().animations()).clone(),
    )
}

fn assert_settles_from_every_state(prefab: &str, own_cases: &[Case]) {
    let (machine, mut clips) = machine_of(prefab);
    // As a movement script does, so that a landing ends.
    if let Some((_, land)) = clips.find_by_name_mut("land") {
        land.set_loop(false);
    }
    let cases = || IN_BOTH.iter().chain(own_cases);
    for (start, state) in machine.layers()[0].states().pair_iter() {
        for (rules, expected) in cases() {
            let mut machine = machine.clone();
            machine.layers_mut()[0].set_entry_state(start);
            for name in cases().flat_map(|(rules, _)| rules.split(' ')) {
                // Not `set_parameter`, which would declare one that the prefab lacks.
                let parameter = machine.parameters_mut().get_mut(name).expect(name);
                *parameter = Parameter::Rule(rules.split(' ').any(|rule| rule == name));
            }
            for step in 0..16 {
                machine.evaluate_pose(&mut clips, 0.05);
                let layer = &machine.layers()[0];
                let active = layer.states().try_borrow(layer.active_state());
                let reached = active.ok().map(|state| &*state.name);
                let is_right = step < 12 || reached == Some(*expected);
                assert!(is_right, "{rules} leads from {} to {reached:?}", state.name);
            }
        }
    }
}

#[test]
fn the_2d_machine_settles_in_each_move_from_every_state() {
    let cases = [
        ("isGrounded isSprinting", "idle"),
        ("isGrounded isMoving", "run"),
        ("isGrounded isCrouching isSprinting isMoving", "crouch_walk"),
        ("isWallSliding", "wall_slide"),
        ("isSliding", "slide"),
        ("isDead isCrouching", "dead"),
    ];
    assert_settles_from_every_state("player_2d", &cases);
}

#[test]
fn each_3d_state_plays_its_clips_and_has_a_pose_at_every_input_magnitude() {
    let (mut machine, mut clips) = machine_of("player");
    for (rules, name, expected) in [
        ("isGrounded isCrouching", "crouch", "crouch crouch_walk"),
        (
            "isGrounded isSprinting isMoving",
            "sprint",
            "idle run sprint",
        ),
        ("isDashing", "dash", "dash"),
        ("isSwimming", "tread", "tread"),
        ("isSwimming isMoving", "swim", "swim"),
        ("isHanging", "hang", "hang"),
        ("isHanging isMoving", "shimmy", "shimmy"),
    ] {
        let layer = &mut machine.layers_mut()[0];
        let (state, _) = layer.find_state_by_name_ref(name).unwrap();
        layer.set_entry_state(state);
        let played = layer.animations_of_state(state);
        let mut played: Vec<_> = played.map(|clip| clips[clip].name().to_owned()).collect();
        played.sort();
        played.dedup();
        assert_eq!(played.join(" "), expected);

        let mut machine = machine.clone();
        for rule in rules.split(' ') {
            machine.set_parameter(rule, Parameter::Rule(true));
        }
        for tenths in 0..=10u8 {
            let point = Vector2::new(f32::from(tenths) / 10.0, 0.0);
            machine.set_parameter("Input Magnitude", Parameter::SamplingPoint(point));
            let pose = machine.evaluate_pose(&mut clips, 0.02);
            let is_posed = pose
                .poses()
                .values()
                .any(|bone| !bone.values.values.is_empty());
            assert!(is_posed, "{name} at {tenths}");
        }
    }
}

#[test]
fn each_2d_state_has_a_row_of_its_own() {
    let (machine, _) = machine_of("player_2d");
    let mut playground = Playground::empty();
    playground.add_prefab("player_2d");
    let mut simulation = playground.start();
    let animator = script::<SpriteAnimator>(&mut simulation);
    let row_of = |state: &State| {
        let clip = animator.clips.iter().find(|clip| clip.state == state.name);
        clip.expect(&state.name).row
    };
    let mut rows: Vec<_> = machine.layers()[0].states().iter().map(row_of).collect();
    rows.sort();
    assert_eq!(rows, Vec::from_iter(0..14));
    assert_eq!(*animator.rows, 16);
}
