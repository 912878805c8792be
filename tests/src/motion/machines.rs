//! States that come with no wiring, beside those that a user has wired.

use super::*;
use crate::{
    moves::{game, glider::Glider},
    support::{load_as_the_engine_does, reloaded},
};
use fyrox::generic_animation::{machine::state::StateActionWrapper, AnimationSignal};
use surefoot::internal::complete_machine;

fn glide(simulation: &mut Simulation) -> Vec<String> {
    play(simulation, ahead(0.0).with_jump(true), 0.6);
    visits(simulation, holding(ahead(0.0), "glide"), 0.2)
}

fn hero_that_glides() -> (Playground, Handle<Node>) {
    game();
    let mut playground = Playground::with_floor();
    let hero = playground.add_prefab("player");
    playground.scene.graph[hero].add_script(Glider::default());
    (playground, hero)
}

#[test]
fn a_move_gets_its_state_when_its_clip_is_added_in_play() {
    let mut simulation = hero_that_glides().0.start();
    assert_eq!(glide(&mut simulation), ["fall"]);
    copy_clip(
        &mut simulation.scene_mut().graph,
        "swim",
        "Armature|Gliding",
    );
    play(&mut simulation, ahead(0.0), 1.5);
    assert_eq!(glide(&mut simulation), ["gliding"]);
    assert_eq!(
        visits(&mut simulation, ahead(0.0), 2.0),
        ["fall", "land", "move"]
    );
}

#[test]
fn the_tools_add_a_state_once_and_an_edit_of_it_plays() {
    let (mut playground, hero) = hero_that_glides();
    let graph = &mut playground.scene.graph;
    copy_clip(graph, "swim", "gliding");
    assert!(complete_machine(graph, hero) && !complete_machine(graph, hero));
    let (tread, _) = clips(graph).find_by_name_ref("tread").unwrap();
    let layer = &mut machine_mut(graph).layers_mut()[0];
    let root = layer.find_state_by_name_ref("gliding").unwrap().1.root;
    *layer.node_mut(root) = PoseNode::make_play_animation(tread);
    let mut simulation = playground.start();
    assert_eq!(glide(&mut simulation), ["gliding"]);
    assert!(clips(&simulation.scene().graph)[tread].time_position() > 0.15);
}

#[test]
fn an_empty_machine_gets_every_state_that_has_a_clip() {
    let (mut playground, _) = hero_that_glides();
    *machine_mut(&mut playground.scene.graph) = Machine::default();
    let mut simulation = playground.start();
    play(&mut simulation, ahead(0.0), 0.2);
    let states = visits(&mut simulation, ahead(0.0).with_jump(true), 2.0);
    assert_eq!(states, ["jump", "fall", "land", "move"]);
}

#[test]
fn a_wired_state_plays_with_its_signals_until_its_transition_or_a_jump_ends_it() {
    let (mut playground, _) = hero_that_glides();
    let graph = &mut playground.scene.graph;
    copy_clip(graph, "mantle", "cheer");
    let (cheer, clip) = clips_mut(graph).find_by_name_mut("cheer").unwrap();
    let id = Default::default();
    clip.set_loop(false)
        .add_signal(AnimationSignal::new(id, "hooray", 0.1));
    let layer = &mut machine_mut(graph).layers_mut()[0];
    let mut state = State::new(
        "cheer",
        layer.add_node(PoseNode::make_play_animation(cheer)),
    );
    state.on_enter_actions = vec![StateActionWrapper(StateAction::RewindAnimation(cheer))];
    let (own, usual) = (
        layer.add_state(state),
        layer.find_state_by_name_ref("move").unwrap().0,
    );
    layer.add_transition(Transition::new("in", usual, own, 0.2, "isCheering"));
    let mut back = Transition::new("out", own, usual, 0.2, "");
    back.set_condition(LogicNode::IsAnimationEnded(cheer));
    layer.add_transition(back);
    let mut simulation = playground.start();
    play(&mut simulation, ahead(0.0), 0.2);
    for (intent, expected) in [
        (ahead(0.0), &["cheer", "move"][..]),
        (
            ahead(0.0).with_jump(true),
            &["jump", "fall", "land", "move"],
        ),
    ] {
        for is_cheering in [true, false] {
            let machine = machine_mut(&mut simulation.scene_mut().graph);
            machine.set_parameter("isCheering", Parameter::Rule(is_cheering));
            assert_eq!(visits(&mut simulation, ahead(0.0), 0.1), ["cheer"]);
        }
        assert_eq!(visits(&mut simulation, intent, 2.0), expected);
        let clip = &mut clips_mut(&mut simulation.scene_mut().graph)[cheer];
        assert_eq!(clip.take_events().len(), 1);
    }
}

