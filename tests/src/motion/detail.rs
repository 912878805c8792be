//! A character that is far is posed less often, and one that is unseen never. Both play the same.

use super::*;
use fyrox::scene::{
    base::BaseBuilder,
    camera::CameraBuilder,
    rigidbody::{RigidBodyBuilder, RigidBodyType},
};

/// A hero that runs on a treadmill's worth of ground at a place, before a camera that looks along +Z.
/// Returns the ticks of a second in which it is posed, and its states.
fn watch(place: [f32; 3], change: impl Fn(&mut Graph, Handle<Node>)) -> (usize, Vec<String>) {
    let mut playground = Playground::empty();
    playground.add(PieceKind::Block, [0.0, -0.5, 0.0], [400.0, 1.0, 400.0]);
    let hero = playground.add_prefab("player");
    let graph = &mut playground.scene.graph;
    let (own, _) = graph.find(hero, &mut |node| node.is_camera()).unwrap();
    graph.remove_node(own);
    CameraBuilder::new(BaseBuilder::new()).build(graph);
    graph[hero].set_position(place.into());
    let script: &mut PlayerMovement = graph[hero].try_get_script_mut().unwrap();
    *script.controlled_by = ControlledBy::Code;
    change(graph, hero);
    let mut simulation = playground.start();
    let (mut poses, mut states) = (Vec::new(), Vec::new());
    for tick in 0..160 {
        let intent = ahead(0.5).with_jump(tick > 90);
        simulation.character_mut().unwrap().set_intent(intent);
        show(&mut simulation, intent, 0.017);
        let (_, thigh) = simulation
            .scene()
            .graph
            .find_by_name(hero, "ThighL")
            .unwrap();
        poses.push(**thigh.local_transform().rotation());
        states.extend(simulation.row().unwrap().animation);
    }
    let posed = poses[29..90].windows(2).filter(|pair| pair[0] != pair[1]);
    (posed.count(), states)
}

#[test]
fn a_far_or_unseen_character_is_posed_less_often_and_its_machine_goes_on() {
    let places = [[0.0, 0.0, 10.0], [0.0, 0.0, 90.0], [0.0, 0.0, -30.0]];
    let [near, far, behind] = places.map(|place| watch(place, |_, _| {}));
    assert_eq!([near.0, far.0, behind.0], [60, 10, 0]);
    assert!(near.1 == far.1 && near.1 == behind.1);
}

#[test]
fn one_whose_bones_matter_to_the_game_is_always_posed() {
    fn script(graph: &mut Graph, hero: Handle<Node>) -> &mut PlayerMovement {
        graph[hero].try_get_script_mut().unwrap()
    }
    let reasons: [fn(&mut Graph, Handle<Node>); 3] = [
        |graph, hero| *script(graph, hero).full_animation = true,
        |graph, hero| *script(graph, hero).controlled_by = ControlledBy::Player,
        |graph, hero| {
            let hit_box = RigidBodyBuilder::new(BaseBuilder::new())
                .with_body_type(RigidBodyType::KinematicPositionBased)
                .build(graph);
            let (hand, _) = graph.find_by_name(hero, "HandL").unwrap();
            graph.link_nodes(hit_box, hand);
        },
    ];
    for reason in reasons {
        assert_eq!(watch([0.0, 0.0, -30.0], reason).0, 60);
    }
}