#[test]
fn a_stored_machine_gets_to_each_state_at_once_and_gains_those_that_it_lacks() {
    let (mut playground, _) = hero_that_glides();
    let file = std::fs::read("tests/fixtures/wired-hero.rgs").unwrap();
    let stored = load_as_the_engine_does(&file, &playground.simulation);
    let wired = (**machine_node(&stored.graph).machine()).clone();
    assert!(wired.layers()[0].transitions().alive_count() > 60);
    let graph = &mut playground.scene.graph;
    *machine_mut(graph) = wired;
    copy_clip(graph, "swim", "gliding");
    let mut simulation = playground.start();
    let player = simulation.player();
    simulation.scene_mut().graph[player].add_script(Dasher::default());
    play(&mut simulation, ahead(0.0), 0.3);
    assert_eq!(glide(&mut simulation), ["gliding"]);
    assert_eq!(
        visits(&mut simulation, ahead(0.0), 2.0),
        ["fall", "land", "move"]
    );
    assert_eq!(
        visits(&mut simulation, ahead(0.0).with_jump(true), 0.02),
        ["jump"]
    );
    assert_eq!(
        visits(&mut simulation, holding(ahead(1.0), "dash"), 0.02),
        ["dash"]
    );
}

fn does_breathe(simulation: &mut Simulation, hero: Handle<Node>) -> bool {
    let pose = |simulation: &mut Simulation| {
        (0..20).for_each(|_| simulation.step(ahead(0.0)));
        let nodes = simulation.scene().graph.traverse_iter(hero);
        let turns = nodes.filter(|(_, node)| !node.is_camera());
        Vec::from_iter(turns.map(|(_, node)| **node.local_transform().rotation()))
    };
    pose(simulation) != pose(simulation)
}

#[test]
fn a_machine_plays_in_a_saved_game_in_a_pause_and_once_its_script_has_gone() {
    let mut simulation = Playground::with_floor().start_with_hero();
    let hero = simulation.player();
    assert!(does_breathe(&mut simulation, hero));
    let mut simulation = reloaded(&mut simulation, Simulation::new());
    assert!(does_breathe(&mut simulation, hero));
    *simulation.scene_mut().graph.physics.enabled = false;
    assert!(does_breathe(&mut simulation, hero));
    simulation.scene_mut().graph[hero].remove_all_scripts();
    assert!(does_breathe(&mut simulation, hero));
}

#[test]
fn a_model_is_still_if_its_machine_starts_disabled_or_its_player_is_disabled() {
    let mut playground = Playground::with_floor();
    let hero = playground.add_prefab("player");
    let graph = &mut playground.scene.graph;
    let (machine, player) = (
        machine_node(graph).handle(),
        machine_node(graph).animation_player(),
    );
    graph[machine].set_enabled(false);
    graph[player].set_auto_apply(false);
    let mut simulation = playground.start();
    assert!(!does_breathe(&mut simulation, hero));
    simulation.scene_mut().graph[machine].set_enabled(true);
    assert!(does_breathe(&mut simulation, hero));
    simulation.scene_mut().graph[player].set_enabled(false);
    assert!(!does_breathe(&mut simulation, hero));
}
